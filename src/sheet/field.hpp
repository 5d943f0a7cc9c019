#pragma once

#include <cstdint>

namespace flipbook::detail {

/// What a frame draws whose texels are distances to edges, and not colours. shaders/lib/fields.glsl reads them.
enum class Field : std::uint8_t {
    none,
    /// The shape whose distances are in red.
    red,
    green,
    /// Green's shape, where blue's will not be drawn over it.
    green_behind_blue,
};

/// A channel holds distances of up to this many texels, inside and outside.
constexpr int field_range = 4;
/// The alpha of every texel. Short of opaque, so that the frame hides nothing behind it.
constexpr std::uint8_t field_alpha = 254;

} // namespace flipbook::detail
