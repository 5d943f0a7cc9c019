#pragma once

#include "render/view.hpp"

namespace flipbook::detail {

/// What a draw needs of the host's matrix once its sprites leave the plane z = 0.
struct Space {
    struct Plane {
        Vec3 normal{};
        float offset = 0;
    };

    /// Where a sprite's own x and y point in the world.
    std::array<Vec3, 2> sprite_axes{{{1, 0, 0}, {0, 1, 0}}};
    Vec3 toward_camera{};
    /// The four sides of the view, and the plane through the eye. dot(normal, point) + offset is how far outside
    /// one a point is.
    std::array<Plane, 5> planes{};
    WorldBox bounds{};
    /// Whether z and facing move nothing on the screen, so that a flat view can still snap.
    bool only_changes_depth = false;
};

Space space_of(const Mat4& matrix, const Target& target, const DrawOptions& options);

} // namespace flipbook::detail
