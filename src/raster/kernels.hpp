#pragma once

#include "raster/block.hpp"
#include "raster/cell_grid.hpp"
#include "raster/masks.hpp"

namespace flipbook::detail {

/// Gives each posed sprite its rectangle of cells, or drops it. Those that are rotated, or small enough for a
/// mipmap, are only marked as turned. Returns whether any was.
bool place_upright(const CellGrid& grid, std::span<const FrameEntry> frames, Block& block);

/// A run of rows of a mask, shifted to line up with one 64-pixel strip of the screen.
struct StripMask {
    const Word* left;
    const Word* right;
    /// 0 to 63: a row is `left >> shift | right << (64 - shift)`.
    int shift;
    /// Up to `spare_rows` more may be handled, which does no harm: they are the mask's own, or blank.
    int rows;
};

struct StripHit {
    Word columns = 0;
    int first_row = 0;
    int end_row = 0;
};

/// Where the mask meets open pixels.
StripHit find_open(const StripMask& mask, const Word* open);
void close_pixels(const StripMask& mask, Word* open);

} // namespace flipbook::detail
