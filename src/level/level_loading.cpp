// Reads a level, and works out all that drawing it needs.

#include "level/level_reading.hpp"
#include "level/level_tiles.hpp"
#include "level/object_shapes.hpp"
#include "level/shared_level.hpp"

namespace flipbook::detail {
namespace {

void read_either_editor(LevelReading& reading) {
    const Json json = parse_level_file(reading.load, reading.load.read(reading.file));
    const Value root(reading.load, reading.file, json);
    if (root["defs"]) {
        read_ldtk(reading, root);
    } else if (root["type"].text() == "map" || root["orientation"]) {
        read_tiled_map(reading, root);
    } else {
        fail(ErrorCode::unsupported, reading.file,
             root["layerInstances"] ? ": this is one level of an LDtk project; open the project, and name the level"
             : root["tilewidth"]    ? ": this is a tileset, not a map; open it with Sheet::load"
                                    : ": this is neither a Tiled map nor an LDtk project");
    }
}

/// The codes that each layer uses, each once, and with only the flags that change what a tile covers.
std::vector<std::vector<TileCode>> codes_in_use(const LevelData& level) {
    constexpr TileCode shaping_flags = diagonal_bit | turn_120_bit;
    constexpr int flag_shift = 28;
    const std::vector<TilesetRecord>& tilesets = level.tileset_records;
    // For each, one more than the last layer that used it.
    std::vector<std::uint16_t> last_user(
        4 * (tilesets.empty() ? 1 : tilesets.back().first + tilesets.back().pictures.size()));
    std::vector<std::vector<TileCode>> used(level.layers.size());
    for (std::size_t index = 0; index < used.size(); ++index) {
        const LayerRecord& layer = level.layer_records[index];
        const auto note = [&](const StackedTile& tile) {
            std::uint16_t& user =
                last_user[4 * std::size_t{tile.code & number_bits} + ((tile.code & shaping_flags) >> flag_shift)];
            if (std::exchange(user, static_cast<std::uint16_t>(index + 1)) != index + 1) {
                used[index].push_back(tile.code & (number_bits | shaping_flags));
            }
        };
        layer.tiles.for_each_run(level.layers[index].cells, [&](LevelCell /*first*/, std::span<const TileCode> run) {
            for (const TileCode code : run) {
                for_each_stacked(layer, code, note);
            }
        });
    }
    return used;
}

void prepare_tiles(LevelData& level) {
    const std::vector<std::vector<TileCode>> used = codes_in_use(level);
    for (const std::vector<TileCode>& codes : used) {
        for (const TileCode code : codes) {
            note_swapped(level, code);
        }
    }
    for (const ObjectTile& tile : level.object_tiles) {
        note_swapped(level, tile.code);
    }
    build_art(level);
    for (std::size_t index = 0; index < used.size(); ++index) {
        LayerRecord& layer = level.layer_records[index];
        for (const TileCode code : used[index]) {
            widen_reach(layer, level, {code});
        }
        for (const std::vector<StackedTile>& stack : layer.stacks) {
            for (const StackedTile& tile : stack) {
                widen_reach(layer, level, tile);
            }
        }
    }
}

void prepare_objects(LevelData& level) {
    std::vector<std::vector<Extent>> boxes(level.layers.size());
    for (const ObjectTile& placed : std::exchange(level.object_tiles, {})) {
        LevelObject& object = level.objects[placed.object];
        const LevelTile tile = object.tile.emplace(tile_of(level, placed.code));
        const TilesetRecord& tileset = level.tileset_records[tile.tileset];
        const TileLook look = fitted(tileset, tileset.pictures[tile.id].size, placed.size, tile.flip_diagonal);
        LayerRecord& layer = level.layer_records[object.layer];
        Sprite& sprite =
            object.sprite.emplace(tile_sprite(level, placed.code, look, placed.anchor + layer.offset, placed.rotation));
        sprite.tint = sprite.tint.with_opacity(placed.opacity);
        sprite.layer = level.layers[object.layer].sprite_layer;
        sprite.blend = layer.blend;
        const Point half = look.half_size * level.to_world.x_axis.x;
        boxes[object.layer].push_back(Affine::of(sprite.position, {1, 1}, sprite.rotation)(Extent{half * -1, half}));
        layer.drawn_objects.push_back(placed.object);
    }
    for (std::size_t index = 0; index < boxes.size(); ++index) {
        level.layer_records[index].object_index = ObjectIndex(std::move(boxes[index]));
    }
}

void number_sprite_layers(LevelData& level, const LevelOptions& options) {
    std::size_t first = level.layers.size();
    std::size_t end = 0;
    for (const std::string& name : options.standing) {
        const std::optional<std::size_t> named = layer_named(level, name);
        if (!named) {
            no_such_layer(level, message("\"", name, "\""));
        }
        std::size_t after = *named + 1;
        while (after < level.layers.size() && level.layers[after].parent >= named) {
            ++after;
        }
        first = std::min(first, *named);
        end = std::max(end, after);
    }
    for (std::size_t index = 0; index < level.layers.size(); ++index) {
        const auto from = [&](std::size_t other) { return static_cast<int>(index) - static_cast<int>(other); };
        const int number = options.sprite_layer + 2 * (index < first ? from(first) : index >= end ? from(end - 1) : 0);
        if (number < INT16_MIN || number > INT16_MAX) {
            fail(ErrorCode::invalid_argument, level.origin.source, ": a sprite_layer of ", options.sprite_layer,
                 " leaves no room for its layers");
        }
        level.layers[index].sprite_layer = static_cast<std::int16_t>(number);
        level.layer_records[index].is_standing = index >= first && index < end;
    }
}

LevelData read_and_prepared(const Path& path, const LevelOptions& options) {
    if (!(options.scale >= 1e-6F && options.scale <= 1e6F) ||
        !(std::hypot(options.position.x, options.position.y) < 1e15F)) {
        fail(ErrorCode::invalid_argument, path,
             ": a level needs a scale from 0.000001 to 1000000, and a finite position");
    }
    const SheetOptions sheet_options{.limits = options.limits, .read_file = options.read_file, .root = options.root};
    Load load(sheet_options);
    load.add_given(path);
    LevelReading reading(load, options, path);
    LevelData& level = reading.level;
    level.to_world = Affine::of(options.position, {options.scale, options.scale * y_sign(options.y_axis)}, 0);
    level.origin.source = message(path);
    read_either_editor(reading);
    load.finish(level.origin);
    level.origin.stamps = load.stamps();
    level.origin.filter = options.filter;
    number_sprite_layers(level, options);
    prepare_tiles(level);
    prepare_objects(level);
    std::for_each(level.origin.warnings.begin(), level.origin.warnings.end(), log_warning);
    return std::move(level);
}

} // namespace

LevelData read_level(const Path& path, const LevelOptions& options) {
    try {
        return read_and_prepared(path, options);
    } catch (const std::bad_alloc&) {
        fail(ErrorCode::over_limit, path, ": ran out of memory while loading it");
    }
}

} // namespace flipbook::detail
