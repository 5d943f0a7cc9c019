#pragma once

#include "level/level_data.hpp"

#include <numbers>

// From a tile's code to how it looks, and back.
namespace flipbook::detail {

/// The tile must be there.
LevelTile tile_of(const LevelData& level, TileCode code);
/// Nothing if the level has no such tile, or cannot flip or turn it so.
std::optional<TileCode> code_of(const LevelData& level, const LevelTile& tile);

/// How a tile fills a box of that size. It has no playback.
TileLook fitted(const TilesetRecord& tileset, Size picture, Point size, bool swapped);

inline int turns_of(const LevelData& level, TileCode code) {
    return level.turns_tiles() ? ((code & diagonal_bit) != 0 ? 1 : 0) + ((code & turn_120_bit) != 0 ? 2 : 0) : 0;
}

inline Vec2 flipped(Vec2 scale, TileCode code) {
    return {(code & flip_x_bit) != 0 ? -scale.x : scale.x, (code & flip_y_bit) != 0 ? -scale.y : scale.y};
}

/// A sprite that is placed in the editor's pixels, with the tile's flips and turns, and then put in the world.
Sprite tile_sprite(const LevelData& level, TileCode code, const TileLook& look, Point anchor, double rotation = 0);
/// What a tile covers, from the anchor of its cell.
inline Extent reach_of(const LevelData& level, TileCode code) {
    const TileLook& look = level.look_of(code);
    const double turned = look.half_size.x + look.half_size.y;
    const Point half = turns_of(level, code) % 3 != 0 ? Point{turned, turned} : look.half_size;
    return {look.middle - half, look.middle + half};
}
void widen_reach(LayerRecord& layer, const LevelData& level, const StackedTile& tile);

/// Makes the sheet and the looks. The frames that it had before keep their indices.
void build_art(LevelData& level);
/// Returns whether `build_art` must run before that tile can be drawn.
bool note_swapped(LevelData& level, TileCode code);

/// The tiles of a cell, from the bottom.
template <class Visit> void for_each_stacked(const LayerRecord& layer, TileCode code, Visit visit) {
    if ((code & stack_bit) != 0) {
        const std::vector<StackedTile>& stack = layer.stacks[code & number_bits];
        std::for_each(stack.begin(), stack.end(), visit);
    } else if (code != 0) {
        visit(StackedTile{.code = code, .rank = UINT32_MAX});
    }
}

} // namespace flipbook::detail
