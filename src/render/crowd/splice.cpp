#include "render/crowd/splice.hpp"

#include <cstring>

namespace flipbook::detail {

void Splice::plan(std::size_t old_size, std::span<const std::uint32_t> leaving, std::span<const Arrival> arriving) {
    pieces_.clear();
    size_ = 0;
    std::uint32_t source = 0;
    const auto keep_until = [&](std::uint32_t end) {
        if (end > source) {
            pieces_.push_back({size_, source});
            size_ += end - source;
            source = end;
        }
    };
    const auto go_on_to = [&](std::uint32_t end) {
        for (; !leaving.empty() && leaving.front() < end; leaving = leaving.subspan(1), ++source) {
            keep_until(leaving.front());
        }
        keep_until(end);
    };
    for (const Arrival& arrival : arriving) {
        go_on_to(arrival.place);
        pieces_.push_back({size_++, SplicePiece::arrives | arrival.index});
    }
    go_on_to(static_cast<std::uint32_t>(old_size));
}

void Splice::apply_to(std::vector<std::uint32_t>& list) const {
    list.resize(std::max<std::size_t>(list.size(), size_));
    const auto shift = [&](std::size_t piece) {
        std::memmove(&list[pieces_[piece].start], &list[pieces_[piece].source], length_of(piece) * sizeof list[0]);
    };
    // In this order, nothing is written over a piece that has yet to move.
    for (std::size_t piece = 0; piece < pieces_.size(); ++piece) {
        if (const auto [start, source] = pieces_[piece]; start < source && source < SplicePiece::arrives) {
            shift(piece);
        }
    }
    for (std::size_t piece = pieces_.size(); piece-- > 0;) {
        if (pieces_[piece].start > pieces_[piece].source) {
            shift(piece);
        }
    }
    for (const auto [start, source] : pieces_) {
        if (source >= SplicePiece::arrives) {
            list[start] = source - SplicePiece::arrives;
        }
    }
    list.resize(size_);
}

} // namespace flipbook::detail
