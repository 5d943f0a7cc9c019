#include "formats/editors/tiled.hpp"

#include "base/hex_color.hpp"
#include "formats/atlas/regions.hpp"
#include "formats/image/cut.hpp"
#include "formats/io/linked_file.hpp"
#include "formats/io/text.hpp"

#include <cmath>
#include <map>
#include <set>

namespace flipbook::detail {
namespace {

SheetData tiles_of_one_image(Load& load, const Path& file, const Value& tileset) {
    const SheetOptions options{.grid = {.cell_width = tileset["tilewidth"].integer(),
                                        .cell_height = tileset["tileheight"].integer(),
                                        .margin = tileset["margin"].integer_or(0),
                                        .spacing = tileset["spacing"].integer_or(0)}};
    if (options.grid.cell_width <= 0) {
        tileset["tilewidth"].refuse("is ", options.grid.cell_width);
    }
    const Still image(load, read_linked(load, file, tileset["image"].text(), true));
    plan_cut(load, file, image.size(), options);
    const std::optional<Color> key = tiled_color_key(load, tileset);
    SheetData sheet =
        cut(load, image.path(), to_straight_alpha(image.decode(), key, load.options().premultiplied), options);
    if (const int columns = tileset["columns"].integer_or(0); columns > 0 && columns != sheet.grid.columns) {
        load.warn(file, "it expects ", counted(columns, "column"), ", but ", image.path(), " has ", sheet.grid.columns,
                  ", so its tiles' ids may be wrong");
    }
    return sheet;
}

/// The ids of tiles that were deleted are empty frames.
SheetData tiles_of_many_images(Load& load, const Path& file, const Value& tileset) {
    std::map<int, Value> tiles;
    for (const Value& tile : tileset["tiles"].items()) {
        if (!tile["image"].text().empty()) {
            const double id = tiled_id(tile);
            if (!(id >= 0 && id < load.limits().frames)) {
                tile["id"].refuse("is ", id, ", but there are ", load.limits().frames,
                                  " ids within the limit (frames)");
            }
            tiles.emplace(static_cast<int>(id), tile);
        }
    }
    RegionCutter cutter(load);
    std::map<std::string, int> pages;
    std::vector<NamedFrame> names;
    int next_id = 0;
    for (const auto& [id, tile] : tiles) {
        for (; next_id < id; ++next_id) {
            cutter.add_empty(file, std::to_string(next_id), {1, 1});
        }
        const std::string image = tile["image"].text();
        const auto known = pages.emplace(image, 0);
        if (known.second) {
            known.first->second = cutter.open(
                {.data_file = file, .image = image, .first = false, .color_key = tiled_color_key(load, tile)});
        }
        const int page = known.first->second;
        const Size size = cutter.size_of_page(page);
        const std::string name = is_data_uri(image) ? std::to_string(id) : image.substr(image.find_last_of("/\\") + 1);
        names.push_back({name, id});
        cutter.add(page,
                   plain_region(name, {tile["x"].integer_or(0), tile["y"].integer_or(0),
                                       tile["width"].integer_or(size.width), tile["height"].integer_or(size.height)}));
        ++next_id;
    }
    SheetData sheet = cutter.cut();
    sheet.clips = clips_from_names(load, file, names, NamesOf::atlas_frames);
    return sheet;
}

/// Tiled has no name for an animation, so people use the tile's class, or a property.
std::string tile_name(const Value& tile) {
    for (const Value& property :
         tile["properties"].kind() == Json::Kind::array ? tile["properties"].items() : std::vector<Value>()) {
        if (lower_ascii(property["name"].text()) == "name" && !property["value"].text().empty()) {
            return property["value"].text();
        }
    }
    return tile["class"] ? tile["class"].text() : tile["type"].text();
}

void add_collision_boxes(Load& load, const Path& file, const Value& tile, Frame& frame) {
    const auto pixels = [](const Value& value) {
        return static_cast<int>(std::lround(std::clamp(value.number_or(0), -1e8, 1e8)));
    };
    for (const Value& object : tile["objectgroup"]["objects"].items()) {
        const Rect rect{pixels(object["x"]), pixels(object["y"]), pixels(object["width"]), pixels(object["height"])};
        if (!is_empty(rect) && !object["ellipse"].flag() && object["rotation"].number_or(0) == 0) {
            load.count_entries(file, 1);
            frame.boxes.push_back({object["name"].text().empty() ? tile_name(object) : object["name"].text(), rect});
        }
    }
}

} // namespace

std::optional<Color> tiled_color_key(const Load& load, const Value& holder) {
    const Value key = holder["transparentcolor"];
    if (load.options().color_key || key.text().empty()) {
        return load.options().color_key;
    }
    const std::optional<Color> color = color_from(key.text());
    if (!color) {
        key.refuse("should be a colour such as \"#ff00ff\"");
    }
    return color;
}

double tiled_id(const Value& tile) {
    return number_in(tile["id"] ? tile["id"].text() : tile.key()).value_or(-1);
}

SheetData read_tiled(Load& load, const Path& file, const Value& tileset) {
    SheetData sheet =
        tileset["image"] ? tiles_of_one_image(load, file, tileset) : tiles_of_many_images(load, file, tileset);
    TilesetNotes& notes = sheet.tileset.emplace();
    notes.cell = {tileset["tilewidth"].integer_or(0), tileset["tileheight"].integer_or(0)};
    notes.offset = {tileset["tileoffset"]["x"].integer_or(0), tileset["tileoffset"]["y"].integer_or(0)};
    std::vector<Clip> animations;
    std::set<std::string> names;
    for (const Value& tile : tileset["tiles"].items()) {
        const double index = tiled_id(tile);
        const std::string id = message(index);
        if (!(index >= 0 && index < static_cast<double>(sheet.frames.size()))) {
            load.warn(file, "it describes tile ", id, ", but has ", counted(sheet.frames.size(), "tile"));
            continue;
        }
        add_collision_boxes(load, file, tile, sheet.frames[static_cast<std::size_t>(index)]);
        Clip clip{tile_name(tile)};
        load.count_entries(file, static_cast<std::int64_t>(tile["animation"].size()));
        for (const Value& frame : tile["animation"].items()) {
            const double duration = frame["duration"].number();
            clip.frames.push_back(frame["tileid"].index(sheet.frames.size(), "tile"));
            clip.durations.push_back(duration == 0 ? FrameTime{}
                                                   : frame["duration"].time([&] { return FrameTime::ms(duration); }));
        }
        if (!clip.frames.empty()) {
            clip.name = clip.name.empty() ? "tile " + id : clip.name;
            clip.name += names.insert(clip.name).second ? "" : "#" + id;
            notes.owners[clip.name] = static_cast<int>(index);
            animations.push_back(std::move(clip));
        }
    }
    if (!animations.empty()) {
        sheet.clips = std::move(animations);
    }
    notes.clips = sheet.clips;
    return sheet;
}

SheetData read_tiled_json(Load& load, const Path& file, Json& json) {
    return read_tiled(load, file, Value(load, file, json));
}

} // namespace flipbook::detail
