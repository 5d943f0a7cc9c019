#pragma once

#include "render/draw_job.hpp"

#include <optional>

namespace flipbook::detail {

/// How far a rasteriser's rounding may move a sample, in texels or in cells.
constexpr float sampling_slack = 1.0F / 32;

/// Square cells on the world's plane, in which unrotated sprites are upright and occlusion is worked out.
/// Under an upright view they are the viewport's pixels. Under a turned one they are about as large.
///
///     cell = (world - origin) × zoom + fraction + whole
struct CellGrid {
    Vec2 origin{};
    Vec2 zoom{};
    Vec2 fraction{};
    Vec2 whole{};
    Size size{};
    Rect clip{};
    bool snaps_whole_scales = false;
    /// `DrawOptions::snap`.
    bool snaps_positions = false;
    /// Whether the vertex shader puts the edges of unrotated sprites on those of cells.
    bool quads_fit_cells = false;
    /// The longest that a pixel's side can be, in cells.
    float pixel_size = 1;
    /// How far from a cell's centre the samples of the cell's pixels can lie, in cells.
    float sample_spread = 0;
    /// How far a pixel's samples can lie outside its cell, in cells.
    float overhang = 0;
    /// The most that the filter reaches past the trim, in texels.
    float filter_reach = 0;
    /// A sprite whose texels are smaller than this, in cells, is drawn from a mipmap, for which there are no masks.
    float smallest_texel = 0;
    /// Multiplies each sprite's scale down its own y.
    float y_sign = 1;
};

/// Nothing if the view has perspective, or is so sheared that the grid would be far larger than the viewport.
std::optional<CellGrid> cell_grid_for(const DrawJob& job);

} // namespace flipbook::detail
