// Tables and streams are arrays of words, of 16 bytes unless a column needs fewer. A 2D texture holds them in rows of 2^WORD_ROW_BITS.

uvec4 word_in(usampler2D words, int index) {
    return texelFetch(words, ivec2(index & ((1 << WORD_ROW_BITS) - 1), index >> WORD_ROW_BITS), 0);
}

vec2 pair_from(uint bits) {
    return vec2(ivec2(bits & 0xFFFFu, bits >> 16));
}

vec4 color_from(uint bits) {
    return vec4(ivec4((uvec4(bits) >> uvec4(0u, 8u, 16u, 24u)) & 0xFFu)) / 255.0;
}
