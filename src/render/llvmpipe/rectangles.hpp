#pragma once

#include "render/occlusion/fill_estimate.hpp"
#include "render/variants.hpp"

namespace flipbook::detail {

// All that is particular to llvmpipe, Mesa's software rasteriser. It fills rectangles of whole pixels about three times
// as fast as triangles, if the fragment shader does little but sample. shaders/llvmpipe/ has programs that bare.

/// On its rectangle path. Occlusion needs no cap here: the CPU would otherwise be filling those pixels.
constexpr FillCosts llvmpipe_costs{
    .sprite_ns = 350, .pixel_ns = 0.8, .least_saving_ns = 0, .tolerated_loss = 0.03, .most_cpu_ns = HUGE_VAL};

/// Each does more than the one before, and is slower.
inline constexpr std::array<ShaderFiles, 3> rectangle_shaders{
    {{"llvmpipe/rectangle.vert", "llvmpipe/rectangle.frag"},
     {"llvmpipe/rectangle.vert", "llvmpipe/rectangle.frag", "TINTED"},
     {"llvmpipe/rectangle.vert", "llvmpipe/rectangle.frag", "FLASHED"}}};

bool suits_rectangles(const DrawJob& job, const SpriteFeatures& features);
/// The quickest that serves the sprites at those indices.
const ShaderFiles& rectangle_shaders_for(const DrawJob& job, std::span<const std::uint32_t> indices);

/// Whether `simplest_filter` may give another filter than the job's.
bool can_simplify_filter(const DrawJob& job);
/// `linear`, which rectangles can use, if it gives those sprites the pixels of the job's filter; else that filter.
Filter simplest_filter(const DrawJob& job, std::span<const std::uint32_t> indices);

} // namespace flipbook::detail
