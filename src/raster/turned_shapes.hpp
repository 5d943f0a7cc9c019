#pragma once

#include "raster/coverage.hpp"

namespace flipbook::detail {

/// The cells that may hold a pixel of a turned shape.
Bounds bounds_of_turned(const CellGrid& grid, const Shape& shape, Vec2 edge);

/// Works out the shapes that `place_upright` marked as turned, and drops those that miss the grid.
void place_turned(const CellGrid& grid, std::span<const FrameEntry> frames, Block& block);

} // namespace flipbook::detail
