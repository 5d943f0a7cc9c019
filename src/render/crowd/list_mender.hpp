#pragma once

#include "render/crowd/rank.hpp"
#include "render/crowd/splice.hpp"

namespace flipbook::detail {

/// Works out how a draw list must change after some of its sprites have moved, without reading the rest of it.
class ListMender {
public:
    struct Task {
        const CrowdStore& store;
        std::span<const std::uint32_t> list;
        ListOrder order;
        /// Null if the list holds every index.
        const WorldRegion* region;
    };
    enum class Outcome { unchanged, spliced, starts_again };

    /// Only a sprite's first departure counts.
    void note_departure(const Placement& before) {
        if (!has_departed_.contains(before.index)) {
            departures_.push_back(before);
            has_departed_.insert(before.index);
        }
    }
    [[nodiscard]] std::size_t departure_count() const { return departures_.size(); }
    Outcome plan(const Task& task, Splice& splice);
    /// Once the list is up to date.
    void forget_departures() {
        departures_.clear();
        has_departed_.clear();
    }

private:
    /// The rank that put the sprite where it is in the list.
    [[nodiscard]] Rank listed_rank(const Task& task, std::uint32_t index) const;
    /// Sorts the ranks, and finds the first entry that is not before each.
    void find_places(const Task& task, std::vector<Rank>& ranks);

    /// Where each sprite that has moved was when the list was last right.
    std::vector<Placement> departures_;
    RowSet has_departed_;
    /// The old ranks of the listed sprites that have departed, in the order of their indices.
    std::vector<Rank> departed_;
    std::vector<Rank> leaving_;
    std::vector<Rank> arriving_;
    std::vector<std::uint32_t> places_;
    std::vector<Splice::Arrival> arrivals_;
};

} // namespace flipbook::detail
