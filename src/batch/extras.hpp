#pragma once

#include "batch/kernels.hpp"

namespace flipbook::detail {

/// A `SpriteExtras` as the GPU is sent it, with no NaN. extras.glsl reads it as three words.
struct alignas(16) ExtrasRecord {
    Crop crop{};
    std::array<float, 4> data{};
    PaletteId palette{};
    float sort_y = 0;
    std::uint32_t has_sort_y = 0;
};
static_assert(sizeof(ExtrasRecord) == 48);

ExtrasRecord record_of(const SpriteExtras& extras);
SpriteExtras extras_of(const ExtrasRecord& record);

/// The y that a sprite is sorted by.
inline float sorting_y(const SpriteExtras& extras, float own_y) {
    return extras.sort_y && std::isfinite(*extras.sort_y) ? *extras.sort_y : own_y;
}

/// After a pass, for the sprites that it kept: mends their sort keys, and notes whether the shader needs their
/// extras. `sources` holds their indices.
void take_in_extras(const DrawJob& job, const std::uint32_t* sources, const KeyColumns& keys, Tally& tally);

} // namespace flipbook::detail
