#include "level/tiled/objects.hpp"

#include "formats/io/linked_file.hpp"
#include "formats/io/text.hpp"
#include "level/level_tiles.hpp"
#include "level/object_shapes.hpp"
#include "level/tiled/properties.hpp"

namespace flipbook::detail {
namespace {

using ObjectShape = LevelObject::Shape;

/// JSON has a list of them, and XML a text such as "0,0 4,8".
std::vector<Vec2> tiled_points(Load& load, const Path& file, const Value& given) {
    std::vector<Vec2> points;
    for (const Value& point : given.kind() == Json::Kind::string ? std::vector<Value>() : given.items()) {
        points.emplace_back(length_in(point["x"]), length_in(point["y"]));
    }
    for (std::string_view rest = trimmed(given.bytes()); !rest.empty();) {
        const std::string_view pair = rest.substr(0, rest.find_first_of(" \t\r\n"));
        rest = trimmed(rest.substr(pair.size()));
        const std::size_t comma = std::min(pair.find(','), pair.size() - 1);
        const Point point{number_in(pair.substr(0, comma)).value_or(NAN),
                          number_in(pair.substr(comma + 1)).value_or(NAN)};
        if (pair[comma] != ',' || !(std::abs(point.x) + std::abs(point.y) <= 1e9)) {
            given.refuse("should be points such as \"0,0 4,8\"");
        }
        load.count_entries(file, 1);
        points.push_back(point.rounded());
    }
    return points;
}

void read_shape(LevelObject& object, Load& load, const Path& file, const Value& given) {
    constexpr std::array<std::pair<const char*, ObjectShape>, 3> marks{
        {{"ellipse", ObjectShape::ellipse}, {"capsule", ObjectShape::capsule}, {"point", ObjectShape::point}}};
    for (const auto& [key, shape] : marks) {
        object.shape = given[key].flag() ? shape : object.shape;
    }
    if (const Value points = given["polygon"] ? given["polygon"] : given["polyline"]) {
        object.shape = given["polygon"] ? ObjectShape::polygon : ObjectShape::polyline;
        object.points = tiled_points(load, file, points);
    }
    if (const Value text = given["text"]) {
        object.shape = ObjectShape::text;
        object.text = text["text"].text();
    }
}

/// What the file gives, over what `base` has. It reads no tile.
TiledObject read_over(TiledObject base, Load& load, const Path& file, const Value& given) {
    LevelObject& object = base.object;
    const auto text_or = [](const std::string& text, const std::string& otherwise) {
        return text.empty() ? otherwise : text;
    };
    object.id.text = given["id"].text();
    object.name = text_or(given["name"].text(), object.name);
    object.class_name = text_or(tiled_class(given), object.class_name);
    object.visible = given["visible"] ? given["visible"].flag() : object.visible;
    Property own = tiled_properties(file, given);
    inherit(own, object.properties);
    object.properties = std::move(own);
    read_shape(object, load, file, given);
    const Point size{length_in(given["width"]), length_in(given["height"])};
    base.size = {size.x != 0 ? size.x : base.size.x, size.y != 0 ? size.y : base.size.y};
    base.rotation = length_in(given["rotation"], base.rotation);
    base.opacity = given["opacity"] ? opacity_in(given["opacity"]) : base.opacity;
    return base;
}

TileCode tile_in(const Value& given, const TiledTilesets& tilesets, TileCode otherwise) {
    const std::int64_t gid = given["gid"] ? long_integer_in(given["gid"]) : 0;
    if (gid < 0 || gid > UINT32_MAX) {
        given["gid"].refuse("is out of range: ", gid);
    }
    return gid != 0 ? tilesets.code_of(static_cast<std::uint32_t>(gid)) : otherwise;
}

Point position_in(const Value& given) {
    return {length_in(given["x"]), length_in(given["y"])};
}

double radians_of(const TiledObject& given) {
    return given.rotation * std::numbers::pi / 180;
}

/// `projection` is the map's, which shears shapes but not pictures. `box_corner` counts from the position.
LevelObject placed_object(TiledObject given, Point position, const Affine& projection, Point box_corner) {
    LevelObject object = std::move(given.object);
    if (object.shape != ObjectShape::polygon && object.shape != ObjectShape::polyline) {
        object.points = object.shape == ObjectShape::point ? std::vector<Vec2>(1) : corners_of(box_corner, given.size);
    }
    if (object.shape != ObjectShape::tile && object.shape != ObjectShape::text) {
        for (Vec2& point : object.points) {
            point = projection.step(point).rounded();
        }
    }
    transform_object(object, Affine::of(projection(position), {1, 1}, radians_of(given)));
    return object;
}

} // namespace

LevelObject tiled_shape(LevelReading& reading, const Path& file, const Value& object) {
    return placed_object(read_over({}, reading.load, file, object), position_in(object), {}, {});
}

const TiledObject& TiledObjects::template_named(const std::string& name) {
    if (!templates_.contains(name)) {
        const File file = read_linked(reading_.load, reading_.file, name, false);
        const Json json = parse_level_file(reading_.load, file);
        const Value root(reading_.load, file.path, json);
        // XML has lists where JSON has the one.
        const auto all_of = [&](const char* one, const char* list) {
            return root[one] ? std::vector{root[one]} : root[list].items();
        };
        const std::vector<Value> objects = all_of("object", "objects");
        if (objects.empty()) {
            broken(file.path, "this is not a template: it has no object");
        }
        TiledObject object = read_over({}, reading_.load, file.path, objects[0]);
        object.tile = tile_in(objects[0], TiledTilesets(reading_, known_, file.path, all_of("tileset", "tilesets")), 0);
        templates_[name] = std::move(object);
    }
    return templates_[name];
}

void TiledObjects::add(TiledObject given, Point position, std::size_t layer) {
    LevelData& level = reading_.level;
    const Affine projection = level.layer_records[layer].tiling.from_objects();
    Point box_corner;
    if (given.tile != 0) {
        const LevelTile tile = tile_of(level, given.tile);
        const TilesetRecord& tileset = level.tileset_records[tile.tileset];
        const Size picture = tileset.pictures[tile.id].size;
        given.object.shape = ObjectShape::tile;
        given.size = {given.size.x != 0 ? given.size.x : picture.width,
                      given.size.y != 0 ? given.size.y : picture.height};
        const Point anchor =
            tileset.object_anchor.value_or(Point{level.orientation == LevelOrientation::isometric ? 0.5 : 0, 1});
        box_corner = {-anchor.x * given.size.x, -anchor.y * given.size.y};
        if (const auto info = tileset.infos.find(tile.id); info != tileset.infos.end()) {
            reading_.count_copy(info->second.properties);
            reading_.load.count_text(reading_.file, std::ssize(info->second.class_name));
            inherit(given.object.properties, info->second.properties);
            given.object.class_name =
                given.object.class_name.empty() ? info->second.class_name : given.object.class_name;
        }
        const Point foot =
            Affine::of(projection(position), {1, 1}, radians_of(given))(box_corner + Point{0, given.size.y});
        level.object_tiles.push_back(
            {level.objects.size(), given.tile, foot, given.size, radians_of(given), given.opacity});
    } else if (given.object.shape == ObjectShape::text) {
        reading_.load.warn(reading_.file, "layer \"", level.layers[layer].name, "\" has the text object \"",
                           (given.object.name.empty() ? given.object.text : given.object.name).substr(0, 200),
                           "\", which is not drawn");
    }
    reading_.add_object(placed_object(std::move(given), position, projection, box_corner), layer);
}

void TiledObjects::read_layer(const Value& group, std::size_t layer) {
    std::vector<ObjectTile>& tiles = reading_.level.object_tiles;
    const auto first_tile = std::ssize(tiles);
    for (const Value& given : group["objects"].items()) {
        static const TiledObject plain;
        const std::string name = given["template"].text();
        const TiledObject& base = name.empty() ? plain : template_named(name);
        reading_.count_copy(base.object.properties);
        reading_.load.count_entries(reading_.file, std::ssize(base.object.points));
        reading_.load.count_text(reading_.file, std::ssize(base.object.name) + std::ssize(base.object.class_name) +
                                                    std::ssize(base.object.text));
        TiledObject object = read_over(base, reading_.load, reading_.file, given);
        object.tile = tile_in(given, tilesets_, base.tile);
        add(std::move(object), position_in(given), layer);
    }
    if (group["draworder"].text() != "index") {
        const auto depth = [&level = reading_.level](const ObjectTile& tile) {
            return level.objects[tile.object].position.y * y_sign(level.y_axis());
        };
        std::stable_sort(tiles.begin() + first_tile, tiles.end(),
                         [&](const ObjectTile& a, const ObjectTile& b) { return depth(a) < depth(b); });
    }
}

} // namespace flipbook::detail
