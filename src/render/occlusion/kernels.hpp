#pragma once

#include "render/array/kernels.hpp"
#include "render/occlusion/cell_grid.hpp"
#include "render/occlusion/masks.hpp"

namespace flipbook::detail {

/// Pixels from (left, top) up to but not including (right, bottom).
struct Bounds {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;
    [[nodiscard]] bool empty() const { return left >= right || top >= bottom; }
    [[nodiscard]] Bounds within(Bounds other) const {
        return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
                std::min(bottom, other.bottom)};
    }
    bool operator==(const Bounds&) const = default;
};

/// An unrotated sprite on the grid.
struct alignas(32) Shape {
    Bounds cells;
    /// The point of the frame at the top left of the first cell.
    Vec2 first_texel;
};

/// Sprites on their way through occlusion, few enough to stay in the first-level cache.
struct Block {
    static constexpr std::size_t capacity = 128;
    /// A loose sprite is rotated, or small enough for a mipmap. It has no shape, hides nothing and is never cropped.
    enum State : std::uint8_t { dropped, upright, loose };

    std::size_t count = 0;
    std::array<const Sprite*, capacity> sprites{};
    /// Rows of the frame table.
    std::array<std::uint32_t, capacity> frames{};
    std::array<Shape, capacity> shapes{};
    std::array<State, capacity> states{};
};

static_assert(Block::capacity % kernel_overrun == 0, "the kernels fill whole vectors");

/// Gives each posed sprite its state, and its shape if it is upright.
void place_upright(const CellGrid& grid, std::span<const FrameEntry> frames, Block& block);

/// A run of rows of a mask, shifted to line up with one 64-pixel strip of the screen.
struct StripMask {
    const Word* left;
    const Word* right;
    /// 0 to 63: a row is `left >> shift | right << (64 - shift)`.
    int shift;
    /// Up to `spare_rows` more may be handled, which does no harm: they are the mask's own, or blank.
    int rows;
};

struct StripHit {
    Word columns = 0;
    int first_row = 0;
    int end_row = 0;
};

/// Where the mask meets open pixels.
StripHit find_open(const StripMask& mask, const Word* open);
void close_pixels(const StripMask& mask, Word* open);

} // namespace flipbook::detail
