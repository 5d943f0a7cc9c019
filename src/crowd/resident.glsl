// Reads the structs of resident.hpp, and takes the time to frameX/frameY and so to a row of the frame table.
//
// GLSL ES has no doubles, and a float cannot hold a clock. So this works in whole numbers of two words, low first,
// from the same clock and playback as Sheet::pose. Nothing is kept from frame to frame, and nothing ages.

uniform usampler2D columns[7];
#define SPRITES columns[0]
#define RESTS columns[1]
#define POSITIONS columns[2]
#define Z_VALUES columns[3]
#define TRACKS columns[4]
#define STEPS columns[5]
#define EXTRAS columns[6]

const uint visible_flag = 1u << 16;
const uint paused_flag = 2u << 16;
const uint blend_shift = 18u;

uvec2 wide_sum(uvec2 a, uvec2 b) {
    uint low = a.x + b.x;
    return uvec2(low, a.y + b.y + uint(low < a.x));
}

uvec2 wide_difference(uvec2 a, uvec2 b) { return uvec2(a.x - b.x, a.y - b.y - uint(a.x < b.x)); }

uint product_high(uint a, uint b) {
    uint middle = (a >> 16) * (b & 0xFFFFu) + ((a & 0xFFFFu) * (b & 0xFFFFu) >> 16);
    uint other_middle = (a & 0xFFFFu) * (b >> 16) + (middle & 0xFFFFu);
    return (a >> 16) * (b >> 16) + (middle >> 16) + (other_middle >> 16);
}

uvec2 wide_product(uint a, uint b) { return uvec2(a * b, product_high(a, b)); }

bool unsigned_less(uvec2 a, uvec2 b) { return a.y < b.y || (a.y == b.y && a.x < b.x); }

bool signed_less(uvec2 a, uvec2 b) { return int(a.y) < int(b.y) || (a.y == b.y && a.x < b.x); }

// As `shown_position`: nanoseconds of the clip. A negative speed is 2^32 too large as a uint.
uvec2 nanos_played(uvec2 now, uvec2 origin, int running_speed, bool backwards) {
    uvec2 product = wide_product(now.x, uint(running_speed));
    product.y += now.y * uint(running_speed) - (running_speed < 0 ? now.x : 0u);
    return wide_difference(product, wide_sum(origin, uvec2(backwards, 0u)));
}

// The fraction of a cycle, in units of 2^-64: the middle two words of the product.
uvec2 cycle_fraction(uvec2 nanos, uvec3 rate) {
    uvec2 fraction = wide_sum(wide_product(nanos.x, rate.y), wide_product(nanos.y, rate.x));
    fraction.y += nanos.x * rate.z + nanos.y * rate.y - (int(nanos.y) < 0 ? rate.x : 0u);
    return wide_sum(fraction, uvec2(product_high(nanos.x, rate.x), 0u));
}

int frame_at(uvec2 fraction, int first_step, int step_count, bool uneven) {
    if (uneven) {
        for (int count = step_count; count > 1; count -= count >> 1) {
            int middle = first_step + (count >> 1);
            first_step = unsigned_less(fraction, word_in(STEPS, middle).xy) ? first_step : middle;
        }
        return int(word_in(STEPS, first_step).z);
    }
    // A float finds the nearest change of frame, and the whole numbers tell which side of it we are on.
    int nearest = int(float(fraction.y >> 8) / 16777216.0 * float(step_count) + 0.5);
    uvec4 change = word_in(STEPS, first_step + (nearest < step_count ? nearest : 0));
    return int(int(wide_difference(fraction, change.xy).y) < 0 ? change.w : change.z);
}

// `timing` is the first half of a `ResidentSprite`.
int frame_of(uvec4 timing, bool paused, uvec2 now) {
    uvec4 rate = word_in(TRACKS, 2 * int(timing.w));
    uvec4 ends = word_in(TRACKS, 2 * int(timing.w) + 1);
    int running_speed = paused ? 0 : int(timing.z);
    uvec2 nanos = nanos_played(now, timing.xy, running_speed, int(timing.z) < 0);
    uvec2 earliest = ends.x != 0u ? uvec2(ends.x, 0u) : uvec2(0u, 3u << 30);
    nanos = signed_less(nanos, earliest) ? earliest : signed_less(ends.yz, nanos) ? ends.yz : nanos;

    // Rounding has moved the fraction by less than this. Leaning the way that time runs, a pose is never late.
    uvec2 error = uvec2(abs(int(nanos.y)) + 3, 0u);
    uvec2 fraction = cycle_fraction(nanos, rate.xyz);
    fraction = running_speed < 0 ? wide_difference(fraction, error) : wide_sum(fraction, error);
    return frame_at(fraction, int(rate.w), int(ends.w & 0x7FFFFFFFu), (ends.w >> 31) != 0u);
}
