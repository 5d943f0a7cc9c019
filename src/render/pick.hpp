#pragma once

#include "render/columns.hpp"
#include "render/sorter.hpp"

namespace flipbook::detail {

/// Finds the topmost sprite that is at least half opaque at a point. Offer them from the last to the first.
class Picker {
public:
    Picker(const SheetStore& sheets, Vec2 point, Time now, const PickOptions& options)
        : sheets_(sheets), point_(point), now_(now), options_(options) {}

    void offer(std::size_t index, const Sprite& sprite, const SpriteExtras& extras);
    [[nodiscard]] std::optional<std::size_t> topmost() const { return topmost_; }

private:
    const SheetStore& sheets_;
    Vec2 point_;
    Time now_;
    PickOptions options_;
    std::optional<std::size_t> topmost_;
    std::pair<std::int16_t, DepthKey> topmost_depth_;
};

} // namespace flipbook::detail
