#pragma once

#include <flipbook/geometry.hpp>

namespace flipbook {

/// World units are the viewport's pixels: (0, 0) at the top left, y down.
FLIPBOOK_API Mat4 ortho(Size viewport);

/// A view of a world whose y points down. Screen points are the viewport's pixels, from its top left.
struct FLIPBOOK_API Camera {
    Size viewport{};
    /// The world point in the middle of the viewport.
    Vec2 center{};
    /// Pixels for each world unit.
    float zoom = 1;
    /// In radians; turns the camera clockwise, so the world turns the other way.
    float rotation = 0;

    [[nodiscard]] Mat4 matrix() const;
    [[nodiscard]] Vec2 to_world(Vec2 screen) const;
    [[nodiscard]] Vec2 to_screen(Vec2 world) const;
};

} // namespace flipbook
