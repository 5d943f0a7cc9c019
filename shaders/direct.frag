// The usual fragment shader. Keep it this bare: llvmpipe has a fast path for just such code.

uniform sampler2D atlas;

#if COLOURING >= 1
in vec4 multiply_color;
#endif
#if COLOURING >= 2
in vec3 add_color;
#endif
in vec2 uv;
out vec4 fragment;

void main() {
    vec4 texel = texture(atlas, uv.UV_ORDER);
#if COLOURING == 0
    fragment = texel;
#elif COLOURING == 1
    // The minimum changes no value; it keeps Mesa 22 from misreading the product.
    fragment = texel * min(multiply_color, 1.0);
#else
    fragment = texel * multiply_color + vec4(texel.a * add_color, 0.0);
#endif
}
