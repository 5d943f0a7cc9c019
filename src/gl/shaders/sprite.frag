// A host's shader follows this file and shares its global names, so any new one must begin with flipbook_.
//   PAGE_BANKS     how many texture arrays hold the atlas; 0 for one plain texture
//   CLAMPED        `uv` is in the frame's texels, and samples are kept inside the frame
//   FILTER         if CLAMPED or RICH: 0 nearest, 1 linear, 2 pixel art, 3 smooth
//   DEPTH          if not 0, each pixel is dropped or opaque
//   RICH           sprites may have a palette, data and any blend
//   DUAL_SOURCE    a second output says how much of each channel behind is taken away

#if PAGE_BANKS == 0
uniform sampler2D atlas;
#else
uniform sampler2DArray atlas[PAGE_BANKS];
#endif

in vec4 multiply_color;
in vec3 add_color;
// z is the atlas page.
in vec3 uv;
#if DUAL_SOURCE
layout(location = 0, index = 0) out vec4 fragment;
layout(location = 0, index = 1) out vec4 flipbook_taken;
#else
out vec4 fragment;
#endif
uniform float flipbook_cutout;
uniform vec2 texel_size;

vec4 flipbook_atlas_at(vec2 at) {
#if PAGE_BANKS == 0
    return textureLod(atlas, at, 0.0);
#elif PAGE_BANKS == 1
    return textureLod(atlas[0], vec3(at, uv.z), 0.0);
#else
    int page = int(uv.z + 0.5);
    int bank = page / PAGES_A_BANK;
    vec3 place = vec3(at, page - bank * PAGES_A_BANK);
    // A sampler's index must be a constant.
#define FLIPBOOK_TRY(n) if (n < PAGE_BANKS && bank == n) { return textureLod(atlas[n % PAGE_BANKS], place, 0.0); }
    FLIPBOOK_TRY(1) FLIPBOOK_TRY(2) FLIPBOOK_TRY(3) FLIPBOOK_TRY(4) FLIPBOOK_TRY(5) FLIPBOOK_TRY(6)
    FLIPBOOK_TRY(7) FLIPBOOK_TRY(8) FLIPBOOK_TRY(9) FLIPBOOK_TRY(10) FLIPBOOK_TRY(11)
    return textureLod(atlas[0], place, 0.0);
#endif
}

#if RICH
uniform usampler2D flipbook_palettes;
in vec3 flipbook_style;

vec4 flipbook_recolored(vec4 texel, ivec2 swaps) {
    for (int row = swaps.x; row < swaps.x + swaps.y; ++row) {
        ivec2 place = ivec2(row & ((1 << WORD_ROW_BITS) - 1), row >> WORD_ROW_BITS);
        uvec2 swap = texelFetch(flipbook_palettes, place, 0).xy;
        vec3 wanted = vec3(ivec3((swap.xxx >> uvec3(0u, 8u, 16u)) & 0xFFu));
        // The atlas is premultiplied, and rounded to 8 bits.
        if (all(lessThan(abs(wanted * texel.a - texel.rgb * 255.0), vec3(0.75)))) {
            vec4 given = vec4(ivec4((swap.yyyy >> uvec4(0u, 8u, 16u, 24u)) & 0xFFu)) / 255.0;
            return vec4(given.rgb, 1.0) * (given.a * texel.a);
        }
    }
    return texel;
}

// Colours must be swapped before they are mixed, so with a palette the shader does the filtering.
vec4 flipbook_read(vec2 at) {
    ivec2 swaps = ivec2(flipbook_style.xy + 0.5);
#if FILTER == 0
    return flipbook_recolored(flipbook_atlas_at(at), swaps);
#else
    if (swaps.y == 0) {
        return flipbook_atlas_at(at);
    }
    vec2 from_centres = at / texel_size - 0.5;
    vec2 first = floor(from_centres);
    vec4 sum = vec4(0.0);
    for (int corner = 0; corner < 4; ++corner) {
        vec2 neighbour = first + vec2(corner & 1, corner >> 1);
        vec2 weight = 1.0 - abs(from_centres - neighbour);
        sum += weight.x * weight.y * flipbook_recolored(flipbook_atlas_at((neighbour + 0.5) * texel_size), swaps);
    }
    return sum;
#endif
}
#else
vec4 flipbook_read(vec2 at) { return flipbook_atlas_at(at); }
#endif

