// A sprite's own axes.

// The cosine and the sine. GLSL's own may be off by 1/2000, which shows on a large sprite.
vec2 direction_of(float angle) {
    // Half a turn is taken off in two parts, of which the first has few enough bits for an exact product.
    float half_turns = floor(angle * 0.318309886 + 0.5);
    float x = clamp((angle - half_turns * 3.140625) - half_turns * 9.67653590e-4, -1.6, 1.6);
    // Minimax polynomials for a quarter turn each way, good to 6e-8.
    float xx = x * x;
    vec2 near = vec2(1.0 + xx * (-4.99999323e-1 + xx * (4.16639892e-2 + xx * (-1.38559251e-3 + xx * 2.31943361e-5))),
                     x + x * xx * (-1.66666571e-1 + xx * (8.33301727e-3 + xx * (-1.98066133e-4 + xx * 2.60005055e-6))));
    return fract(half_turns * 0.5) == 0.0 ? near : -near;
}

// Its columns are one texel across and one texel down, in the sprites' plane.
mat2 axes_of(Sprite sprite) {
#ifdef AXIS_ALIGNED
    return mat2(sprite.scale.x, 0.0, 0.0, sprite.scale.y);
#else
    vec2 direction = direction_of(sprite.rotation);
    return mat2(direction * sprite.scale.x, vec2(-direction.y, direction.x) * sprite.scale.y);
#endif
}

bool is_axis_aligned(Sprite sprite) {
#ifdef AXIS_ALIGNED
    return true;
#else
    return plane_is_upright && sprite.rotation == 0.0;
#endif
}
