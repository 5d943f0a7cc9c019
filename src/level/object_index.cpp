#include "level/object_index.hpp"

#include <map>

namespace flipbook::detail {

ObjectIndex::ObjectIndex(std::vector<Extent> boxes) : boxes_(std::move(boxes)) {
    std::map<double, std::vector<Entry>> by_side;
    for (std::size_t i = 0; i < boxes_.size(); ++i) {
        const Point size = boxes_[i].high - boxes_[i].low;
        const double side = std::ldexp(2.0, std::ilogb(std::max({size.x, size.y, 1e-9})));
        by_side[side].emplace_back(std::floor(boxes_[i].low.y / side), boxes_[i].low.x, i);
    }
    for (auto& [side, entries] : by_side) {
        std::sort(entries.begin(), entries.end());
        tiers_.push_back({side, std::move(entries)});
    }
}

std::vector<std::size_t> ObjectIndex::touching(const Extent& area) const {
    std::vector<std::size_t> found;
    for (const Tier& tier : tiers_) {
        const double left = area.low.x - tier.side;
        const auto end = tier.entries.end();
        auto next = std::lower_bound(tier.entries.begin(), end, Entry{std::floor(area.low.y / tier.side) - 1, left, 0});
        while (next != end && std::get<0>(*next) <= area.high.y / tier.side) {
            const auto [row, x, index] = *next;
            if (x < left) {
                next = std::lower_bound(next, end, Entry{row, left, 0});
            } else if (x > area.high.x) {
                next = std::upper_bound(next, end, Entry{row, HUGE_VAL, 0});
            } else {
                if (!boxes_[index].within(area).is_empty()) {
                    found.push_back(index);
                }
                ++next;
            }
        }
    }
    std::sort(found.begin(), found.end());
    return found;
}

} // namespace flipbook::detail
