#pragma once

#include "batch/kernels.hpp"

namespace flipbook::detail {

using Float4 = std::array<float, 4>;

/// Two opposite corners in cells, and the atlas texels at them.
struct alignas(32) Shape {
    Float4 corners;
    Float4 uv;
};

/// Sprites on their way through the stages, few enough to stay in the first-level cache.
struct Block {
    static constexpr std::size_t capacity = 128;
    /// An upright shape is a rectangle of whole cells. A turned one is any parallelogram, and is never cropped.
    enum State : std::uint8_t { dropped, upright, turned };

    std::size_t count = 0;
    std::array<const Sprite*, capacity> sprites{};
    /// Rows of the frame table.
    std::array<std::uint32_t, capacity> frames{};
    std::array<Shape, capacity> shapes{};
    std::array<State, capacity> states{};
    /// Of turned shapes: from the first corner along the frame's top edge.
    std::array<Vec2, capacity> edges{};
};

static_assert(Block::capacity % kernel_overrun == 0, "the kernels fill whole vectors");

} // namespace flipbook::detail
