#pragma once

#include "base/affine.hpp"

#include <tuple>
#include <vector>

namespace flipbook::detail {

/// Finds the boxes that touch an area, without looking at those far from it.
class ObjectIndex {
public:
    ObjectIndex() = default;
    explicit ObjectIndex(std::vector<Extent> boxes);

    /// Their indices, in order.
    [[nodiscard]] std::vector<std::size_t> touching(const Extent& area) const;

private:
    /// The row that a box's top is in, its left edge, and its index.
    using Entry = std::tuple<double, double, std::size_t>;
    /// Boxes of about one size, so that a huge one does not widen the search for all.
    struct Tier {
        /// None is wider or taller. It is also the height of a row.
        double side = 0;
        std::vector<Entry> entries{};
    };

    std::vector<Extent> boxes_;
    std::vector<Tier> tiers_;
};

} // namespace flipbook::detail
