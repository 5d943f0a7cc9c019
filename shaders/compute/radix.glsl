// One round of a stable radix sort takes three passes: count.comp, sum.comp and deal.comp. In the first and the last,
// each workgroup has the same stretch of the pairs.

#include "compute/buffers.glsl"

const uint digits = 1u << DIGIT_BITS;

layout(std430, binding = TALLY_BINDING) restrict buffer Tallies {
    uint digit_totals[digits];
    // For each digit, and within that for each stretch.
    uint tallies[];
};

uniform int stretch_count;
uniform int digit_shift;
// The first round is told how many pairs there are, and drops those with no sprite. Later it is negative.
uniform int unculled_count;

void meet() {
    memoryBarrierShared();
    barrier();
}

uint digit_of(uvec2 pair) { return pair.x >> digit_shift & (digits - 1u); }
uint tally_of(uint digit, uint stretch) { return digit * uint(stretch_count) + stretch; }

// Its first pair, and the one after its last.
uvec2 own_stretch() {
    uint count = unculled_count >= 0 ? uint(unculled_count) : kept_count;
    uint each = (count / (uint(stretch_count) * workgroup_size) + 1u) * workgroup_size;
    return min(uvec2(gl_WorkGroupID.x, gl_WorkGroupID.x + 1u) * each, count);
}

shared uint partial_sums[workgroup_size];

// The sum of the values of the invocations before this one. All must call it, and only once.
uint sum_before(uint value) {
    uint own = gl_LocalInvocationIndex;
    uint sum = value;
    for (uint back = 1u; back < workgroup_size; back *= 2u) {
        partial_sums[own] = sum;
        meet();
        sum += own >= back ? partial_sums[(own - back) % workgroup_size] : 0u;
        meet();
    }
    return sum - value;
}
