#pragma once

#include <flipbook/geometry.hpp>

#include <array>

namespace flipbook::detail {

/// What the host's GL state says about where the pixels go.
struct Target {
    Size viewport{};
    /// The part of the viewport inside the scissor, from its top left.
    Rect clip{};
    bool multisampled = false;
    bool depth_tested = false;
    bool srgb = false;
};

/// The host's matrix, taken apart so that sprites can be placed in pixels where that is safe.
struct View {
    /// No perspective and one depth everywhere: instances are then in the viewport's pixels, y down.
    /// Otherwise they stay in world units.
    bool flat = false;
    /// Flat, and not rotated or sheared.
    bool upright = false;
    /// If flat: pixel = world.x × x_axis + world.y × y_axis + fraction + whole. The whole part is
    /// added last, so that moving the camera by whole pixels changes no rounding.
    Vec2 x_axis{};
    Vec2 y_axis{};
    Vec2 fraction{};
    Vec2 whole{};
    /// From the instances' units to clip space.
    Mat4 to_clip{};
    /// Nothing outside this box of the world can be seen.
    Vec2 world_min{};
    Vec2 world_max{};
};

View view_of(const Mat4& matrix, const Target& target, bool snap);

} // namespace flipbook::detail
