// Reads the atlas through the sprite's palette.

#ifdef HAS_PALETTE
uniform usampler2D flipbook_palettes;
in vec2 flipbook_swaps;

// Masked a channel at a time, for Mali: see texels.glsl.
vec4 flipbook_unpack(uint bits) {
    return vec4(float(bits & 0xFFu), float(bits >> 8 & 0xFFu), float(bits >> 16 & 0xFFu), float(bits >> 24));
}

vec4 flipbook_recolor(vec4 texel, int first_swap, int swap_count) {
    for (int row = first_swap; row < first_swap + swap_count; ++row) {
        uvec2 swap = texelFetch(flipbook_palettes, ivec2(row & ((1 << ROW_BITS) - 1), row >> ROW_BITS), 0).xy;
        // The atlas is premultiplied, and rounded to 8 bits.
        if (all(lessThan(abs(flipbook_unpack(swap.x).rgb * texel.a - texel.rgb * 255.0), vec3(0.75)))) {
            vec4 given = flipbook_unpack(swap.y) / 255.0;
            return vec4(given.rgb, 1.0) * (given.a * texel.a);
        }
    }
    return texel;
}

// Colours must be swapped before they are mixed, so with a palette the shader does the bilinear filtering.
vec4 flipbook_recolor_and_mix(vec2 at, int first_swap, int swap_count) {
    vec2 from_centres = at / texel_size - 0.5;
    vec4 sum = vec4(0.0);
    for (int corner = 0; corner < 4; ++corner) {
        vec2 neighbour = floor(from_centres) + vec2(corner & 1, corner >> 1);
        vec2 weight = 1.0 - abs(from_centres - neighbour);
        vec4 texel = flipbook_atlas_at((neighbour + 0.5) * texel_size);
        sum += weight.x * weight.y * flipbook_recolor(texel, first_swap, swap_count);
    }
    return sum;
}

vec4 flipbook_read(vec2 at) {
    int first_swap = int(flipbook_swaps.x + 0.5);
    int swap_count = int(flipbook_swaps.y + 0.5);
    if (swap_count > 0 && flipbook_filter_kind() != NEAREST_FILTER) {
        return flipbook_recolor_and_mix(at, first_swap, swap_count);
    }
    return flipbook_recolor(flipbook_atlas_at(at), first_swap, swap_count);
}
#else
COLOR_PRECISION vec4 flipbook_read(vec2 at) { return flipbook_atlas_at(at); }
#endif
