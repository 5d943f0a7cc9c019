// How much of a frame its quad must cover, and from which mipmap level.

#ifdef HOST_SHADER
// How far past the frame the shader is run, in texels.
uniform float flipbook_margin;
#else
const float flipbook_margin = 0.0;
#endif

// The filter averages up to two texels across; past that it takes a smaller mipmap. The level comes from the
// exponent, and the 1.001 keeps a sprite that turns at scale 1/4 from flickering between two levels.
int mip_level(mat2 axes_on_screen, int levels) {
    float squared_size = min(dot(axes_on_screen[0], axes_on_screen[0]), dot(axes_on_screen[1], axes_on_screen[1]));
    return clamp((126 - (floatBitsToInt(squared_size * 1.001) >> 23 & 0xFF)) >> 1, 0, levels - 1);
}

// How far past the trim the quad must reach, in texels.
float margin_round_trim(mat2 axes_on_screen, int row) {
#if defined(MIPMAPS) && defined(HAS_PALETTE)
    // With no mipmap, a pixel may span any number of texels.
    float narrowest = min(length(axes_on_screen[0]), length(axes_on_screen[1]));
    if (filter_averages() && swap_count(palette_of(row)) > 0 && narrowest < 0.5) {
        return filter_reach() + (view_is_flat ? 1.5 / max(narrowest, 1e-5) : 65536.0);
    }
#endif
#ifdef MULTISAMPLED
    // A trimmed edge must stay a pixel clear of the art, or multisampling would soften it.
    vec2 across = axes_on_screen[0];
    vec2 down = axes_on_screen[1];
    float area = abs(across.x * down.y - across.y * down.x);
    float texels_a_pixel = max(length(across), length(down)) / max(area, 1e-12);
    return filter_reach() + (view_is_flat ? 0.75 * texels_a_pixel : 65536.0);
#else
    return filter_reach();
#endif
}

// The texel at this vertex's corner of the quad. If there is nothing to draw, the quad gets no area.
vec2 corner_texel(Frame frame, float margin, vec2 past_frame, vec4 crop) {
    vec2 low = frame.trim.xy;
    vec2 high = frame.trim.zw;
#if LAST_FILTER != NEAREST_FILTER || defined(CLAMP_TO_FRAME)
    low = max(low - margin, -past_frame);
    high = frame.is_empty ? low : min(high + margin, frame.size + past_frame);
#endif
#ifdef HAS_CROP
    low = max(low, crop.xy);
    high = max(min(high, crop.zw), low);
#endif
    return mix(low, high, greaterThan(quad_corner, vec2(is_spare_quad() ? 1.0 : 0.0)));
}
