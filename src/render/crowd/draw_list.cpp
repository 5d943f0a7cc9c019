#include "render/crowd/draw_list.hpp"
#include "render/crowd/kernels.hpp"

#include <hwy/cache_control.h>
#include <numeric>
#include <tuple>

namespace flipbook::detail {
namespace {

/// Of the view's size, on each side. The GPU pays for it in every frame, and the CPU whenever the view leaves it.
constexpr float view_margin = 1.0F / 16;
/// With more of the crowd than this near the view, the GPU is left to drop the rest.
constexpr double share_worth_culling = 0.6;

WorldBox with_margin(WorldBox bounds) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const float extra = (bounds.high[axis] - bounds.low[axis]) * view_margin;
        bounds.low[axis] -= extra;
        bounds.high[axis] += extra;
    }
    return bounds;
}

/// Whether the region holds the view, and not much more.
bool suits(const WorldBox& region, const WorldBox& view) {
    bool suiting = true;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        suiting = suiting && region.low[axis] <= view.low[axis] && region.high[axis] >= view.high[axis] &&
                  region.high[axis] - region.low[axis] <= (view.high[axis] - view.low[axis]) * (1 + 4 * view_margin);
    }
    return suiting;
}

bool is_worth_culling(const BoundingSpheres& spheres, const WorldBox& region) {
    constexpr std::size_t samples = 256;
    double balance = 0;
    spheres.sample(samples, [&](const BoundingSphere& sphere) {
        balance += share_worth_culling - (sphere.touches(region) ? 1 : 0);
    });
    return balance > 0;
}

} // namespace

void DrawList::update(CrowdStore& store, const WorldBox& view, const ListOrder& order) {
    const CrowdStore::Moves& moves = store.moves();
    // It stays unsound if anything below throws.
    bool starts_again = !std::exchange(is_sound_, false) || moves.cleared || order != order_;
    order_ = order;
    moves_since_region_ += moves.count;
    if (starts_again || moves.all || moves_since_region_ > store.index_count() / 8 || !suits(region_, view)) {
        region_ = with_margin(view);
        moves_since_region_ = 0;
        const bool culled = std::exchange(culls_, is_worth_culling(store.spheres(), region_));
        starts_again = starts_again || culled || culls_ || (moves.all && order.by_position());
    }
    if (is_needed() && (starts_again || (!moves.some.empty() && !merge_moves(store)))) {
        culls_ ? list_those_in_region(store) : list_all(store);
        indices_.unsent.clear();
        indices_.unsent.insert_range(0, indices_.rows.size());
    }
    store.forget_moves();
    is_sound_ = true;
}

void DrawList::list_all(const CrowdStore& store) {
    const std::size_t count = store.index_count();
    indices_.rows.resize(count);
    sorter_.reserve(count);
    const KeyColumns keys = sorter_.keys();
    SortRanges ranges;
    for (std::size_t index = 0; order_.by_position() && store.has_sort_y() && index < count; ++index) {
        keys.depth_keys[index] = depth_key(dot(order_.axis, store.sorting_point(index)));
        ranges.depth_keys.include(keys.depth_keys[index]);
    }
    if (order_.by_position() && !store.has_sort_y()) {
        ranges.depth_keys = write_depth_keys(store.spheres(), order_.axis, keys.depth_keys);
    }
    for (std::size_t index = 0; order_.by_layer && index < count; ++index) {
        keys.layers[index] = store.layer(index);
        ranges.layers.include(keys.layers[index]);
    }
    if (ranges.need_sorting()) {
        sorter_.sort(count, ranges, indices_.rows.data());
    } else {
        std::iota(indices_.rows.begin(), indices_.rows.end(), 0U);
    }
}

void DrawList::list_those_in_region(CrowdStore& store) {
    constexpr std::size_t ahead = 32;
    const std::span<const std::uint32_t> found = store.find(region_);
    const BoundingSpheres spheres = store.spheres();
    sorter_.reserve(order_.sorts() ? found.size() : 0);
    const KeyColumns keys = sorter_.keys();
    SortRanges ranges;
    for (std::size_t row = 0; order_.by_position() && row < found.size(); ++row) {
        hwy::Prefetch(&spheres.positions[found[std::min(row + ahead, found.size() - 1)]]);
        keys.depth_keys[row] = depth_key(dot(order_.axis, store.sorting_point(found[row])));
        ranges.depth_keys.include(keys.depth_keys[row]);
    }
    for (std::size_t row = 0; order_.by_layer && row < found.size(); ++row) {
        keys.layers[row] = store.layer(found[row]);
        ranges.layers.include(keys.layers[row]);
    }
    indices_.rows.assign(found.begin(), found.end());
    if (ranges.need_sorting()) {
        const std::uint32_t* rows = sorter_.sort(found.size(), ranges);
        std::transform(rows, rows + found.size(), indices_.rows.begin(), [&](std::uint32_t row) { return found[row]; });
    }
}

bool DrawList::merge_moves(const CrowdStore& store) {
    const RowSet& moved = store.moves().some;
    const BoundingSpheres spheres = store.spheres();
    std::vector<std::uint32_t>& listed = indices_.rows;
    const std::size_t most_arriving = 64 + listed.size() / 64;
    arriving_.clear();
    bool stays_the_same = !order_.sorts();
    moved.for_each([&](std::uint32_t index) {
        const bool belongs = !culls_ || spheres[index].touches(region_);
        if (belongs && arriving_.size() <= most_arriving) {
            arriving_.push_back(index);
        }
        stays_the_same = stays_the_same && belongs == std::binary_search(listed.begin(), listed.end(), index);
    });
    if (stays_the_same) {
        return true;
    }
    if (arriving_.size() > most_arriving) {
        return false;
    }
    const auto rank = [&](std::uint32_t index) {
        return std::tuple(order_.by_layer ? store.layer(index) : 0,
                          order_.by_position() ? depth_key(dot(order_.axis, store.sorting_point(index))) : 0, index);
    };
    const auto is_behind = [&](std::uint32_t a, std::uint32_t b) { return rank(a) < rank(b); };
    std::sort(arriving_.begin(), arriving_.end(), is_behind);

    merged_.resize(listed.size() + arriving_.size());
    const auto has_moved = [&](std::uint32_t index) { return moved.contains(index); };
    merged_.erase(std::remove_copy_if(listed.begin(), listed.end(), merged_.begin(), has_moved) + std::ssize(arriving_),
                  merged_.end());
    auto placed = merged_.end();
    auto staying_end = placed - std::ssize(arriving_);
    // From the back, so that each index that stays is shifted once.
    for (auto index = arriving_.rbegin(); index != arriving_.rend(); ++index) {
        const auto place = std::lower_bound(merged_.begin(), staying_end, *index, is_behind);
        placed = std::move_backward(place, staying_end, placed);
        *--placed = *index;
        staying_end = place;
    }

    constexpr std::size_t compared_at_once = 64;
    for (std::size_t first = 0; first < merged_.size(); first += compared_at_once) {
        const std::size_t count = std::min(compared_at_once, merged_.size() - first);
        if (first + count > listed.size() ||
            std::memcmp(&merged_[first], &listed[first], count * sizeof listed[0]) != 0) {
            indices_.unsent.insert_range(first, count);
        }
    }
    listed.swap(merged_);
    return true;
}

} // namespace flipbook::detail
