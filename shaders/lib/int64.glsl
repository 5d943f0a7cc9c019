// Integers of 64 bits, as a uvec2 with the low half first. GLSL ES has neither these nor doubles.

uvec2 add64(uvec2 a, uvec2 b) {
    uint low = a.x + b.x;
    return uvec2(low, a.y + b.y + uint(low < a.x));
}

uvec2 subtract64(uvec2 a, uvec2 b) { return uvec2(a.x - b.x, a.y - b.y - uint(a.x < b.x)); }

uint multiply_high(uint a, uint b) {
    uint middle = (a >> 16) * (b & 0xFFFFu) + ((a & 0xFFFFu) * (b & 0xFFFFu) >> 16);
    uint other_middle = (a & 0xFFFFu) * (b >> 16) + (middle & 0xFFFFu);
    return (a >> 16) * (b >> 16) + (middle >> 16) + (other_middle >> 16);
}

uvec2 multiply64(uint a, uint b) { return uvec2(a * b, multiply_high(a, b)); }

bool unsigned_less(uvec2 a, uvec2 b) { return a.y == b.y ? a.x < b.x : a.y < b.y; }

bool signed_less(uvec2 a, uvec2 b) { return a.y == b.y ? a.x < b.x : int(a.y) < int(b.y); }

// Bits 32 to 95 of the product of a signed time and a rate of 96 bits.
uvec2 middle_of_product(uvec2 time, uvec3 rate) {
    uvec2 middle = add64(multiply64(time.x, rate.y), multiply64(time.y, rate.x));
    middle.y += time.x * rate.z + time.y * rate.y - (int(time.y) < 0 ? rate.x : 0u);
    return add64(middle, uvec2(multiply_high(time.x, rate.x), 0u));
}

// The high half of the product, which wraps.
uint high_of_product(uvec2 a, uvec2 b) { return multiply_high(a.x, b.x) + a.x * b.y + a.y * b.x; }

bool is_negative(uvec2 number) { return int(number.y) < 0; }

// For one that is not negative.
float to_float(uvec2 number) { return float(number.y) * 4294967296.0 + float(number.x); }
