#pragma once

#include "batch/scratch.hpp"

#include <flipbook/draw_options.hpp>
#include <flipbook/sprite.hpp>

#include <bit>

namespace flipbook::detail {

/// Grows with nearness to the viewer, within a layer.
inline std::uint32_t depth_key(const Sprite& sprite, Sort sort) {
    // Adding 0 turns -0 into +0, so that the two tie.
    const auto bits = std::bit_cast<std::uint32_t>(sprite.position.y + 0.0F);
    const std::uint32_t rising = bits ^ ((bits >> 31) != 0 ? 0xFFFFFFFF : 0x80000000);
    return sort == Sort::layer ? 0 : sort == Sort::y ? rising : ~rising;
}

/// A stable radix sort of sprite indices, back to front.
class Sorter {
public:
    /// The result is either `order` or the sorter's own room.
    const std::uint32_t* sort(std::span<const Sprite> sprites, std::span<std::uint32_t> order, Sort sort, bool layered);

private:
    Scratch<std::uint32_t> room_;
};

} // namespace flipbook::detail
