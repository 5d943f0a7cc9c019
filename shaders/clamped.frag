// For multisampling, the averaging filters, sRGB targets and the host's own shaders. It works in
// the frame's texels and clamps to the tile, so it may sample anywhere without bleeding.
//   FILTER  0 nearest, 1 linear, 2 pixel art, 3 smooth
//   SRGB    the target encodes        HOOK  the host's shade() follows this file

uniform sampler2D atlas;
uniform vec2 texel_size;

in vec4 multiply_color;
in vec3 add_color;
in vec2 uv;
flat in vec4 quad;
flat in vec4 ink;
out vec4 fragment;

vec2 flipbook_footprint;

vec4 flipbook_tap(vec2 at) {
    return textureLod(atlas, (clamp(at, ink.xy - 0.5, ink.zw + 0.5) + quad.zw) * texel_size, 0.0);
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
    if (max(size.x, size.y) <= 1.001) {
        return flipbook_box(at, min(size, 1.0));
    }
    vec2 part = 0.5 * size;
    vec2 a = 0.5 * part;
    vec2 b = vec2(a.x, -a.y);
    return 0.25 * (flipbook_box(at - a, part) + flipbook_box(at + a, part) +
                   flipbook_box(at - b, part) + flipbook_box(at + b, part));
#endif
}

#if HOOK
uniform vec4 parameters[16];
vec2 frame_size() { return quad.xy; }
vec4 sprite_color(vec2 texel) {
    bool inside = all(greaterThanEqual(texel, vec2(0.0))) && all(lessThan(texel, quad.xy));
    return inside ? flipbook_sample(texel) : vec4(0.0);
}
vec4 shade(vec2 texel);
#endif

void main() {
    vec2 across = dFdx(uv);
    vec2 down = dFdy(uv);
    flipbook_footprint = sqrt(across * across + down * down);
#if HOOK
    vec4 texel = shade(clamp(uv, vec2(0.0), quad.xy - 1.0 / 256.0));
#else
    vec4 texel = flipbook_sample(uv);
#endif
    fragment = texel * multiply_color + vec4(texel.a * add_color, 0.0);
#if SRGB
    float alpha = fragment.a > 0.0 ? fragment.a : 1.0;
    vec3 encoded = fragment.rgb / alpha;
    fragment.rgb = alpha * mix(pow((encoded + 0.055) / 1.055, vec3(2.4)), encoded / 12.92, lessThan(encoded, vec3(0.04045)));
#endif
}
