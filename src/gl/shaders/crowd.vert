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
    uvec2 extras = word_in(EXTRAS, index).xy;
    uvec3 at = uvec3(word_in(POSITIONS, constants.z != 0u ? place : index).xy, 0u);
#if THIRD_AXIS
    at.z = constants.w != 0u ? word_in(Z_VALUES, index).x : 0u;
#endif
    const uint exponent = 0x7F800000u;
    bool finite = all(notEqual(max(at & exponent, looks.xyz & exponent), uvec3(exponent)));
    if (!finite || (extras.y & visible_flag) == 0u) {
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
        return;
    }
    int frame = frame_of(word_in(SPRITES, 2 * index), (extras.y & paused_flag) != 0u, constants.xy);
    uint last_word = uint(frame) | ((extras.y & additive_flag) != 0u ? 1u << 31 : 0u);
    Instance sprite = instance_from(uvec4(at.xy, looks.xy), uvec4(looks.zw, extras.x, last_word));
    float layer = float(int(extras.y << 16) >> 16);
    place_corner(sprite, is_far_corner(), whole_frame, DEPTH == 2 ? layer : uintBitsToFloat(at.z));
}
