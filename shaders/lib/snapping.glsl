// Puts the corners of an axis-aligned sprite on whole pixels. src/render/occlusion/kernels.cpp does the same sums.

uniform bool snaps_whole_scales;
uniform bool snaps_positions;

// In pixels, without `view_whole`.
struct AlignedCorner {
    vec2 point;
    // Where the frame's top left is.
    vec2 frame_start;
    vec2 pixels_a_texel;
};

// As `DrawJob::snaps_whole_scales`.
bool snaps_own_scale() {
#if !defined(MIXED_FILTERS)
    return snaps_whole_scales;
#elif defined(MULTISAMPLED)
    return snaps_positions;
#else
    return snaps_positions || own_filter == NEAREST_FILTER;
#endif
}

// The first pixel whose centre is at or past the edge.
vec2 pixel_from(vec2 edge) { return ceil(edge - 0.5); }

// `at` is the sprite's position from `plane_origin`, and `corner` is a point of its frame.
AlignedCorner align_corner(vec2 at, vec2 scale, vec2 pivot, vec2 corner) {
    vec2 zoom = vec2(plane_axes[0].x, plane_axes[1].y);
    vec2 pixels_a_texel = scale * zoom;
    vec2 start = (at - pivot * scale) * zoom + plane_fraction;
    // Summed in world units, so that sprites which abut there share their edge here.
    vec2 point = (at + (corner - pivot) * scale) * zoom + plane_fraction;

    // An edge is rounded as a position is, so that a stretched sprite still meets one that snaps.
    point = snaps_positions ? floor(point + SNAP_ROUNDING) : point;

    // A position is rounded as the camera's is, so that a followed sprite stands still.
    vec2 rounded = floor(at * zoom + plane_fraction + SNAP_ROUNDING) - pivot * pixels_a_texel;
    vec2 snapped_start = pixel_from(snaps_positions ? rounded : start);
    bvec2 is_whole = equal(pixels_a_texel, floor(pixels_a_texel));
    bvec2 snaps = bvec2(snaps_own_scale() && is_whole.x, snaps_own_scale() && is_whole.y);
    return AlignedCorner(mix(point, snapped_start + corner * pixels_a_texel, snaps), mix(start, snapped_start, snaps),
                         pixels_a_texel);
}

// Moves the corner onto whole pixels inside the viewport, and returns the texel there. The quad then covers the same
// centres, and no rasteriser's rounding can shift its texels.
vec2 fit_to_pixels(inout AlignedCorner corner, vec2 texel, vec2 level_to_full) {
#ifdef MULTISAMPLED
    // An edge stays where it is, since it may cover part of a pixel.
    if (!snaps_positions) {
        if (own_filter == NEAREST_FILTER) {
            // A centre exactly between two texels takes the one that snapping would give it.
            texel += 1.0 / (1024.0 * corner.pixels_a_texel);
        }
        return texel;
    }
#endif
    corner.point = clamp(pixel_from(corner.point), -view_whole, viewport_size - view_whole);
    vec2 texels_a_pixel = 1.0 / (corner.pixels_a_texel * level_to_full);
    texel = (corner.point - corner.frame_start) * texels_a_pixel;
#ifndef HOST_SHADER
    if (own_filter == NEAREST_FILTER) {
        // A centre exactly between two texels takes the second, however the atlas's size rounds.
        texel += min(vec2(1.0 / 512.0), abs(texels_a_pixel) * (1.0 / 64.0));
    }
#endif
    return texel;
}
