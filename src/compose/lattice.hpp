#pragma once

#include "base/affine.hpp"
#include "compose/placer.hpp"

#include <flipbook/camera.hpp>

namespace flipbook::detail {

/// Cells from `first` up to, but not including, `end`. They are whole numbers that may be past any int.
struct CellRange {
    double first = 0;
    double end = 0;
};

/// With few bits in its fraction, the origin adds to a cell's corner exactly, and neighbours share their edge.
/// `across` is the step from cell to cell.
Vec2 with_few_bits(Vec2 origin, Vec2 across);

/// Whether whole pixels at that scale add up with no rounding, as at 1, 1.5 or a sixteenth.
bool is_round_scale(double scale);
/// At any other scale, two neighbours would round the edge that they share differently. This moves and stretches an
/// unturned sprite a little, so that each edge is a float that depends only on where it should be. It takes two
/// opposite corners in the world, the size of a texel there, and how far the pivot is from the one to the other.
void fit_edges(Sprite& sprite, Point corner, Point opposite, Point texel, Point pivot = {0.5, 0.5});

/// Equal cells that start at a sprite's position, and are scaled and turned with it.
class Lattice {
public:
    Lattice(const Sprite& like, Size cell);

    /// The cells that the camera may see, along x and y; none if a number is not finite. `to_world` is that of
    /// the group that they are in.
    [[nodiscard]] std::array<CellRange, 2> seen_by(const Camera& camera, const Affine& to_world) const;
    /// Whether its pieces need `joints`, which takes their edges in cells.
    [[nodiscard]] bool is_rotated() const { return joints_.is_needed(); }
    [[nodiscard]] std::array<float, 4> joints(double left, double top, double right, double bottom) const {
        return joints_(left * cell_.width, top * cell_.height, right * cell_.width, bottom * cell_.height);
    }
    /// Whether its pieces need `fit`, which takes their edges in cells.
    [[nodiscard]] bool needs_fitting() const { return needs_fitting_; }
    void fit(Sprite& piece, double left, double top, double right, double bottom, Point pivot = {0.5, 0.5}) const;
    [[nodiscard]] Vec2 corner(double x, double y) const {
        return {origin_.x + across_.x * x + down_.x * y, origin_.y + across_.y * x + down_.y * y};
    }

private:
    Size cell_;
    Vec2 across_;
    Vec2 down_;
    Vec2 origin_;
    JointPlacer joints_;
    bool needs_fitting_;
};

} // namespace flipbook::detail
