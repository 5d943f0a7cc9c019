#include "formats/io/linked_file.hpp"
#include "level/ldtk/fields.hpp"
#include "level/ldtk/tiles.hpp"
#include "level/object_shapes.hpp"

namespace flipbook::detail {
namespace {

/// Fills `project_levels`, and returns the level that the options name.
Value chosen_level(LevelReading& reading, const Value& project) {
    const std::string& wanted = reading.options.level;
    std::vector<ProjectLevel>& listed = reading.level.project_levels;
    std::optional<Value> chosen;
    for (const Value& world : project["worlds"].size() > 0 ? project["worlds"].items() : std::vector{project}) {
        const std::string layout = world["worldLayout"].text();
        const std::string world_name = world["identifier"] ? world["identifier"].text() : "World";
        // In a linear layout, the levels follow one another and store no place.
        Rect last;
        for (const Value& level : world["levels"].items()) {
            Rect place{level["worldX"].integer_or(0), level["worldY"].integer_or(0), level["pxWid"].integer(),
                       level["pxHei"].integer()};
            if (layout.starts_with("Linear")) {
                const auto after = [](int start, int length) { return std::clamp(start + length, 0, farthest_cell); };
                place.x = layout == "LinearHorizontal" ? after(last.x, last.width) : 0;
                place.y = layout == "LinearHorizontal" ? 0 : after(last.y, last.height);
            }
            reading.load.count_text(reading.file, std::ssize(world_name));
            const ProjectLevel& entry =
                listed.emplace_back(ProjectLevel{level["identifier"].text(), world_name, last = place});
            if (!chosen && (wanted.empty() || wanted == entry.name || wanted == entry.world + "/" + entry.name ||
                            wanted == level["iid"].text())) {
                chosen = level;
            }
        }
    }
    if (!chosen) {
        fail(ErrorCode::not_found, reading.file,
             listed.empty() ? ": the project has no levels"
                            : message(": there is no level \"", wanted, "\"; the levels are ",
                                      list_names(listed, &ProjectLevel::name)));
    }
    return *chosen;
}

class LdtkLevel {
public:
    LdtkLevel(LevelReading& reading, const Value& project)
        : reading_(reading), level_(reading.level), tiles_(reading, project["defs"]["tilesets"]),
          default_grid_(project["defaultGridSize"].integer_or(16)) {
        for (const Value& definition : project["defs"]["layers"].items()) {
            layer_definitions_.emplace(definition["uid"].integer(), definition);
        }
    }

    void read(const Value& level) {
        const Size size{level["pxWid"].integer(), level["pxHei"].integer()};
        if (is_empty(whole(size))) {
            level.refuse("cannot be ", size);
        }
        level_.name = level["identifier"].text();
        level_.extent = {{}, Point(size.width, size.height)};
        level_.background = level_color_in(level["__bgColor"]);
        level_.properties =
            ldtk_fields(reading_.file, level, level_.to_world * Affine::of({}, Point(default_grid_, default_grid_), 0));
        if (!level["bgRelPath"].text().empty()) {
            reading_.within("layer", "Background", [&] { read_background(level); });
        }
        const std::vector<Value> layers = level["layerInstances"].items();
        for (auto layer = layers.rbegin(); layer != layers.rend(); ++layer) {
            reading_.within("layer", (*layer)["__identifier"].text(), [&] { read_layer(*layer); });
        }
    }

private:
    static Point pair_in(const Value& pair) {
        const Vec2 point = pair.point();
        if (!(std::abs(point.x) + std::abs(point.y) <= 1e9F)) {
            pair.refuse("is out of range");
        }
        return point;
    }

    void read_background(const Value& level) {
        LayerImage image{reading_.add_image(reading_.file, level["bgRelPath"].text(), std::nullopt)};
        if (level["bgPos"].text() == "Repeat") {
            const Size picture = level_.images[image.picture].size;
            const Point room = level_.extent.high - Point(picture.width, picture.height);
            image.corner = {room.x * length_in(level["bgPivotX"], 0.5), room.y * length_in(level["bgPivotY"], 0.5)};
            image.repeats_x = image.repeats_y = true;
        } else if (const Value place = level["__bgPos"]) {
            // The crop only takes off what lies outside the level, as the clip does.
            const Point cropped = pair_in(place["cropRect"]);
            image.scale = pair_in(place["scale"]);
            image.corner = pair_in(place["topLeftPx"]) - Point{cropped.x * image.scale.x, cropped.y * image.scale.y};
            if (!(std::min(image.scale.x, image.scale.y) > 1e-9)) {
                place["scale"].refuse("should be above 0");
            }
        }
        reading_.add_layer({.name = "Background", .kind = LevelLayer::Kind::image},
                           {.clip = level_.extent, .image = image});
    }

