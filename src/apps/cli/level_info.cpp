#include "apps/shell/commands.hpp"
#include "apps/shell/json.hpp"
#include "apps/shell/open_level.hpp"

namespace flipbook::app {
namespace {

constexpr std::array orientation_names{"orthogonal", "isometric", "staggered", "hexagonal"};
constexpr std::array layer_kind_names{"tiles", "objects", "image", "group"};
constexpr std::array object_shape_names{"rectangle", "ellipse", "capsule", "tile",
                                        "text",      "point",   "polygon", "polyline"};

template <class Names, class Choice> const char* name_in(const Names& names, Choice choice) {
    return names[static_cast<std::size_t>(choice)];
}

struct PropertyValueJson {
    Json operator()(std::monostate /*nothing*/) const { return nullptr; }
    Json operator()(Color color) const {
        return fmt::format("#{:02x}{:02x}{:02x}{:02x}", color.a, color.r, color.g, color.b);
    }
    Json operator()(const Path& path) const { return utf8(path); }
    Json operator()(Vec2 point) const { return json_point(point); }
    Json operator()(const ObjectId& id) const { return id.text; }
    Json operator()(const auto& plain) const { return plain; }
};

Json json_of(const Property& property) {
    if (property.value.index() != 0 || property.members.empty()) {
        return std::visit(PropertyValueJson(), property.value);
    }
    const bool is_list = property.members[0].name.empty();
    Json out = is_list ? Json::array() : Json::object();
    for (const Property& member : property.members) {
        (is_list ? out[out.size()] : out[member.name]) = json_of(member);
    }
    return out;
}

Json json_of_set(const Property& properties) {
    return properties.is_set() ? json_of(properties) : Json::object();
}

Json json_of(FloatRect rect) {
    return {json_number(rect.x), json_number(rect.y), json_number(rect.width), json_number(rect.height)};
}

Json json_of(const LevelLayer& layer) {
    return {{"name", layer.name},
            {"class", layer.class_name},
            {"kind", name_in(layer_kind_names, layer.kind)},
            {"parent", layer.parent ? Json(*layer.parent) : Json()},
            {"visible", layer.visible},
            {"opacity", json_number(layer.opacity)},
            {"offset", json_point(layer.offset)},
            {"parallax", json_point(layer.parallax)},
            {"cells", {layer.cells.x, layer.cells.y, layer.cells.width, layer.cells.height}},
            {"properties", json_of_set(layer.properties)}};
}

Json json_of(const LevelTileset& tileset) {
    return {{"name", tileset.name},
            {"tile_size", {tileset.tile_size.width, tileset.tile_size.height}},
            {"tiles", tileset.tile_count},
            {"properties", json_of_set(tileset.properties)}};
}

Json json_of(const LevelObject& object) {
    Json points = Json::array();
    std::transform(object.points.begin(), object.points.end(), std::back_inserter(points), json_point);
    return {{"id", object.id.text},
            {"name", object.name},
            {"class", object.class_name},
            {"layer", object.layer},
            {"shape", name_in(object_shape_names, object.shape)},
            {"position", json_point(object.position)},
            {"points", points},
            {"properties", json_of_set(object.properties)}};
}

Json json_of(const ProjectLevel& level) {
    return {{"name", level.name},
            {"world", level.world},
            {"place", {level.place.x, level.place.y, level.place.width, level.place.height}}};
}

template <class Item> Json json_of(std::span<const Item> items) {
    Json out = Json::array();
    for (const Item& item : items) {
        out.push_back(json_of(item));
    }
    return out;
}

void print_level_json(const Level& level) {
    fmt::print("{}\n", report_text({{"name", level.name()},
                                    {"orientation", name_in(orientation_names, level.orientation())},
                                    {"bounds", json_of(level.bounds())},
                                    {"properties", json_of_set(level.properties())},
                                    {"levels", json_of(level.project_levels())},
                                    {"layers", json_of(level.layers())},
                                    {"tilesets", json_of(level.tilesets())},
                                    {"objects", json_of(level.objects())},
                                    {"warnings", level.sheet().warnings()}}));
}

void print_level_tables(const Level& level) {
    fmt::print("level: {}, {}, {}x{} pixels\n", printable(level.name()),
               name_in(orientation_names, level.orientation()), level.bounds().width, level.bounds().height);
    for (const ProjectLevel& other : level.project_levels()) {
        fmt::print("in the project: {}\n", message(other.world, "/", other.name, ", ", other.place));
    }
    fmt::print("\n{:<32} {:<8} {:<12} {}\n", "layer", "kind", "cells", "shown");
    std::vector<std::size_t> depths;
    for (const LevelLayer& layer : level.layers()) {
        depths.push_back(layer.parent ? depths[*layer.parent] + 1 : 0);
        fmt::print("{:<32} {:<8} {:<12} {}\n", std::string(2 * depths.back(), ' ') + printable(layer.name),
                   name_in(layer_kind_names, layer.kind),
                   layer.kind == LevelLayer::Kind::tiles ? message(Size{layer.cells.width, layer.cells.height}) : "",
                   layer.visible ? fmt::format("{:.0f}%", 100 * layer.opacity) : "no");
    }
    fmt::print("\n{:<32} {:<8} {}\n", "tileset", "tiles", "size");
    for (const LevelTileset& tileset : level.tilesets()) {
        fmt::print("{:<32} {:<8} {}\n", printable(tileset.name), tileset.tile_count, message(tileset.tile_size));
    }
    fmt::print("\n{:<20} {:<16} {:<10} {:<20} {}\n", "object", "class", "shape", "at", "layer");
    for (const LevelObject& object : level.objects()) {
        fmt::print("{:<20} {:<16} {:<10} {:<20} {}\n", printable(object.name), printable(object.class_name),
                   name_in(object_shape_names, object.shape), message(object.position.x, ",", object.position.y),
                   printable(level.layer(object.layer).name));
    }
}

} // namespace

void info_of_level(const SheetArguments& level, bool json) {
    (json ? print_level_json : print_level_tables)(open_level(level));
}

} // namespace flipbook::app
