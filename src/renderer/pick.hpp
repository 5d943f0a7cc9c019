#pragma once

#include "batch/sheet_store.hpp"
#include "batch/sorter.hpp"

namespace flipbook::detail {

/// Finds the topmost sprite that is at least half opaque at a point. Offer them from the last to the first.
class Picker {
public:
    Picker(const SheetStore& sheets, Vec2 point, Time now, Sort sort)
        : sheets_(sheets), point_(point), now_(now), sort_(sort) {}

    void offer(std::size_t index, const Sprite& sprite);
    [[nodiscard]] std::optional<std::size_t> topmost() const { return topmost_; }

private:
    const SheetStore& sheets_;
    Vec2 point_;
    Time now_;
    Sort sort_;
    std::optional<std::size_t> topmost_;
    std::pair<std::int16_t, DepthKey> topmost_depth_;
};

} // namespace flipbook::detail
