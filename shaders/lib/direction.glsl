// From an angle to a direction.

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
