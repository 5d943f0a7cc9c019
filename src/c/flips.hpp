#pragma once

#include "c/values.hpp"

// For a `MapTile` or a `LevelTile`.
namespace flipbook::c {

template <class Tile> Tile with_flips(Tile tile, std::int32_t flips) {
    choice(flips, FLIPBOOK_FLIP_X | FLIPBOOK_FLIP_Y | FLIPBOOK_FLIP_DIAGONAL, "flips");
    tile.flip_x = (flips & FLIPBOOK_FLIP_X) != 0;
    tile.flip_y = (flips & FLIPBOOK_FLIP_Y) != 0;
    tile.flip_diagonal = (flips & FLIPBOOK_FLIP_DIAGONAL) != 0;
    return tile;
}

template <class Tile> std::int32_t flips_of(const Tile& tile) {
    return (tile.flip_x ? FLIPBOOK_FLIP_X : 0) | (tile.flip_y ? FLIPBOOK_FLIP_Y : 0) |
           (tile.flip_diagonal ? FLIPBOOK_FLIP_DIAGONAL : 0);
}

} // namespace flipbook::c
