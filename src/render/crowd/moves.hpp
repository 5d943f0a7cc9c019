#pragma once

#include "render/crowd/bounding_spheres.hpp"

namespace flipbook::detail {

/// All that decides whether a draw list holds a sprite, and where.
struct Placement {
    BoundingSphere sphere{};
    /// The y that it is sorted by.
    float sorting_y = 0;
    std::int32_t layer = 0;
    std::uint32_t index = 0;

    [[nodiscard]] Vec3 sorting_point() const { return {sphere.at[0], sorting_y, sphere.at[2]}; }
};

/// What has happened to a crowd's placements since some moment.
class Moves {
public:
    /// What may have changed in any sprite, with no departure to show for it.
    enum Unlisted : unsigned { positions = 1, sizes = 2, layers = 4, anything = positions | sizes | layers };

    /// With more, making a list anew is quicker than mending it.
    static std::size_t most_departures(std::size_t index_count) { return 256 + index_count / 32; }

    /// Only a sprite's first departure counts.
    void note(const Placement& before, std::size_t index_count) {
        if (unlisted_ == anything || departures_.size() >= most_departures(index_count)) {
            unlisted_ = anything;
            return;
        }
        try {
            if (indices_.insert(before.index)) {
                departures_.push_back(before);
            }
        } catch (const std::bad_alloc&) {
            unlisted_ = anything;
        }
    }
    void note(Unlisted what) { unlisted_ |= what; }
    void note(const Moves& later, std::size_t index_count) {
        unlisted_ |= later.unlisted_;
        for (std::size_t i = 0; unlisted_ != anything && i < later.departures_.size(); ++i) {
            note(later.departures_[i], index_count);
        }
    }
    void clear() {
        indices_.clear();
        departures_.clear();
        unlisted_ = 0;
    }

    /// Where each sprite that has moved was at that moment.
    [[nodiscard]] std::span<const Placement> departures() const { return departures_; }
    [[nodiscard]] const RowSet& departed() const { return indices_; }
    [[nodiscard]] bool has_unlisted(Unlisted any_of = anything) const { return (unlisted_ & any_of) != 0; }
    [[nodiscard]] bool empty() const { return unlisted_ == 0 && departures_.empty(); }

private:
    RowSet indices_;
    std::vector<Placement> departures_;
    unsigned unlisted_ = 0;
};

} // namespace flipbook::detail
