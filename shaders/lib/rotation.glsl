// A sprite's own axes.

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
