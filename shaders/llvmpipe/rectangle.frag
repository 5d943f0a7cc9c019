// Keep it this bare: llvmpipe has a fast path for just such code.

#define COLOR_PRECISION highp
#include "lib/srgb.glsl"

uniform sampler2D atlas;

#if defined(TINTED) || defined(FLASHED)
in vec4 multiply_color;
#endif
#ifdef FLASHED
in vec3 add_color;
#endif
in vec2 swapped_uv;
out vec4 fragment;

void main() {
    vec4 texel = texture(atlas, swapped_uv.yx);
#if defined(FLASHED)
    texel = texel * multiply_color + vec4(texel.a * add_color, 0.0);
#elif defined(TINTED)
    // The minimum changes no value; it keeps Mesa 22 from misreading the product.
    texel *= min(multiply_color, 1.0);
#endif
    fragment = flipbook_for_target(texel);
}
