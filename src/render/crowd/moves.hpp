#pragma once

#include "render/crowd/bounding_spheres.hpp"

namespace flipbook::detail {

/// All that decides whether a draw list holds a sprite, and where.
struct Placement {
    BoundingSphere sphere{};
    /// The x and y that it is sorted by.
    Vec2 sorted_at{};
    std::int32_t layer = 0;
    std::uint32_t index = 0;

    [[nodiscard]] Vec3 sorting_point() const { return {sorted_at.x, sorted_at.y, sphere.at[2]}; }
};

/// What may have changed in any sprite, with no list of which. Each covers those before it.
enum class Unlisted { nothing, sizes, positions, anything };

/// With more, making a draw list anew is quicker than mending it.
constexpr std::size_t most_listed_moves(std::size_t index_count) {
    return 256 + index_count / 32;
}

/// Changes of placement, in the order in which they happened, until there are too many.
class MoveLog {
public:
    struct Move {
        Placement before{};
        BoundingSphere after{};
    };

    void note(const Move& move, std::size_t index_count) {
        if (unlisted_ == Unlisted::anything || moves_.size() >= most_listed_moves(index_count)) {
            unlisted_ = Unlisted::anything;
            return;
        }
        try {
            moves_.push_back(move);
        } catch (const std::bad_alloc&) {
            unlisted_ = Unlisted::anything;
        }
    }
    void note(Unlisted what) { unlisted_ = std::max(unlisted_, what); }
    void clear() {
        moves_.clear();
        unlisted_ = Unlisted::nothing;
    }

    [[nodiscard]] std::span<const Move> listed() const { return moves_; }
    [[nodiscard]] Unlisted unlisted() const { return unlisted_; }

private:
    std::vector<Move> moves_;
    Unlisted unlisted_ = Unlisted::nothing;
};

} // namespace flipbook::detail
