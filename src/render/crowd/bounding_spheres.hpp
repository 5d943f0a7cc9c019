#pragma once

#include "base/memory.hpp"
#include "render/view.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <flipbook/geometry.hpp>
#include <span>

namespace flipbook::detail {

/// Where a sprite is, and how far from there its frames can reach. The reach is NaN if it shows nothing.
struct BoundingSphere {
    Vec3 at{};
    float reach = std::numeric_limits<float>::quiet_NaN();

    [[nodiscard]] bool is_placed() const {
        return std::isfinite(at[0]) && std::isfinite(at[1]) && std::isfinite(at[2]);
    }
    [[nodiscard]] bool shows() const { return reach >= 0 && is_placed(); }
    [[nodiscard]] bool touches(const WorldBox& bounds) const {
        bool touching = true;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            touching = touching && bounds.low[axis] - at[axis] <= reach && at[axis] - bounds.high[axis] <= reach;
        }
        return touching;
    }
};

/// The sphere at each index of a crowd.
struct BoundingSpheres {
    std::span<const Vec2> positions;
    /// Empty while they are all 0.
    std::span<const float> z;
    std::span<const float> reaches;

    [[nodiscard]] std::size_t size() const { return positions.size(); }
    [[nodiscard]] Vec3 at(std::size_t index) const {
        return {positions[index].x, positions[index].y, z.empty() ? 0 : z[index]};
    }
    [[nodiscard]] BoundingSphere operator[](std::size_t index) const { return {at(index), reaches[index]}; }

    /// Visits up to `most` spheres from all over the crowd.
    template <class Visit> void sample(std::size_t most, Visit visit) const {
        for (std::size_t i = 0; i < std::min(most, size()); ++i) {
            visit((*this)[sample_index(i, most, size())]);
        }
    }
};

} // namespace flipbook::detail