#if CLAMPED
// The frame's size, then where its top left would be in the atlas.
in vec4 quad;
in vec4 ink;

vec2 flipbook_footprint;

vec4 flipbook_tap(vec2 at) {
    return flipbook_read((clamp(at, ink.xy - 0.5, ink.zw + 0.5) + quad.zw) * texel_size);
}

// The exact average over a box at most one texel wide, from one bilinear tap.
vec4 flipbook_box(vec2 centre, vec2 size) {
    vec2 start = centre - 0.5 * size;
    vec2 first = floor(start);
    return flipbook_tap(first + 0.5 + clamp((start + size - first - 1.0) / size, 0.0, 1.0));
}

vec4 flipbook_sample(vec2 at) {
#if FILTER == 0
    return flipbook_tap(floor(at) + 0.5);
#elif FILTER == 1
    return flipbook_tap(at);
#else
    vec2 size = clamp(flipbook_footprint, FILTER == 2 ? 1.0 / 1024.0 : 1.0, 2.0);
    // A wider box is averaged as its four quarters.
    bool wide = max(size.x, size.y) > 1.001;
    int taps = wide ? 4 : 1;
    vec2 part = wide ? 0.5 * size : min(size, 1.0);
    vec2 first = wide ? at - 0.5 * part : at;
    vec4 sum = flipbook_box(first, part);
    for (int tap = 1; tap < taps; ++tap) {
        sum += flipbook_box(first + vec2(tap & 1, tap >> 1) * part, part);
    }
    return wide ? 0.25 * sum : sum;
#endif
}
#endif

#if CUSTOM_SHADER
uniform vec4 parameters[16];
uniform sampler2D flipbook_textures[3];
uniform float flipbook_margin;
#if RICH
in vec4 flipbook_data;
#else
vec4 flipbook_data = vec4(0.0);
#endif
in float flipbook_transposed;
vec2 flipbook_swapped(vec2 pair) { return flipbook_transposed > 0.5 ? pair.yx : pair; }
vec2 frame_size() { return flipbook_swapped(floor(quad.xy + 0.5)); }
vec4 sprite_color(vec2 texel) {
    bool inside = all(greaterThanEqual(texel, vec2(0.0))) && all(lessThan(texel, frame_size()));
    return inside ? flipbook_sample(flipbook_swapped(texel)) : vec4(0.0);
}
vec4 shade(vec2 texel);
#endif

void main() {
#if CLAMPED
    vec2 across = dFdx(uv.xy);
    vec2 down = dFdy(uv.xy);
    flipbook_footprint = sqrt(across * across + down * down);
#endif
#if CUSTOM_SHADER
    vec4 texel = shade(clamp(flipbook_swapped(uv.xy), vec2(-flipbook_margin), frame_size() + flipbook_margin - 1.0 / 256.0));
#elif CLAMPED
    vec4 texel = flipbook_sample(uv.xy);
#else
    vec4 texel = flipbook_read(uv.xy);
#endif
    vec4 color = texel * multiply_color + vec4(texel.a * add_color, 0.0);
#if DEPTH != 0
    if (color.a < flipbook_cutout) {
        discard;
    }
    color = vec4(color.rgb / color.a, 1.0);
#endif
    color = flipbook_for_target(color);
#if DUAL_SOURCE
    int blend = int(flipbook_style.z + 0.5);
    flipbook_taken = blend == 2 ? vec4(color.a - color.rgb, 0.0) : blend == 3 ? color : color.aaaa;
    color = blend == 2 ? vec4(0.0) : color;
#endif
    fragment = color;
}
