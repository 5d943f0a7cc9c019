// Turns each of one digit's tallies into the sum of those before it, and writes their total.

#include "compute/radix.glsl"

void main() {
    uint digit = gl_WorkGroupID.x;
    uint own = gl_LocalInvocationIndex;
    uint each = (uint(stretch_count) + workgroup_size - 1u) / workgroup_size;
    uvec2 share = min(uvec2(own, own + 1u) * each, uint(stretch_count));
    uint own_sum = 0u;
    for (uint stretch = share.x; stretch < share.y; ++stretch) {
        own_sum += tallies[tally_of(digit, stretch)];
    }
    uint sum = sum_before(own_sum);
    for (uint stretch = share.x; stretch < share.y; ++stretch) {
        uint tally = tallies[tally_of(digit, stretch)];
        tallies[tally_of(digit, stretch)] = sum;
        sum += tally;
    }
    if (own == workgroup_size - 1u) {
        digit_totals[digit] = sum;
    }
}
