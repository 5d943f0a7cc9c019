#include "level/ldtk/tiles.hpp"

#include "formats/image/still.hpp"
#include "formats/io/linked_file.hpp"
#include "level/level_json.hpp"

namespace flipbook::detail {
namespace {

void read_tile_notes(LevelReading& reading, const Value& definition, TilesetRecord& record) {
    const auto note = [&](int id, Property property) {
        if (record.has(id)) {
            reading.count_copy(property);
            record.infos[id].properties.members.push_back(std::move(property));
        }
    };
    for (const Value& custom : definition["customData"].items()) {
        note(custom["tileId"].integer(), {"data", custom["data"].text()});
    }
    for (const Value& tag : definition["enumTags"].items()) {
        for (const Value& id : tag["tileIds"].items()) {
            note(id.integer(), {tag["enumValueId"].text(), true});
        }
    }
}

bool is_on_a_cell(const LdtkTile& tile, Rect cells, int grid) {
    return tile.at[0] % grid == 0 && tile.at[1] % grid == 0 &&
           !is_empty(intersection(cells, {tile.at[0] / grid, tile.at[1] / grid, 1, 1}));
}

/// Puts a tile on top of those that its cell has.
void stack_up(LayerRecord& layer, LevelCell cell, const StackedTile& tile) {
    TileCode held = layer.tiles.at(cell);
    if (held == 0 && !layer.is_ranked && tile.opacity == 1) {
        layer.tiles.put(cell, tile.code);
        return;
    }
    if ((held & stack_bit) == 0) {
        layer.stacks.push_back(held != 0 ? std::vector<StackedTile>{{held}} : std::vector<StackedTile>{});
        held = stack_bit | static_cast<TileCode>(layer.stacks.size() - 1);
        layer.tiles.put(cell, held);
    }
    layer.stacks[held & number_bits].push_back(tile);
}

} // namespace

LdtkTiles::LdtkTiles(LevelReading& reading, const Value& definitions) : reading_(reading) {
    for (const Value& definition : definitions.items()) {
        definitions_.emplace(definition["uid"].integer(), definition);
    }
}

LdtkTiles::Cut LdtkTiles::read_tileset(const Value& definition) {
    Load& load = reading_.load;
    Cut cut{.side = definition["tileGridSize"].integer(), .padding = definition["padding"].integer_or(0)};
    cut.step = cut.side + definition["spacing"].integer_or(0);
    if (cut.side <= 0 || cut.step < cut.side || cut.padding < 0) {
        definition.refuse("has a tile size, a spacing or a padding that cannot be right");
    }
    const Still still(load, read_linked(load, reading_.file, definition["relPath"].text(), false));
    // A tile at the edge counts even if the image holds only a part of it.
    const auto count = [&](int length) { return std::max(length - 2 * cut.padding + cut.step - 1, 0) / cut.step; };
    cut.cells = {count(still.size().width), count(still.size().height)};
    load.count_frames(still.path(), area(cut.cells), {cut.side, cut.side});
    const Picture image = picture_of(still.decode());
    TilesetRecord record;
    for (int y = 0; y < cut.cells.height; ++y) {
        for (int x = 0; x < cut.cells.width; ++x) {
            record.pictures.push_back(
                part_of(image, {cut.padding + x * cut.step, cut.padding + y * cut.step, cut.side, cut.side}));
        }
    }
    read_tile_notes(reading_, definition, record);
    cut.tileset = reading_.add_tileset({.name = definition["identifier"].text(), .tile_size = {cut.side, cut.side}},
                                       std::move(record));
    return cut;
}

TileCode LdtkTiles::code_at(const Cut& cut, std::array<std::int32_t, 2> source) const {
    const auto index = [&](std::int32_t pixel) { return pixel < cut.padding ? -1 : (pixel - cut.padding) / cut.step; };
    const LevelCell cell{index(source[0]), index(source[1])};
    if (is_empty(intersection(whole(cut.cells), {cell.x, cell.y, 1, 1}))) {
        broken(reading_.file, "it uses the tile at ", source[0], ",", source[1], ", which is outside tileset \"",
               reading_.level.tilesets[cut.tileset].name, "\"");
    }
    return reading_.level.tileset_records[cut.tileset].first + static_cast<TileCode>(cell.y * cut.cells.width + cell.x);
}

void LdtkTiles::read_layer(const Value& layer, Point pivot, Rect cells, LayerRecord& record) {
    std::vector<LdtkTile> tiles = unpacked<LdtkTile>(layer["gridTiles"].bytes());
    const std::vector<LdtkTile> automatic = unpacked<LdtkTile>(layer["autoLayerTiles"].bytes());
    tiles.insert(tiles.end(), automatic.begin(), automatic.end());
    const int uid = layer["__tilesetDefUid"].integer_or(-1);
    const auto definition = definitions_.find(uid);
    if (definition == definitions_.end() || definition->second["relPath"].text().empty()) {
        if (definition == definitions_.end() && uid != -1) {
            broken(reading_.file, "the project has no tileset with the uid ", uid);
        }
        if (!tiles.empty()) {
            reading_.load.warn(reading_.file, "the tiles of layer \"", layer["__identifier"].text(),
                               "\" are not drawn: their tileset has no image, or is LDtk's own icons");
        }
        return;
    }
    if (!cuts_.contains(uid)) {
        cuts_.emplace(uid, read_tileset(definition->second));
    }
    const Cut& cut = cuts_[uid];
    const int grid = record.tiling.cell.width;
    record.is_ranked = cut.side != grid || std::any_of(tiles.begin(), tiles.end(), [&](const LdtkTile& tile) {
                           return !is_on_a_cell(tile, cells, grid);
                       });
    reading_.count_cells({static_cast<int>(std::min<std::size_t>(tiles.size(), INT32_MAX)), 1});
    std::uint32_t rank = 0;
    for (const LdtkTile& tile : is_empty(cells) ? std::span<LdtkTile>() : tiles) {
        if (tile.at[0] == INT32_MIN || tile.at[1] == INT32_MIN) {
            broken(reading_.file, "a tile's position is not a number that is in range");
        }
        const LevelCell cell{std::clamp(tile.at[0] / grid, 0, cells.width - 1),
                             std::clamp(tile.at[1] / grid, 0, cells.height - 1)};
        const bool flips_x = (tile.flips & 1) != 0;
        const bool flips_y = (tile.flips & 2) != 0;
        const Point corner =
            Point(tile.at[0], tile.at[1]) +
            Point{flips_x ? 1 - pivot.x : pivot.x, flips_y ? 1 - pivot.y : pivot.y} * (grid - cut.side);
        stack_up(record, cell,
                 {code_at(cut, tile.source) | (flips_x ? flip_x_bit : 0) | (flips_y ? flip_y_bit : 0),
                  (corner + Point(0, cut.side) - record.tiling.anchor(cell)).rounded(), tile.opacity, rank++});
        reading_.check_blocks(record.tiles);
    }
    reading_.count_blocks(record.tiles);
}

} // namespace flipbook::detail
