// Tallies the digits in one stretch.

#include "compute/radix.glsl"

shared uint counts[digits];

void main() {
    uint own = gl_LocalInvocationIndex;
    for (uint digit = own; digit < digits; digit += workgroup_size) {
        counts[digit] = 0u;
    }
    meet();
    uvec2 stretch = own_stretch();
    for (uint place = stretch.x + own; place < stretch.y; place += workgroup_size) {
        uvec2 pair = source_pairs[place];
        if (pair.y != NO_SPRITE) {
            atomicAdd(counts[digit_of(pair)], 1u);
        }
    }
    meet();
    for (uint digit = own; digit < digits; digit += workgroup_size) {
        tallies[tally_of(digit, gl_WorkGroupID.x)] = counts[digit];
    }
}
