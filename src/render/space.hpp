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

/// The sprites' planes in clip space. One whose `normal` has the product d with its points is there `at_origin` plus d
/// times `a_unit`. All is 0 if each plane has one depth.
struct DepthPlanes {
    Vec3 normal{};
    std::array<float, 4> at_origin{};
    std::array<float, 4> a_unit{};
};

DepthPlanes depth_planes_of(const Mat4& matrix, const Space& space);

Space space_of(const Mat4& matrix, const Target& target, const DrawOptions& options);

} // namespace flipbook::detail
