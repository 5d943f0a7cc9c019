// The curves of `Ease`, as `eased` in src/motion/tween.cpp has them.

float eased_in(int curve, float x) {
    if (curve == EASE_SINE) {
        return 1.0 - direction_of(x * 1.57079633).x;
    }
    if (curve == EASE_ELASTIC) {
        return exp2(10.0 * x - 10.0) * direction_of((1.0 - x) * 20.9439510).x + (1.0 - x) / 2048.0;
    }
    if (curve == EASE_BOUNCE) {
        float along = x * 11.0;
        float half_width = along < 1.0 ? 0.5 : along < 3.0 ? 1.0 : along < 7.0 ? 2.0 : 4.0;
        float from_top = along + 1.0 - 3.0 * half_width;
        return (half_width * half_width - from_top * from_top) / 16.0;
    }
    return x * x * (curve == EASE_QUAD ? 1.0 : curve == EASE_BACK ? x + 1.70158 * (x - 1.0) : x);
}

// Each curve is followed by its `out` and its `in_out`.
float eased(int ease, float share) {
    if (ease == 0 || share <= 0.0 || share >= 1.0) {
        return share;
    }
    int side = (ease - 1) % 3;
    bool is_mirrored = side == 1 || (side == 2 && share > 0.5);
    float stretch = side == 2 ? 2.0 : 1.0;
    float value = eased_in(ease - side, (is_mirrored ? 1.0 - share : share) * stretch) / stretch;
    return is_mirrored ? 1.0 - value : value;
}