    void read_layer(const Value& given) {
        const auto known = layer_definitions_.find(given["layerDefUid"].integer());
        if (known == layer_definitions_.end()) {
            given["layerDefUid"].refuse("names no layer of the project");
        }
        const Value& definition = known->second;
        const int grid = given["__gridSize"].integer();
        if (grid <= 0) {
            given["__gridSize"].refuse("is ", grid);
        }
        const bool has_entities = given["__type"].text() == "Entities";
        LevelLayer layer{.name = given["__identifier"].text(),
                         .kind = has_entities ? LevelLayer::Kind::objects : LevelLayer::Kind::tiles,
                         .visible = !given["visible"] || given["visible"].flag(),
                         .opacity = opacity_in(given["__opacity"])};
        LayerRecord record{.tiling = {.cell = {grid, grid}},
                           .offset = {length_in(given["__pxTotalOffsetX"]), length_in(given["__pxTotalOffsetY"])},
                           .clip = level_.extent};
        read_parallax(definition, layer, record);
        if (!has_entities) {
            layer.cells = {0, 0, given["__cWid"].integer(), given["__cHei"].integer()};
            if (layer.cells.width < 0 || layer.cells.height < 0) {
                given.refuse("cannot be ", size_of(layer.cells));
            }
            read_values(given, definition, layer, record.values);
            tiles_.read_layer(given, {length_in(definition["tilePivotX"]), length_in(definition["tilePivotY"])},
                              layer.cells, record);
        }
        const std::size_t index = reading_.add_layer(std::move(layer), std::move(record));
        for (const Value& entity : given["entityInstances"].items()) {
            read_entity(entity, index);
        }
    }

    /// LDtk's factor is 0 for none. A layer that it does not shrink is in place when the camera is on the level's
    /// middle.
    void read_parallax(const Value& definition, LevelLayer& layer, LayerRecord& record) const {
        const Point factor{length_in(definition["parallaxFactorX"]), length_in(definition["parallaxFactorY"])};
        layer.parallax = (Point{1, 1} - factor).rounded();
        if (!definition["parallaxScaling"] || definition["parallaxScaling"].flag()) {
            record.parallax_scale = std::max(1 - factor.x, 0.01);
        } else {
            record.parallax_shift = Point{level_.extent.high.x * factor.x, level_.extent.high.y * factor.y} * -0.5;
        }
    }

    void read_values(const Value& given, const Value& definition, LevelLayer& layer, CellStore& store) {
        if (given["__type"].text() != "IntGrid") {
            return;
        }
        for (const Value& value : definition["intGridValues"].items()) {
            // Before LDtk 0.8 their order gave their numbers.
            layer.values.push_back({value["value"].integer_or(static_cast<int>(layer.values.size()) + 1),
                                    value["identifier"].text(), level_color_in(value["color"]).value_or(Color{})});
            reading_.load.count_entries(reading_.file, 1);
            reading_.load.count_text(reading_.file, std::ssize(layer.values.back().name));
        }
        const Size size = size_of(layer.cells);
        reading_.count_cells(size);
        if (!given["intGridCsv"]) {
            read_old_values(given, size, store);
            return;
        }
        const std::vector<std::uint32_t> values = unpacked<std::uint32_t>(given["intGridCsv"].bytes());
        if (std::ssize(values) != area(size)) {
            broken(reading_.file, "the IntGrid ", std::ssize(values) < area(size) ? "is cut short" : "is too long",
                   ": it has ", counted(values.size(), "value"), " for ", size, " cells");
        }
        if (std::any_of(values.begin(), values.end(), [](std::uint32_t value) { return value > INT32_MAX; })) {
            broken(reading_.file, "the IntGrid has a value that is not a whole number from 0 up");
        }
        for (int y = 0; !values.empty() && y < size.height; ++y) {
            store.put_row({0, y}, std::span(values).subspan(static_cast<std::size_t>(y) * size.width, size.width),
                          [&] { reading_.check_blocks(store); });
        }
        reading_.count_blocks(store);
    }

    /// Before LDtk 0.8, only the cells with values were listed, and those counted from 0.
    void read_old_values(const Value& given, Size size, CellStore& store) {
        for (const Value& entry : given["intGrid"].items()) {
            const int place = entry["coordId"].index(static_cast<std::size_t>(area(size)), "cell");
            store.put({place % size.width, place / size.width},
                      static_cast<std::uint32_t>(std::max(entry["v"].integer() + 1, 0)));
            reading_.check_blocks(store);
        }
        reading_.count_blocks(store);
    }

    void read_entity(const Value& given, std::size_t layer) {
        const LayerRecord& record = level_.layer_records[layer];
        const Point grid(record.tiling.cell.width, record.tiling.cell.height);
        const Point position = pair_in(given["px"]);
        const Point size{length_in(given["width"], grid.x), length_in(given["height"], grid.y)};
        const Point pivot = given["__pivot"] ? pair_in(given["__pivot"]) : Point{};
        const std::string name = given["__identifier"].text();
        reading_.add_object(
            {.id = {given["iid"].text()},
             .name = name,
             .class_name = name,
             .position = position.rounded(),
             .points = corners_of(position - Point{size.x * pivot.x, size.y * pivot.y}, size),
             .properties = ldtk_fields(reading_.file, given, level_.to_world * Affine::of(record.offset, grid, 0))},
            layer);
    }

    LevelReading& reading_;
    LevelData& level_;
    LdtkTiles tiles_;
    int default_grid_;
    std::map<int, Value> layer_definitions_;
};

} // namespace

void read_ldtk(LevelReading& reading, const Value& project) {
    const Value level = chosen_level(reading, project);
    LdtkLevel reader(reading, project);
    const std::string apart = level["externalRelPath"].text();
    if (apart.empty() || level["layerInstances"]) {
        reader.read(level);
        return;
    }
    const File file = read_linked(reading.load, reading.file, apart, false);
    const Json json = parse_level_file(reading.load, file);
    reader.read(Value(reading.load, file.path, json));
}

} // namespace flipbook::detail
