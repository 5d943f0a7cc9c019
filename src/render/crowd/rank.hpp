#pragma once

#include "render/crowd/crowd_store.hpp"
#include "render/crowd/kernels.hpp"
#include "render/crowd/list_order.hpp"

namespace flipbook::detail {

/// Where a sprite belongs in a draw list. The lesser is drawn first.
struct Rank {
    std::uint64_t layer_and_depth = 0;
    std::uint32_t index = 0;

    static Rank of(const ListOrder& order, std::uint32_t index, int layer, DepthKey key) {
        const auto unsigned_layer = static_cast<std::uint64_t>(order.by_layer ? layer - INT16_MIN : 0);
        return {unsigned_layer << 32 | (static_cast<std::uint32_t>(key) ^ 1U << 31), index};
    }
    static Rank of(const ListOrder& order, std::uint32_t index, int layer, const Vec3& point) {
        return of(order, index, layer, order.by_position() ? depth_key_along(order.axis, point) : 0);
    }
    /// The one that it has now.
    static Rank of(const ListOrder& order, std::uint32_t index, const CrowdStore& store) {
        return of(order, index, order.by_layer ? store.layers()[index] : 0,
                  order.by_position() ? store.sorting_point(index) : Vec3{});
    }

    bool operator==(const Rank&) const = default;
    /// It has no branch, which a search would mispredict.
    bool operator<(const Rank& other) const {
        return layer_and_depth < other.layer_and_depth + (index < other.index ? 1 : 0);
    }
};

} // namespace flipbook::detail
