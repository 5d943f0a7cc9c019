#include "level/shared_level.hpp"

#include "base/message.hpp"
#include "level/level_tiles.hpp"

namespace flipbook::detail {
namespace {

void prepare_tile(LevelData& level, TileCode code) {
    if (note_swapped(level, code)) {
        try {
            build_art(level);
        } catch (...) {
            level.swapped_tilesets.pop_back();
            throw;
        }
    }
}

void change_tile(LevelData& level, std::size_t index, LevelCell cell, TileCode code) {
    LayerRecord& layer = level.layer_records[index];
    layer.tiles.change(cell, code);
    if (code != 0) {
        widen_reach(layer, level, {code});
        level.layers[index].cells = bounding(level.layers[index].cells, {cell.x, cell.y, 1, 1});
    }
}

/// For each of the old things, the new one of its name. Those that share a name pair off in order.
template <class Named>
std::vector<std::optional<std::size_t>> successors(const std::vector<Named>& old, const std::vector<Named>& fresh,
                                                   std::string Named::*name) {
    std::multimap<std::string_view, std::size_t> unpaired;
    for (std::size_t i = 0; i < fresh.size(); ++i) {
        unpaired.emplace(fresh[i].*name, i);
    }
    std::vector<std::optional<std::size_t>> found(old.size());
    for (std::size_t i = 0; i < old.size(); ++i) {
        if (const auto same = unpaired.lower_bound(old[i].*name);
            same != unpaired.end() && same->first == old[i].*name) {
            found[i] = same->second;
            unpaired.erase(same);
        }
    }
    return found;
}

void keep_cell_changes(const LevelData& old, std::size_t from, LevelData& fresh, std::size_t to) {
    const std::vector tilesets = successors(old.tilesets, fresh.tilesets, &LevelTileset::name);
    const auto new_code = [&](TileCode code) -> std::optional<TileCode> {
        LevelTile tile = tile_of(old, code);
        tile.tileset = static_cast<int>(tilesets[tile.tileset].value_or(fresh.tilesets.size()));
        return code_of(fresh, tile);
    };
    old.layer_records[from].tiles.for_each_change([&](LevelCell cell, TileCode code) {
        if (const std::optional<TileCode> same = code != 0 ? new_code(code) : 0; same && has_cell(fresh, to, cell)) {
            prepare_tile(fresh, *same);
            change_tile(fresh, to, cell, *same);
        }
    });
    old.layer_records[from].values.for_each_change([&](LevelCell cell, std::uint32_t value) {
        if (has_cell(fresh, to, cell)) {
            fresh.layer_records[to].values.change(cell, value);
        }
    });
}

/// A change to something that is gone goes with it.
void keep_changes(const LevelData& old, LevelData& fresh) {
    const std::vector layers = successors(old.layer_records, fresh.layer_records, &LayerRecord::path);
    for (std::size_t from = 0; from < layers.size(); ++from) {
        const std::size_t to = layers[from].value_or(SIZE_MAX);
        if (to == SIZE_MAX) {
            continue;
        }
        const auto keep = [&](bool LayerRecord::*is_set, auto LevelLayer::*setting) {
            if (old.layer_records[from].*is_set) {
                fresh.layer_records[to].*is_set = true;
                fresh.layers[to].*setting = old.layers[from].*setting;
            }
        };
        keep(&LayerRecord::has_set_visible, &LevelLayer::visible);
        keep(&LayerRecord::has_set_opacity, &LevelLayer::opacity);
        keep(&LayerRecord::has_set_tint, &LevelLayer::tint);
        keep_cell_changes(old, from, fresh, to);
    }
    for (const auto& [id, visible] : old.shown_objects) {
        if (const auto same = fresh.objects_by_id.find(id); same != fresh.objects_by_id.end()) {
            fresh.objects[same->second].visible = fresh.shown_objects[id] = visible;
        }
    }
}

} // namespace

SharedLevel::SharedLevel(const Path& path, LevelOptions options)
    : data(read_level(path, options)), path_(anchored(path)), options_(std::move(options)) {
    options_.root = anchored(options_.root);
}

std::shared_ptr<SharedLevel> SharedLevel::load(const Path& path, const LevelOptions& options) {
    auto level = std::make_shared<SharedLevel>(path, options);
    enrol(level);
    level->own_sprites(level->data);
    return level;
}

void SharedLevel::own_sprites(LevelData& level) const {
    for (LevelObject& object : level.objects) {
        if (object.sprite) {
            object.sprite->sheet = id();
        }
    }
}

void SharedLevel::set_tile(std::size_t layer, LevelCell cell, TileCode code) {
    const std::size_t before = data.swapped_tilesets.size();
    prepare_tile(data, code);
    if (data.swapped_tilesets.size() != before) {
        note_new_sheet();
    }
    change_tile(data, layer, cell, code);
}

void SharedLevel::remake(const Accept& accept) {
    LevelData fresh = read_level(path_, options_);
    keep_changes(data, fresh);
    own_sprites(fresh);
    accept(fresh.sheet);
    data = std::move(fresh);
    ++reloads;
}

bool has_cell(const LevelData& level, std::size_t layer, LevelCell cell) {
    constexpr Rect endless{-farthest_cell, -farthest_cell, 2 * farthest_cell, 2 * farthest_cell};
    return level.layers[layer].kind == LevelLayer::Kind::tiles &&
           !is_empty(intersection(level.is_infinite ? endless : level.layers[layer].cells, {cell.x, cell.y, 1, 1}));
}

std::optional<std::size_t> layer_named(const LevelData& level, std::string_view name) {
    std::optional<std::size_t> by_bare_name;
    for (std::size_t i = 0; i < level.layers.size(); ++i) {
        if (level.layer_records[i].path == name) {
            return i;
        }
        by_bare_name = !by_bare_name && level.layers[i].name == name ? i : by_bare_name;
    }
    return by_bare_name;
}

void no_such_layer(const LevelData& level, std::string_view which) {
    fail(ErrorCode::not_found, level.origin.source, ": there is no layer ", which, "; the layers are ",
         list_names(level.layer_records, &LayerRecord::path));
}

} // namespace flipbook::detail
