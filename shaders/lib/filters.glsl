// The four filters, for the variants that sample in a frame's own texels and stay inside it.

#ifdef CLAMP_TO_FRAME
// The frame's size, and then where its top left would be in the atlas.
in vec4 flipbook_frame;
in vec4 flipbook_trim;

// How many texels the pixel spans.
vec2 flipbook_footprint;

void flipbook_measure_footprint() {
    vec2 across = dFdx(uv.xy);
    vec2 down = dFdy(uv.xy);
    flipbook_footprint = sqrt(across * across + down * down);
}

vec2 flipbook_in_atlas(vec2 at) {
    return (clamp(at, flipbook_trim.xy - 0.5, flipbook_trim.zw + 0.5) + flipbook_frame.zw) * texel_size;
}

vec4 flipbook_tap(vec2 at) { return flipbook_read(flipbook_in_atlas(at)); }

// The exact average over a box at most one texel wide, from one bilinear tap.
vec4 flipbook_small_box(vec2 centre, vec2 size) {
    vec2 start = centre - 0.5 * size;
    vec2 first = floor(start);
    return flipbook_tap(first + 0.5 + clamp((start + size - first - 1.0) / size, 0.0, 1.0));
}

// A box of up to two texels is averaged as its four quarters.
vec4 flipbook_box(vec2 centre, vec2 size) {
    bool is_wide = max(size.x, size.y) > 1.001;
    int taps = is_wide ? 4 : 1;
    vec2 part = is_wide ? 0.5 * size : min(size, 1.0);
    vec2 first = is_wide ? centre - 0.5 * part : centre;
    vec4 sum = flipbook_small_box(first, part);
    for (int tap = 1; tap < taps; ++tap) {
        sum += flipbook_small_box(first + vec2(tap & 1, tap >> 1) * part, part);
    }
    return is_wide ? 0.25 * sum : sum;
}

#if defined(MIPMAPS) && defined(HAS_PALETTE)
// A palette's sprite has no mipmap, so this swaps each texel of a box and averages them. A box of over 14 texels a side
// is split into that many cells, and each gives one texel. The golden ratio keeps those out of step with any pattern.
vec4 flipbook_recolored_box(vec2 centre, vec2 size, int first_swap, int swap_count) {
    vec2 start = centre - 0.5 * size;
    vec2 end = start + size;
    vec2 cell = max(size / 14.0, 1.0);
    vec2 first = mix(floor(start), start, greaterThan(cell, vec2(1.0)));
    ivec2 cells = min(ivec2(ceil((end - first) / cell)), 15);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < cells.x * cells.y; ++i) {
        vec2 low = first + vec2(i % cells.x, i / cells.x) * cell;
        vec2 share = max(min(low + cell, end) - max(low, start), 0.0) / size;
        vec2 at = floor(low + cell * (0.01 + 0.98 * fract(float(i) * vec2(0.618034, 0.754878)))) + 0.5;
        vec4 texel = flipbook_atlas_at(flipbook_in_atlas(at));
        sum += texel.a > 0.0 ? share.x * share.y * flipbook_recolor(texel, first_swap, swap_count) : texel;
    }
    return sum;
}
#endif

#include "lib/fields.glsl"

vec4 flipbook_filter(vec2 at) {
#if defined(MIPMAPS) && defined(HAS_PALETTE)
    ivec2 swaps = ivec2(flipbook_swaps + 0.5);
    if (swaps.y > 0 && flipbook_filter_kind() >= PIXEL_ART_FILTER && max(flipbook_footprint.x, flipbook_footprint.y) > 2.001) {
        return flipbook_recolored_box(at, clamp(flipbook_footprint, 1.0, 65536.0), swaps.x, swaps.y);
    }
#endif
    int kind = flipbook_filter_kind();
    // Each filter is a box. They go through one call, so that a draw of several has one copy of the code.
    vec2 size = kind < PIXEL_ART_FILTER ? vec2(1.0) : clamp(flipbook_footprint, kind == PIXEL_ART_FILTER ? 1.0 / 1024.0 : 1.0, 2.0);
    vec2 centre = kind == NEAREST_FILTER ? floor(at) + 0.5 : at;
#if defined(HAS_FIELDS)
    bool is_field = kind >= FIELD_RED;
    vec4 texel = flipbook_box(centre, is_field && kind < FIELD_RED + FIELD_MIPMAP ? vec2(1.0) : size);
    return is_field ? flipbook_field(texel, kind) : texel;
#elif defined(MIPMAPS)
    return flipbook_box(centre, size);
#else
    return flipbook_tap(centre);
#endif
}
#endif
