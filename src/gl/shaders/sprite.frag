// A host's shader follows this file and shares its global names, so any new one must begin with flipbook_.
//   PAGE_BANKS     how many texture arrays hold the atlas; 0 for one plain texture
//   CLAMPED        `uv` is in the frame's texels, and samples are kept inside the frame
//   FILTER         if CLAMPED: 0 nearest, 1 linear, 2 pixel art, 3 smooth
//   DEPTH          if not 0, each pixel is dropped or opaque

#if PAGE_BANKS == 0
uniform sampler2D atlas;
#else
uniform sampler2DArray atlas[PAGE_BANKS];
#endif

in vec4 multiply_color;
in vec3 add_color;
// z is the atlas page.
in vec3 uv;
out vec4 fragment;
uniform float flipbook_cutout;

vec4 flipbook_read(vec2 at) {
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

#if CLAMPED
uniform vec2 texel_size;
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
    vec4 texel = shade(clamp(flipbook_swapped(uv.xy), vec2(0.0), frame_size() - 1.0 / 256.0));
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
    fragment = flipbook_for_target(color);
}
