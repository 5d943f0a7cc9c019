#pragma once

#include <flipbook/image.hpp>

#include <array>
#include <cstdint>

namespace flipbook::detail {

// What the GPU is sent. instance.glsl reads both structs, as pairs of 16-byte words.

/// One sprite in one draw, in world units, whatever features it uses.
struct alignas(16) Instance {
    static constexpr int blend_shift = 30;

    Vec2 position;
    Vec2 scale;
    float rotation;
    Color tint;
    Color flash;
    /// The `FrameEntry` that holds the UV rectangle of the sprite's frameX/frameY, and above it the `Blend`.
    std::uint32_t frame;
};

/// One frame at one mipmap level. It is sent when its sheet is uploaded, so that a sprite need only name it.
struct alignas(32) FrameEntry {
    using Pair = std::array<std::uint16_t, 2>;

    /// In the texels of level 0.
    Vec2 pivot{};
    /// The part of the frame that is not transparent. Its size is 0 in an empty frame.
    Pair ink_corner{};
    Pair ink_size{};
    Pair frame_size{1, 1};
    /// With `ink_size`, the UV rectangle, in texels of the atlas page. If the tile is `transposed`, a point's x and y
    /// are swapped just before it is sampled.
    Pair atlas_corner{};
    std::uint16_t page = 0;
    std::uint8_t mip_levels = 1;
    bool transposed = false;
    /// How many entries further on the next level is.
    std::uint32_t level_stride = 0;

    bool operator==(const FrameEntry&) const = default;
};

static_assert(sizeof(Instance) == 32 && sizeof(FrameEntry) == 32);

} // namespace flipbook::detail
