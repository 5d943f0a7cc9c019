// Finds where an emitter was, among its `Waypoint`s, as `on_trail` in src/motion/trail.cpp does.

void put_on_trail(inout Sprite sprite, int first_texel, int count, uvec2 time) {
    if (count == 0 || !signed_less(time, motion_bits_at(first_texel + 2 * (count - 1)).xy)) {
        return;
    }
    // The last one that is not after the time, or else the first.
    int texel = first_texel;
    for (int left = count; left > 1; left -= left >> 1) {
        int middle = texel + 2 * (left >> 1);
        texel = signed_less(time, motion_bits_at(middle).xy) ? texel : middle;
    }
    uvec4 last = motion_bits_at(texel);
    vec4 last_axes = motion_floats_at(texel + 1);
    sprite.position = uintBitsToFloat(last.zw);
    sprite.scale = last_axes.xy;
    sprite.rotation = last_axes.z;
    if (!signed_less(time, last.xy)) {
        uvec4 next = motion_bits_at(texel + 2);
        vec4 next_axes = motion_floats_at(texel + 3);
        float share = to_float(subtract64(time, last.xy)) / to_float(subtract64(next.xy, last.xy));
        sprite.position += (uintBitsToFloat(next.zw) - sprite.position) * share;
        sprite.scale = next_axes.xy;
        sprite.rotation += (next_axes.z - sprite.rotation) * share;
    }
}
