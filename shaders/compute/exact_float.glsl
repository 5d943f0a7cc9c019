// IEEE 754's product and sum, on the bits of finite floats. GLSL leaves it to the GPU how to round, whether to fuse the
// two, and whether to keep tiny numbers, so its own would order sprites that all but tie otherwise than the CPU does.

const uint sign_bit = 0x80000000u;
const uint infinity_bits = 0x7F800000u;

// The number is significand × 2^(exponent - 150).
int exponent_of(uint bits) { return max(int(bits >> 23 & 0xFFu), 1); }
uint significand_of(uint bits) { return (bits & 0x7FFFFFu) | ((bits & infinity_bits) != 0u ? 0x800000u : 0u); }

// The lowest bit records whether any that were dropped was set.
uint shifted_sticky(uint number, int bits) {
    int by = min(bits, 31);
    return number >> by | uint((number >> by << by) != number);
}

// The nearest float to significand × 2^(exponent - 156), and of two the even one. The significand is below 2^31.
uint nearest_float(uint sign, int exponent, uint significand) {
    if (significand == 0u) {
        return 0u;
    }
    int spare_bits = 30 - findMSB(significand);
    exponent -= spare_bits;
    significand = shifted_sticky(significand << spare_bits, max(-exponent, 0));
    uint rounded = (significand + 0x3Fu + (significand >> 7 & 1u)) >> 7;
    return sign | min((uint(clamp(exponent, 0, 254)) << 23) + rounded, infinity_bits);
}

uint exact_product(uint a, uint b) {
    if (significand_of(a) == 0u || significand_of(b) == 0u) {
        return 0u;
    }
    int a_shift = 31 - findMSB(significand_of(a));
    int b_shift = 30 - findMSB(significand_of(b));
    uvec2 product = multiply64(significand_of(a) << a_shift, significand_of(b) << b_shift);
    return nearest_float((a ^ b) & sign_bit, exponent_of(a) - a_shift + exponent_of(b) - b_shift - 112,
                         product.y | uint(product.x != 0u));
}

// One of them may be infinite.
uint exact_sum(uint a, uint b) {
    bool a_is_larger = (a & ~sign_bit) >= (b & ~sign_bit);
    uint large = a_is_larger ? a : b;
    uint small = a_is_larger ? b : a;
    uint whole = significand_of(large) << 6;
    uint part = shifted_sticky(significand_of(small) << 6, exponent_of(large) - exponent_of(small));
    uint sum = ((a ^ b) & sign_bit) == 0u ? whole + part : whole - part;
    return (large & ~sign_bit) == infinity_bits ? large : nearest_float(large & sign_bit, exponent_of(large), sum);
}
