#pragma once

#include <flipbook/image.hpp>

#include <array>
#include <cstdint>
#include <optional>

namespace flipbook {

namespace detail {
struct Access;
}

/// One entry of a palette. A pixel matches `from` by red, green and blue, and takes the colour `to`. Its alpha is
/// multiplied by that of `to`.
struct ColorSwap {
    Color from{};
    Color to{};
};

/// A list of colour swaps in one renderer. The default, and one that was released, swaps nothing.
class PaletteId {
public:
    bool operator==(const PaletteId&) const = default;

private:
    friend struct detail::Access;
    std::uint32_t row_ = 0;
    std::uint32_t serial_ = 0;
};

/// The `left`, `top`, `right` and `bottom` edges of the part of a frame that is drawn, in its own pixels from its top
/// left. Fractions are fine.
struct Crop {
    /// Past the edge of any frame.
    static constexpr float beyond = 65'536;

    float left = -beyond;
    float top = -beyond;
    float right = beyond;
    float bottom = beyond;
    bool operator==(const Crop&) const = default;
};

/// What few sprites need. It is kept apart from `Sprite`, so that a draw without it pays nothing.
struct SpriteExtras {
    /// Sorting takes this in place of the sprite's y. For a character in the air, give the y of the ground below.
    std::optional<float> sort_y{};
    /// The part that is drawn.
    Crop crop{};
    /// Its colour swaps.
    PaletteId palette{};
    /// The host's shader reads these as `vec4 flipbook_data`.
    std::array<float, 4> data{};
    /// For a rotated sprite that abuts others: its edges in the world, two along its own x axis and then two along its
    /// y axis. An edge that is within rounding of one of these is put exactly there, so that no gap opens. Panels,
    /// tiles and backdrops set them.
    std::array<float, 4> joints{};
    bool operator==(const SpriteExtras&) const = default;
};

} // namespace flipbook
