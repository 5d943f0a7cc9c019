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
