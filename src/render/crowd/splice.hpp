#pragma once

#include "render/crowd/records.hpp"
#include "render/row_set.hpp"

namespace flipbook::detail {

/// How a draw list becomes the next one, in a size that follows the changes and not the list. The CPU and the GPU each
/// apply it to their own copy.
class Splice {
public:
    /// A sprite that goes in before the old entry at `place`.
    struct Arrival {
        std::uint32_t place = 0;
        std::uint32_t index = 0;
    };

    /// Both are in the order of their places in the old list.
    void plan(std::size_t old_size, std::span<const std::uint32_t> leaving, std::span<const Arrival> arriving);
    /// It moves only the entries whose place changes.
    void apply_to(std::vector<std::uint32_t>& list) const;

    [[nodiscard]] std::span<const SplicePiece> pieces() const { return pieces_; }
    /// Of the new list.
    [[nodiscard]] std::size_t size() const { return size_; }
    /// Visits the stretches of the new list that may differ from the old.
    template <class Visit> void for_each_change(Visit visit) const {
        for (std::size_t piece = 0; piece < pieces_.size(); ++piece) {
            if (pieces_[piece].source != pieces_[piece].start) {
                visit(range_of(pieces_[piece].start, length_of(piece)));
            }
        }
    }

private:
    [[nodiscard]] std::size_t length_of(std::size_t piece) const {
        return (piece + 1 < pieces_.size() ? pieces_[piece + 1].start : size_) - pieces_[piece].start;
    }

    std::vector<SplicePiece> pieces_;
    std::uint32_t size_ = 0;
};

} // namespace flipbook::detail
