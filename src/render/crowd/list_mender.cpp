#include "render/crowd/list_mender.hpp"
#include <hwy/cache_control.h>

namespace flipbook::detail {

Rank ListMender::listed_rank(const Task& task, std::uint32_t index) const {
    return has_departed_.contains(index) ? *std::partition_point(departed_.begin(), departed_.end() - 1,
                                                                 [&](const Rank& rank) { return rank.index < index; })
                                         : Rank::of(task.order, index, task.store);
}

// Each step of a binary search waits for memory twice. So many searches take their steps together.
HWY_FLATTEN void ListMender::find_places(const Task& task, std::vector<Rank>& ranks) {
    constexpr std::size_t together = 64;
    const std::size_t last_index = task.store.index_count() - 1;
    std::sort(ranks.begin(), ranks.end());
    places_.assign(ranks.size(), 0);
    for (std::size_t first = 0; first < ranks.size(); first += together) {
        const std::size_t end = std::min(first + together, ranks.size());
        for (auto choices = static_cast<std::uint32_t>(task.list.size() + 1); choices > 1; choices -= choices / 2) {
            const std::uint32_t step = choices / 2;
            for (std::size_t i = first; i < end; ++i) {
                hwy::Prefetch(&task.list[places_[i] + step - 1]);
            }
            for (std::size_t i = first; i < end; ++i) {
                const std::size_t index = std::min<std::size_t>(task.list[places_[i] + step - 1], last_index);
                hwy::Prefetch(&task.store.position(index));
                if (task.order.by_layer) {
                    hwy::Prefetch(&task.store.layers()[index]);
                }
            }
            for (std::size_t i = first; i < end; ++i) {
                places_[i] +=
                    step * static_cast<std::uint32_t>(listed_rank(task, task.list[places_[i] + step - 1]) < ranks[i]);
            }
        }
    }
}

ListMender::Outcome ListMender::plan(const Task& task, Splice& splice) {
    const CrowdStore& store = task.store;
    departed_.clear();
    leaving_.clear();
    arriving_.clear();
    for (std::size_t i = 0; i < departures_.size(); ++i) {
        constexpr std::size_t ahead = 8;
        if (i + ahead < departures_.size() && departures_[i + ahead].index < store.index_count()) {
            store.prefetch_sphere(departures_[i + ahead].index);
        }
        const Placement& before = departures_[i];
        const std::uint32_t index = before.index;
        const bool was_listed = task.region != nullptr ? before.sphere.touches(*task.region) : index < task.list.size();
        const bool belongs =
            index < store.index_count() && (task.region == nullptr || store.sphere(index).touches(*task.region));
        if (was_listed) {
            departed_.push_back(Rank::of(task.order, index, before.layer, before.sorting_point()));
        }
        if (was_listed && belongs && departed_.back() == Rank::of(task.order, index, task.store)) {
            continue;
        }
        if (was_listed) {
            leaving_.push_back(departed_.back());
        }
        if (belongs) {
            arriving_.push_back(Rank::of(task.order, index, task.store));
        }
    }
    if (leaving_.empty() && arriving_.empty()) {
        return Outcome::unchanged;
    }
    std::sort(departed_.begin(), departed_.end(), [](const Rank& a, const Rank& b) { return a.index < b.index; });
    // So that a search of it always finds something.
    departed_.emplace_back();

    find_places(task, arriving_);
    arrivals_.resize(arriving_.size());
    for (std::size_t i = 0; i < arriving_.size(); ++i) {
        arrivals_[i] = {places_[i], arriving_[i].index};
    }
    find_places(task, leaving_);
    for (std::size_t i = 0; i < leaving_.size(); ++i) {
        // A search of the region may have missed one that only just touched it.
        if (places_[i] == task.list.size() || task.list[places_[i]] != leaving_[i].index) {
            return Outcome::starts_again;
        }
    }
    splice.plan(task.list.size(), places_, arrivals_);
    return Outcome::spliced;
}

} // namespace flipbook::detail
