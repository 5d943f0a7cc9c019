#pragma once

#include "batch/world_box.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <flipbook/geometry.hpp>
#include <span>

namespace flipbook::detail {

/// Where a sprite is, and how far from there its frames can reach. The reach is NaN if it shows nothing.
struct Spot {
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

/// The spot at each index of a crowd.
struct Spots {
    std::span<const Vec2> positions;
    /// Empty while they are all 0.
    std::span<const float> z;
    std::span<const float> reaches;

    [[nodiscard]] std::size_t size() const { return positions.size(); }
    [[nodiscard]] Vec3 at(std::size_t index) const {
        return {positions[index].x, positions[index].y, z.empty() ? 0 : z[index]};
    }
    [[nodiscard]] Spot operator[](std::size_t index) const { return {at(index), reaches[index]}; }

    /// Visits up to `most` spots from all over the crowd, in no step that a pattern in it could share.
    template <class Visit> void sample(std::size_t most, Visit visit) const {
        constexpr std::uint32_t golden_ratio = 0x9E3779B9;
        for (std::uint32_t i = 0; i < std::min(most, size()); ++i) {
            const std::uint32_t fraction = i * golden_ratio;
            visit((*this)[size() <= most ? i : static_cast<std::size_t>(std::uint64_t{fraction} * size() >> 32)]);
        }
    }
};

} // namespace flipbook::detail
