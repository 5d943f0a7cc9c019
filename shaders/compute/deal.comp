// Moves the pairs of one stretch to their places. Those with the same digit keep their order.

#include "compute/radix.glsl"

const uint words_a_digit = workgroup_size / 32u;

// Where the stretch's next pair with each digit goes.
shared uint next_places[digits];
// For each digit, a bit for each invocation that holds a pair with it.
shared uint holders[digits * words_a_digit];

void forget_holders(uint digit) {
    for (uint word = 0u; word < words_a_digit; ++word) {
        holders[digit * words_a_digit + word] = 0u;
    }
}

void find_first_places() {
    const uint each = digits / workgroup_size;
    uint first = gl_LocalInvocationIndex * each;
    uint own_sum = 0u;
    for (uint digit = first; digit < first + each; ++digit) {
        own_sum += digit_totals[digit];
    }
    uint place = sum_before(own_sum);
    for (uint digit = first; digit < first + each; ++digit) {
        next_places[digit] = place + tallies[tally_of(digit, gl_WorkGroupID.x)];
        place += digit_totals[digit];
        forget_holders(digit);
    }
    // Only the later rounds read it.
    if (unculled_count >= 0 && gl_GlobalInvocationID.x == workgroup_size - 1u) {
        kept_count = place;
    }
}

void main() {
    find_first_places();
    uint own_word = gl_LocalInvocationIndex / 32u;
    uint own_bit = 1u << gl_LocalInvocationIndex % 32u;
    uvec2 stretch = own_stretch();
    for (uint first = stretch.x; first < stretch.y; first += workgroup_size) {
        uint place = first + gl_LocalInvocationIndex;
        uvec2 pair = source_pairs[min(place, stretch.y - 1u)];
        bool holds = place < stretch.y && pair.y != NO_SPRITE;
        uint digit = digit_of(pair);
        meet();
        if (holds) {
            atomicOr(holders[digit * words_a_digit + own_word], own_bit);
        }
        meet();
        int before = 0;
        int alike = 0;
        for (uint word = 0u; word < words_a_digit; ++word) {
            uint bits = holders[digit * words_a_digit + word];
            before += bitCount(bits & (word < own_word ? ~0u : word == own_word ? own_bit - 1u : 0u));
            alike += bitCount(bits);
        }
        uint new_place = next_places[digit] + uint(before);
        meet();
        if (holds) {
            target_pairs[new_place] = pair;
            if (before == alike - 1) {
                next_places[digit] = new_place + 1u;
                forget_holders(digit);
            }
        }
    }
}
