#include "render/atlas/page_layout.hpp"

#include "base/pixels.hpp"

#include <numeric>

namespace flipbook::detail {
namespace {

/// A larger first page, and the edge along which lies the strip for the new tiles.
struct Growth {
    Size page;
    bool along_bottom;

    /// Of two sizes with like areas, the squarer has room for more kinds of tile.
    [[nodiscard]] std::int64_t cost() const {
        const std::int64_t sides = page.width + page.height;
        return area(page) + sides * sides / 16;
    }
};

std::int64_t shelved_height(std::span<const Size> tallest_first, int width) {
    std::int64_t height = 0;
    int left = 0;
    for (const Size size : tallest_first) {
        if (size.width > left) {
            height += size.height;
            left = width;
        }
        left -= size.width;
    }
    return height;
}

/// About a quarter longer, so that growing is rare, by whole multiples of what is needed now.
int lengthened(int side, int needed, int largest) {
    return side + needed * std::clamp((side / 4 + needed / 2) / needed, 1, (largest - side) / needed);
}

/// The cheapest strip that holds all the sizes.
std::optional<Growth> best_growth(Size page, std::span<const Size> tallest_first, int largest) {
    std::optional<Growth> best;
    const auto offer = [&](int width, int height, bool along_bottom) {
        const int least = std::min(PageLayout::least_side, largest);
        const Growth growth{{std::max(width, least), std::max(height, least)}, along_bottom};
        best = !best || growth.cost() < best->cost() ? growth : best;
    };
    const auto try_width = [&](int width) {
        const std::int64_t height = shelved_height(tallest_first, width);
        if (height <= largest - page.height) {
            offer(std::max(page.width, width), lengthened(page.height, static_cast<int>(height), largest), true);
        }
        if (height <= largest && width <= largest - page.width) {
            offer(lengthened(page.width, width, largest), std::max(page.height, static_cast<int>(height)), false);
        }
    };
    const auto is_narrower = [](Size a, Size b) { return a.width < b.width; };
    const int widest = std::max_element(tallest_first.begin(), tallest_first.end(), is_narrower)->width;
    for (int width = widest; width < largest; width += std::max(width / 8, 1)) {
        try_width(width);
    }
    for (const int width : {page.width, largest - page.width, largest}) {
        try_width(std::max(width, widest));
    }
    return best;
}

} // namespace

void PageLayout::widen(int width, int height) {
    if (const int old = shape().size.width; width > old && height > 0) {
        parts_.push_back({ShelfPacker({old, 0, width - old, height}), {{width, height}, 1}});
    }
}

void PageLayout::heighten(int width, int height) {
    if (const int old = shape().size.height; height > old && width > 0) {
        parts_.push_back({ShelfPacker({0, old, width, height - old}), {{width, height}, 1}});
    }
}

bool PageLayout::grow_for(std::span<const Size> tallest_first, AtlasLimits limits) {
    const PageShape old = shape();
    const Size largest{limits.largest_side, limits.largest_side};
    if (old.size != largest) {
        const bool more_room_below = old.size.height <= old.size.width;
        const auto [page, along_bottom] =
            best_growth(old.size, tallest_first, limits.largest_side).value_or(Growth{largest, more_room_below});
        if (along_bottom) {
            widen(page.width, old.size.height);
            heighten(page.width, page.height);
        } else {
            heighten(old.size.width, page.height);
            widen(page.width, page.height);
        }
        return true;
    }
    const std::int64_t texels = std::accumulate(tallest_first.begin(), tallest_first.end(), std::int64_t{0},
                                                [](std::int64_t sum, Size size) { return sum + area(size); });
    const std::int64_t wanted = old.count + std::max<std::int64_t>({1, old.count / 4, texels / area(largest)});
    while (shape().count < std::min(wanted, static_cast<std::int64_t>(limits.most_pages))) {
        parts_.push_back({ShelfPacker(whole(largest)), {largest, shape().count + 1}});
    }
    return shape() != old;
}

std::optional<PageLayout::Placement> PageLayout::insert(Size wanted, std::size_t first, std::size_t end) {
    for (const ShelfPacker::Fit fit : {ShelfPacker::Fit::snug, ShelfPacker::Fit::loose}) {
        for (std::size_t part = first; part < end; ++part) {
            if (const std::optional<Rect> rect = parts_[part].packer.insert(wanted, fit)) {
                return Placement{part, *rect};
            }
        }
    }
    return std::nullopt;
}

std::optional<std::vector<PageLayout::Placement>> PageLayout::place(std::span<const Size> tallest_first,
                                                                    AtlasLimits limits) {
    const std::size_t old_parts = parts_.size();
    std::vector<Placement> placements(tallest_first.size());
    std::vector<Size> homeless;
    std::size_t first_untried = 0;
    do {
        homeless.clear();
        for (std::size_t i = 0; i < placements.size(); ++i) {
            if (is_empty(placements[i].rect)) {
                placements[i] = insert(tallest_first[i], first_untried, parts_.size()).value_or(Placement{});
            }
            if (is_empty(placements[i].rect)) {
                homeless.push_back(tallest_first[i]);
            }
        }
        if (homeless.empty()) {
            return placements;
        }
        first_untried = parts_.size();
    } while (grow_for(homeless, limits));
    for (const Placement& placement : placements) {
        if (!is_empty(placement.rect)) {
            remove(placement);
        }
    }
    keep_parts(old_parts);
    return std::nullopt;
}

void PageLayout::keep_parts(std::size_t count) {
    parts_.erase(parts_.begin() + static_cast<std::ptrdiff_t>(count), parts_.end());
}

} // namespace flipbook::detail
