#pragma once

#include "render/draw_job.hpp"
#include "render/occlusion/masks.hpp"

namespace flipbook::detail {

/// What a device takes to draw, and what occlusion may spend on it.
struct FillCosts {
    double sprite_ns;
    double pixel_ns;
    /// Occlusion starts only if it should save this much more than it costs.
    double least_saving_ns;
    /// It gives up once it has cost more than it saved, by this share of the draw's time without it.
    double tolerated_loss;
    /// And once it has taken this long, whatever it saved.
    double most_cpu_ns;
};

/// A GPU that blends 10 billion pixels a second, which is between a phone and a desktop card. The cap is a quarter of
/// a frame at 60 Hz. The tolerance is high because the CPU's time overlaps the GPU's.
constexpr FillCosts gpu_costs{
    .sprite_ns = 1, .pixel_ns = 0.1, .least_saving_ns = 250'000, .tolerated_loss = 0.25, .most_cpu_ns = 4'000'000};

/// A draw's size, from a sample of its sprites.
struct FillEstimate {
    double sprites_in_view = 0;
    /// Of their quads.
    double pixels = 0;
    /// How many opaque texels lie on a pixel, on average, in the part of the screen that they cover.
    double opaque_depth = 0;
    /// Whether that part is the whole screen.
    bool fills_screen = false;
    /// How many rows of pixels a sprite spans on average, counting only those that are not drawn texel for pixel.
    double stretched_rows = 0;
};

/// It looks at up to 256 sprites, and keeps nothing from draw to draw.
FillEstimate estimate_fill(const DrawJob& job, const MaskTable& masks);

} // namespace flipbook::detail
