#pragma once

#include "render/crowd/paged_array.hpp"
#include "render/view.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <flipbook/geometry.hpp>

namespace flipbook::detail {

/// A part of the world to look in.
struct Region {
    WorldBox box{};
    /// As `DrawJob::margin_reach`: sprites reach this many texels farther than their frames.
    float margin = 0;
};

/// Where a sprite is, and how far from there its frames can reach.
struct BoundingSphere {
    static constexpr float no_radius = std::numeric_limits<float>::quiet_NaN();

    Vec3 at{};
    /// In texels; `no_radius` if the sprite shows nothing.
    float radius = no_radius;
    /// The larger of its two, without a sign.
    float scale = 0;

    static float larger_of(Vec2 scale) { return std::max(std::abs(scale.x), std::abs(scale.y)); }

    [[nodiscard]] bool shows() const { return radius >= 0; }
    [[nodiscard]] bool touches(const Region& region) const {
        const float reach = (radius + region.margin) * scale;
        bool touching = true;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            touching =
                touching && region.box.low[axis] - at[axis] <= reach && at[axis] - region.box.high[axis] <= reach;
        }
        return touching;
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
    const float* radii = nullptr;

    [[nodiscard]] Vec3 at(std::size_t row) const {
        return {positions[row].x, positions[row].y, z != nullptr ? z[row] : 0};
    }
    [[nodiscard]] BoundingSphere operator[](std::size_t row) const {
        return {at(row), radii[row], BoundingSphere::larger_of(scales[row])};
    }
};

} // namespace flipbook::detail
