#pragma once

#include "base/affine.hpp"

#include <flipbook/level_parts.hpp>

namespace flipbook::detail {

/// No cell lies farther from the origin, so that sums of a few fit an int.
constexpr int farthest_cell = 1 << 28;

/// Where cells lie, in the editor's pixels.
struct Tiling {
    LevelOrientation orientation = LevelOrientation::orthogonal;
    /// The box round one cell. For the last two orientations its sides are even.
    Size cell{1, 1};
    /// Isometric: the x of the top corner of cell (0, 0).
    double origin_x = 0;
    /// Of a hexagon's two edges that run along the axis that is not staggered.
    int side_length = 0;
    bool staggers_columns = false;
    bool staggers_even = false;
    /// Orthogonal: the order in which tiles are drawn.
    bool draws_leftward = false;
    bool draws_upward = false;

    /// The bottom left of the cell's box, on which its tile stands.
    [[nodiscard]] Point anchor(LevelCell at) const;
    [[nodiscard]] Point center(LevelCell at) const { return anchor(at) + Point(cell.width, -cell.height) * 0.5; }
    /// The y by which its tile sorts among characters.
    [[nodiscard]] double feet(LevelCell at) const {
        return (orientation == LevelOrientation::orthogonal ? anchor(at) : center(at)).y;
    }
    [[nodiscard]] LevelCell cell_at(Point point) const;
    /// At least those whose anchors lie inside. In an orthogonal tiling, just those.
    [[nodiscard]] Rect cells_anchored_in(const Extent& area) const;
    [[nodiscard]] Extent extent_of(Rect cells) const;
    /// A greater one is drawn later.
    [[nodiscard]] std::int64_t draw_rank(LevelCell at) const;
    /// From the coordinates in which Tiled stores objects.
    [[nodiscard]] Affine from_objects() const;

private:
    [[nodiscard]] bool is_shifted(LevelCell at) const {
        return ((staggers_columns ? at.x : at.y) % 2 == 0) == staggers_even;
    }
    /// From a cell of a staggered tiling to the next, along x and along y.
    [[nodiscard]] Point stagger_step() const;
};

} // namespace flipbook::detail
