// Reads arrays that are stored as integer textures, and unpacks their fields.

// A 2D texture holds an array in rows of 2^ROW_BITS texels.
ivec2 place_of(int index) { return ivec2(index & ((1 << ROW_BITS) - 1), index >> ROW_BITS); }
int index_at(ivec2 place) { return (place.y << ROW_BITS) + place.x; }
uvec4 texel_in(usampler2D array, int index) { return texelFetch(array, place_of(index), 0); }

// A record of two texels, which always share a row.
void texel_pair_in(usampler2D array, int record, out uvec4 front, out uvec4 back) {
    ivec2 place = ivec2((record << 1) & ((1 << ROW_BITS) - 1), record >> (ROW_BITS - 1));
    front = texelFetch(array, place, 0);
    back = texelFetch(array, place + ivec2(1, 0), 0);
}

// Fields are masked one at a time: on Mali, an integer vector ANDed with a constant can give the constant.
vec2 unpack_pair(uint bits) { return vec2(float(bits & 0xFFFFu), float(bits >> 16)); }

// Each channel runs from 0 to 255.
vec4 unpack_color(uint bits) {
    return vec4(float(bits & 0xFFu), float(bits >> 8 & 0xFFu), float(bits >> 16 & 0xFFu), float(bits >> 24));
}

// It looks at the bits, because a compiler may assume that no float is infinite or NaN.
bool is_finite(vec3 numbers) {
    const uint exponent = 0x7F800000u;
    uvec3 bits = floatBitsToUint(numbers);
    return max(max(bits.x & exponent, bits.y & exponent), bits.z & exponent) != exponent;
}
