#include "render/crowd/draw_list.hpp"
#include "render/crowd/kernels.hpp"

#include <hwy/cache_control.h>
#include <numeric>

namespace flipbook::detail {
namespace {

/// Of the view's size, on each side. The GPU pays for it in every frame, and the CPU whenever the view leaves it.
constexpr float view_margin = 1.0F / 16;
/// With more of the crowd than this near the view, the GPU is left to drop the rest.
constexpr double share_worth_culling = 0.6;

WorldRegion with_margin(WorldRegion region) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const float extra = (region.box.high[axis] - region.box.low[axis]) * view_margin;
        region.box.low[axis] -= extra;
        region.box.high[axis] += extra;
    }
    return region;
}

/// Whether the region holds the view, and not much more.
bool fits(const WorldRegion& region, const WorldRegion& view) {
    const auto& [low, high] = region.box;
    bool fitting = region.margin == view.margin;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        fitting = fitting && low[axis] <= view.box.low[axis] && high[axis] >= view.box.high[axis] &&
                  high[axis] - low[axis] <= (view.box.high[axis] - view.box.low[axis]) * (1 + 4 * view_margin);
    }
    return fitting;
}

/// `sphere_of` takes an index.
template <class SphereOf>
double share_touching(const CrowdStore& store, const WorldRegion& region, SphereOf sphere_of) {
    const std::size_t samples = std::min<std::size_t>(256, store.index_count());
    double touching = 0;
    for (std::size_t i = 0; i < samples; ++i) {
        touching += sphere_of(sample_index(i, samples, store.index_count())).touches(region) ? 1 : 0;
    }
    return touching / static_cast<double>(std::max<std::size_t>(samples, 1));
}

double share_touching(const CrowdStore& store, const WorldRegion& region) {
    return share_touching(store, region, [&](std::size_t index) { return store.sphere(index); });
}

/// Whether sending the changed entries costs less than a pass over the whole list.
bool is_better_sent_plainly(const Splice& splice) {
    constexpr std::size_t few_entries = 1024;
    constexpr std::size_t few_stretches = 8;
    std::size_t entries = 0;
    std::size_t stretches = 0;
    std::size_t end = SIZE_MAX;
    splice.for_each_change([&](TableRange changed) {
        entries += changed.count;
        stretches += std::exchange(end, changed.first + changed.count) != changed.first ? 1 : 0;
    });
    return splice.size() <= few_entries || (entries <= few_entries && stretches <= few_stretches);
}

} // namespace

bool DrawList::sees_most(const CrowdStore& store, const Sight& sight) {
    return share_touching(store, with_margin(sight.view)) >= share_worth_culling;
}

bool DrawList::suits(const Sight& sight) const {
    return share_ && sight.order == order_ && fits(region_, sight.view);
}

void DrawList::note_moves(const CrowdStore& store) {
    const MoveLog& moves = store.moves();
    const Unlisted least_that_matters = culls_ || is_on_gpu_   ? Unlisted::sizes
                                        : order_.by_position() ? Unlisted::positions
                                                               : Unlisted::anything;
    moves_since_sample_ += moves.unlisted() != Unlisted::nothing ? store.index_count() : moves.listed().size();
    // It stays unsound if anything below throws.
    bool stays_sound = std::exchange(is_sound_, false) && moves.unlisted() < least_that_matters;
    for (std::size_t i = 0; stays_sound && (is_on_gpu_ || is_needed()) && i < moves.listed().size(); ++i) {
        const auto& [before, after] = moves.listed()[i];
        if (!(culls_ || is_on_gpu_) || before.sphere.touches(region_) || after.touches(region_)) {
            mender_.note_departure(before);
            stays_sound = !is_on_gpu_ && mender_.departure_count() <= most_listed_moves(indices_.rows.size());
        }
    }
    is_sound_ = stays_sound;
}

void DrawList::aim(const CrowdStore& store, const Sight& sight) {
    // One that must be made anew may as well be centred on the view.
    const bool moves_region = !is_sound_ || !suits(sight);
    if (moves_region) {
        is_sound_ = is_sound_ && !culls_ && !is_on_gpu_ && sight.order == order_;
        region_ = with_margin(sight.view);
        order_ = sight.order;
    }
    if (moves_region || moves_since_sample_ > store.index_count() / 8) {
        share_ = share_touching(store, region_);
        moves_since_sample_ = 0;
        const bool culled = std::exchange(culls_, *share_ < share_worth_culling);
        is_sound_ = is_sound_ && culled == culls_;
    }
}

bool DrawList::is_long(const CrowdStore& store) const {
    constexpr double least_share = 1.0 / 8;
    // Once there, it stays until it is half as long, so that it does not go to and fro.
    const double share = share_.value_or(0) * (is_on_gpu_ ? 2 : 1);
    return share >= least_share && share * static_cast<double>(store.index_count()) >= long_list;
}

bool DrawList::is_better_left_out(const CrowdStore& store, Time now) {
    constexpr int draws_a_sample = 30;
    if (store.motions().empty() || is_needed()) {
        return false;
    }
    if (moved_share_lasts_-- <= 0) {
        moved_share_ = share_touching(store, region_, [&](std::size_t index) { return store.sphere(index, now); });
        moved_share_lasts_ = draws_a_sample;
    }
    // Once it is left out, it stays so until half as much is in view, so that it does not go to and fro.
    return moved_share_ * (is_on_gpu_ ? 1 : 2) >= share_worth_culling;
}

