// Keep it this bare: llvmpipe has a fast path for just such code.

uniform sampler2D atlas;

#if FEATURES >= 2
in vec4 multiply_color;
#endif
#if FEATURES >= 3
in vec3 add_color;
#endif
in vec2 uv;
out vec4 fragment;

void main() {
    vec4 texel = texture(atlas, uv.yx);
#if FEATURES == 2
    // The minimum changes no value; it keeps Mesa 22 from misreading the product.
    texel *= min(multiply_color, 1.0);
#elif FEATURES == 3
    texel = texel * multiply_color + vec4(texel.a * add_color, 0.0);
#endif
    fragment = flipbook_for_target(texel);
}
