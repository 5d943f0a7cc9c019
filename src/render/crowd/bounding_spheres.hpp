#pragma once

#include "render/crowd/paged_array.hpp"
#include "render/view.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <flipbook/geometry.hpp>

namespace flipbook::detail {

/// A part of the world to look in.
struct WorldRegion {
    WorldBox box{};
    /// As `DrawJob::margin_reach`: sprites reach this many texels farther than their frames.
    float margin = 0;
};

/// On the axis where that is the greatest. It is negative inside.
inline float distance_outside(const WorldBox& box, const Vec3& point) {
    const auto along = [&](std::size_t axis) {
        return std::max(box.low[axis] - point[axis], point[axis] - box.high[axis]);
    };
    return std::max(std::max(along(0), along(1)), along(2));
}

/// Where a sprite is, and how far from there its frames can reach.
struct BoundingSphere {
    static constexpr float no_reach = std::numeric_limits<float>::quiet_NaN();

    Vec3 at{};
    /// `no_reach` if the sprite shows nothing.
    float reach = no_reach;
    /// The larger of its two, without a sign. It takes a margin from texels to the world.
    float scale = 0;

    static float larger_of(Vec2 scale) { return std::max(std::abs(scale.x), std::abs(scale.y)); }

    [[nodiscard]] bool touches(const WorldRegion& region) const {
        return distance_outside(region.box, at) <= reach + region.margin * scale;
    }
};

/// The spheres of one page of a crowd, whose rows count from 0.
struct SpherePage {
    /// The index of row 0.
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    const Vec2* positions = nullptr;
    /// Null while they are all 0.
    const float* z = nullptr;
    const Vec2* scales = nullptr;
    const float* reaches = nullptr;

    [[nodiscard]] Vec3 at(std::size_t row) const {
        return {positions[row].x, positions[row].y, z != nullptr ? z[row] : 0};
    }
    [[nodiscard]] BoundingSphere operator[](std::size_t row) const {
        return {at(row), reaches[row], BoundingSphere::larger_of(scales[row])};
    }
};

} // namespace flipbook::detail