bool DrawList::sees_little(const CrowdStore& store) const {
    return !is_on_gpu_ && culls_ && indices_.rows.size() < store.index_count() / 16;
}

std::span<const std::uint32_t> DrawList::near_view(const RowSet& indices, CrowdStore& store) {
    // A search of the region costs about as much as testing so many more than it finds.
    constexpr double search_cost = 4096;
    near_view_.clear();
    const double in_view = share_.value_or(1) * static_cast<double>(store.index_count());
    if (static_cast<double>(indices.size()) > 2 * in_view + search_cost && store.unseen().empty()) {
        const std::span<const std::uint32_t> found = store.find(region_);
        std::copy_if(found.begin(), found.end(), std::back_inserter(near_view_),
                     [&](std::uint32_t index) { return indices.contains(index); });
    } else {
        indices.for_each([&](std::uint32_t index) {
            if (store.sphere(index).touches(store.unseen().contains(index) ? WorldRegion{} : region_)) {
                near_view_.push_back(index);
            }
        });
    }
    return near_view_;
}

bool DrawList::leave_to_gpu() {
    if (!std::exchange(is_on_gpu_, true)) {
        indices_ = {};
        mender_ = {};
        is_splice_unsent_ = is_sound_ = false;
    }
    mender_.forget_departures();
    return !std::exchange(is_sound_, true);
}

void DrawList::update(CrowdStore& store) {
    // It stays unsound if anything below throws.
    const bool was_sound = std::exchange(is_sound_, false);
    const bool starts_again = std::exchange(is_on_gpu_, false) || !was_sound;
    if (is_needed() && (starts_again || (mender_.departure_count() > 0 && !mend(store)))) {
        culls_ ? list_those_in_region(store) : list_all(store);
        mark_all_unsent();
        gains_when_sent_.reset();
    }
    mender_.forget_departures();
    is_sound_ = true;
}

void DrawList::mark_all_unsent() {
    indices_.unsent.clear();
    indices_.unsent.insert_range(0, indices_.rows.size());
    is_splice_unsent_ = false;
}

void DrawList::list_all(const CrowdStore& store) {
    const std::size_t count = store.index_count();
    indices_.rows.resize(count);
    sorter_.reserve(count, indices_.rows.data());
    const KeyColumns keys = sorter_.keys();
    SortRanges ranges;
    for (std::size_t index = 0; order_.by_position() && !store.sorts_by_positions() && index < count; ++index) {
        keys.depth_keys[index] = depth_key_along(order_.axis, store.sorting_point(index));
        ranges.depth_keys.include(keys.depth_keys[index]);
    }
    for_each_page(0, count, [&](std::size_t first, std::size_t rows) {
        if (order_.by_position() && store.sorts_by_positions()) {
            ranges.depth_keys.include(
                write_depth_keys(store.spheres_from(first), order_.axis, keys.depth_keys + first));
        }
        if (order_.by_layer) {
            std::copy_n(&store.layers()[first], rows, keys.layers + first);
            std::for_each_n(keys.layers + first, rows, [&](std::int16_t layer) { ranges.layers.include(layer); });
        }
    });
    if (ranges.need_sorting()) {
        sorter_.sort(count, ranges, indices_.rows.data());
    } else {
        std::iota(indices_.rows.begin(), indices_.rows.end(), 0U);
    }
}

void DrawList::list_those_in_region(CrowdStore& store) {
    constexpr std::size_t ahead = 32;
    const std::span<const std::uint32_t> found = store.find(region_);
    sorter_.reserve(order_.sorts() ? found.size() : 0);
    const KeyColumns keys = sorter_.keys();
    SortRanges ranges;
    for (std::size_t row = 0; order_.by_position() && row < found.size(); ++row) {
        hwy::Prefetch(&store.position(found[std::min(row + ahead, found.size() - 1)]));
        keys.depth_keys[row] = depth_key_along(order_.axis, store.sorting_point(found[row]));
        ranges.depth_keys.include(keys.depth_keys[row]);
    }
    for (std::size_t row = 0; order_.by_layer && row < found.size(); ++row) {
        keys.layers[row] = store.layers()[found[row]];
        ranges.layers.include(keys.layers[row]);
    }
    indices_.rows.assign(found.begin(), found.end());
    if (ranges.need_sorting()) {
        const std::uint32_t* rows = sorter_.sort(found.size(), ranges);
        std::transform(rows, rows + found.size(), indices_.rows.begin(), [&](std::uint32_t row) { return found[row]; });
    }
}

bool DrawList::mend(const CrowdStore& store) {
    if (is_splice_unsent_) {
        mark_all_unsent();
    }
    const ListMender::Outcome outcome =
        mender_.plan({store, indices_.rows, order_, culls_ ? &region_ : nullptr}, splice_);
    if (outcome == ListMender::Outcome::spliced) {
        splice_.apply_to(indices_.rows);
        gains_when_sent_.reset();
        is_splice_unsent_ = indices_.unsent.empty() && !is_better_sent_plainly(splice_);
        if (!is_splice_unsent_) {
            splice_.for_each_change(
                [&](TableRange changed) { indices_.unsent.insert_range(changed.first, changed.count); });
        }
    }
    return outcome != ListMender::Outcome::starts_again;
}

} // namespace flipbook::detail
