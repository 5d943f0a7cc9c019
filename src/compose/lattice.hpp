#pragma once

#include "compose/placer.hpp"

#include <flipbook/camera.hpp>

namespace flipbook::detail {

/// Cells from `first` up to, but not including, `end`. They are whole numbers that may be past any int.
struct CellRange {
    double first = 0;
    double end = 0;
};

/// Equal cells that start at a sprite's position, and are scaled and turned with it.
class Lattice {
public:
    Lattice(const Sprite& like, Size cell);

    /// The cells that the camera may see, along x and y; none if a number is not finite.
    [[nodiscard]] std::array<CellRange, 2> seen_by(const Camera& camera) const;
    [[nodiscard]] Vec2 corner(double x, double y) const {
        return {origin_.x + across_.x * x + down_.x * y, origin_.y + across_.y * x + down_.y * y};
    }

private:
    Vec2 origin_;
    Vec2 across_;
    Vec2 down_;
};

} // namespace flipbook::detail
