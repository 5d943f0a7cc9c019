// Makes a resident sprite's instance, as the processor does for other sprites. `stream_words` is the draw list.

// The clock's low and high words; whether the positions are in the order of the list; whether there is a z.
uniform uvec4 constants;

void main() {
    if (quad_number() >= stream.y) {
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
        return;
    }
    int place = quad_number();
    int index = stream.z < 0 ? place : int(word_in(stream_words, place).x);
    uvec4 looks = word_in(SPRITES, 2 * index + 1);
    uvec2 rest = word_in(RESTS, index).xy;
    uvec3 at = uvec3(word_in(POSITIONS, constants.z != 0u ? place : index).xy, 0u);
#if THIRD_AXIS
    at.z = constants.w != 0u ? word_in(Z_VALUES, index).x : 0u;
#endif
    const uint exponent = 0x7F800000u;
    bool finite = all(notEqual(max(at & exponent, looks.xyz & exponent), uvec3(exponent)));
    if (!finite || (rest.y & visible_flag) == 0u) {
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
        return;
    }
    int frame = frame_of(word_in(SPRITES, 2 * index), (rest.y & paused_flag) != 0u, constants.xy);
    uint last_word = uint(frame) | rest.y >> blend_shift << 30;
    Instance sprite = instance_from(uvec4(at.xy, looks.xy), uvec4(looks.zw, rest.x, last_word));
    float layer = float(int(rest.y << 16) >> 16);
    Extras extras = no_extras();
#if RICH
    if (rich.x >= 0) {
        extras = extras_from(word_in(EXTRAS, 3 * index), word_in(EXTRAS, 3 * index + 1), word_in(EXTRAS, 3 * index + 2));
    }
#endif
    place_corner(sprite, is_far_corner(), extras, DEPTH == 2 ? layer : uintBitsToFloat(at.z));
}
