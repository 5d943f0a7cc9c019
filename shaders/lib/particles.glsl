// Works out the particle in one slot of an emitter, from the `EmitterRecord` of src/motion/emitter_record.hpp. It does
// what `Particles` does in src/motion/particles.cpp, which gives the reasons for the constants.

#include "lib/trail.glsl"

const float early_death = 0.999998;

uint scrambled(uint bits) {
    bits = (bits ^ bits >> 16) * 0x85EBCA6Bu;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35u;
    return bits ^ bits >> 16;
}

vec2 random_pair(uint key, uint draw) { return unpack_pair(scrambled(key + draw * 0x9E3779B9u)) * (1.0 / 65536.0); }

// From two `FloatSpan`s.
vec2 pair_within(vec4 spans, vec2 shares) { return spans.xz + spans.yw * shares; }

struct Emitter {
    int texel;
    uint flags;
    vec2 gravity;
    float drag;
    // Those of the lifetime and of the speed.
    vec4 first_spans;
};

Emitter emitter_at(int texel) {
    uvec4 forces = motion_bits_at(texel + 4);
    return Emitter(texel, forces.w, uintBitsToFloat(forces.xy), uintBitsToFloat(forces.z), motion_floats_at(texel + 1));
}

bool has_flag(Emitter emitter, uint flag) { return (emitter.flags & flag) != 0u; }

float count_in(Emitter emitter, int list) { return float(emitter.flags >> (EMITTER_COUNTS_SHIFT + 4 * list) & 15u); }

uint value_in(Emitter emitter, int list, int place) {
    uvec4 four = motion_bits_at(emitter.texel + EMITTER_LISTS_TEXEL + 2 * list + (place >> 2));
    uvec2 two = (place & 2) == 0 ? four.xy : four.zw;
    return (place & 1) == 0 ? two.x : two.y;
}

// The values on each side of that share of a life. It returns how far it is from the first to the second.
float values_over_life(Emitter emitter, int list, float share, out uvec2 values) {
    float place = share * (count_in(emitter, list) - 1.0);
    int before = min(int(place), 6);
    values = uvec2(value_in(emitter, list, before), value_in(emitter, list, before + 1));
    return place - float(before);
}

float number_over_life(Emitter emitter, int list, float share) {
    uvec2 values;
    float between = values_over_life(emitter, list, share, values);
    vec2 numbers = uintBitsToFloat(values);
    return numbers.x + (numbers.y - numbers.x) * between;
}

// Gives the particle's age in seconds, and the key of its random numbers. Returns whether it was ever born.
bool find_birth(Emitter emitter, uint slot, out float age, out uint key) {
    int source = emitter.texel + EMITTER_SOURCES_TEXEL;
    uvec4 slots = motion_bits_at(source);
    for (int tried = 0; tried < EMITTER_MOST_BURSTS && slot >= slots.z; ++tried) {
        source += 3;
        slots = motion_bits_at(source);
    }
    uvec4 rate = motion_bits_at(source + 1);
    uvec4 period_and_seed = motion_bits_at(source + 2);
    float period = uintBitsToFloat(period_and_seed.x);
    uvec4 start_and_stop = motion_bits_at(emitter.texel);

    uint from_end = slots.z - 1u - slot;
    uint back = slots.w == 1u ? from_end : from_end / slots.w;
    uint member = slots.w - 1u - (from_end - back * slots.w);
    uvec2 running = subtract64(clock, start_and_stop.xy);
    uvec2 since = subtract64(running, slots.xy);
    uvec2 fired = middle_of_product(since, rate.xyz);
    uint number = fired.y - back;
    float seconds = to_float(since) * 1e-6;
    age = period > 0.0 ? (float(back) + float(fired.x) * (1.0 / 4294967296.0)) * period : seconds;
    key = scrambled(scrambled(number + period_and_seed.y) ^ member);

    float longest_life = emitter.first_spans.x + max(emitter.first_spans.y, 0.0);
    bool has_begun = (period > 0.0 && has_flag(emitter, EMITTER_PREWARMS)) ||
                     (!is_negative(since) && (back <= fired.y || seconds > 2.0 * (longest_life + period)));
    return has_begun && (signed_less(running, start_and_stop.zw) || int(rate.w - number) >= 0);
}

// In a ring, `outward` is the angle of that point.
vec2 point_in_shape(int kind, vec2 size, vec2 chance, out float outward) {
    outward = 0.0;
    if (kind == SHAPE_RING) {
        outward = chance.y * 6.28318531;
        return direction_of(outward) * sqrt(size.x * size.x * (1.0 - chance.x) + size.y * size.y * chance.x);
    }
    return size * ((kind == SHAPE_LINE ? chance.xx : chance) - 0.5);
}

// The sprite comes placed as the emitter was at the particle's birth.
void fly(inout Sprite sprite, Emitter emitter, uint key, float age, float share, float speed) {
    vec2 direction_and_size = pair_within(motion_floats_at(emitter.texel + 2), random_pair(key, 2u));
    vec2 angle_and_spin = pair_within(motion_floats_at(emitter.texel + 3), random_pair(key, 3u));
    float outward;
    vec2 origin = point_in_shape(int(emitter.flags & 3u), motion_floats_at(emitter.texel + 5).xy, random_pair(key, 4u), outward);
    vec2 heading = direction_of(sprite.rotation);
    float direction = direction_and_size.x + (has_flag(emitter, EMITTER_IS_RADIAL) ? outward : 0.0);
    vec2 launch = turned(direction_of(direction) * sprite.scale, heading);
    vec2 gravity = emitter.gravity * max(abs(sprite.scale.x), abs(sprite.scale.y));
    vec2 factors = travel_factors(emitter.drag, age);
    float turn = angle_and_spin.x + angle_and_spin.y * age;

    sprite.position += turned(origin * sprite.scale, heading) + launch * (speed * factors.x) + gravity * factors.y;
    sprite.rotation += sprite.scale.x * sprite.scale.y < 0.0 ? -turn : turn;
    sprite.scale *= direction_and_size.y * number_over_life(emitter, LIST_SIZES, share);
    if (has_flag(emitter, EMITTER_FACES_TRAVEL)) {
        vec2 velocity = launch * (speed * exp(-min(emitter.drag * age, 64.0))) + gravity * factors.x;
        vec2 way = abs(velocity.x) + abs(velocity.y) > 1e-3 ? velocity : launch;
        sprite.rotation = atan(way.y, way.x) + turn;
        sprite.scale.x = abs(sprite.scale.x);
    }
}

vec4 particle_tint(vec4 emitters, Emitter emitter, float chance, float share) {
    uint chosen = value_in(emitter, LIST_TINTS, int(chance * count_in(emitter, LIST_TINTS)));
    uvec2 colors;
    float between = values_over_life(emitter, LIST_COLORS, share, colors);
    return tinted(tinted(emitters, unpack_color(chosen), 1.0), color_between(colors.x, colors.y, between),
                  number_over_life(emitter, LIST_OPACITIES, share));
}

// As `ParticleClock` in src/motion/emitter.cpp.
int particle_frame(Resident resident, Emitter emitter, float age, float share, float chance) {
    Track track = track_at(int(resident.playback.w));
    int clip = int(emitter.flags >> EMITTER_CLIP_SHIFT & 3u);
    bool is_paused = resident.playback.z == 0u || has_flag(resident, RESIDENT_PAUSED);
    uint speed = is_paused || clip > CLIP_STAGGERED ? 0u : uint(abs(int(resident.playback.z)));
    uint micros = uint(age * 1000001.0 + 1.0);
    uvec2 fraction;
    if (clip == CLIP_PLAYED) {
        fraction = cycle_fraction_at(uvec2(micros, 0u), is_paused ? resident.playback : uvec4(0u, 0u, speed, 0u), is_paused, track);
    } else {
        float clip_share = clip == CLIP_STRETCHED ? share * (2.0 - early_death) : chance + 1.0 / 131072.0;
        fraction = middle_of_product(multiply64(micros, speed), track.cycles_a_nanosecond);
        fraction.y += min(uint(clip_share * 16777216.0), 0xFFFFFFu) << 8;
    }
    return frame_in_cycle(fraction, track);
}

// The sprite comes as the emitter's own, and `emitter_now` is that after its motion. Returns whether the slot has a
// living particle.
bool become_particle(inout Sprite sprite, Sprite emitter_now, Resident resident, int motion, uint slot) {
    Emitter emitter = emitter_at(int(motion_bits_at(motion + 1).x));
    float age;
    uint key;
    bool was_born = find_birth(emitter, slot, age, key);
    vec2 life_and_speed = pair_within(emitter.first_spans, random_pair(key, 1u));
    if (!was_born || age >= life_and_speed.x * early_death) {
        return false;
    }
    if (has_flag(emitter, EMITTER_CARRIES)) {
        sprite = emitter_now;
    } else {
        uvec2 birth = subtract64(clock, uvec2(max(age * 999999.0 - 2.0, 0.0), 0u));
        uvec2 trail = motion_bits_at(emitter.texel + 5).zw;
        put_on_trail(sprite, int(trail.x), int(trail.y), birth);
        follow_motion(sprite, motion, birth);
    }
    float share = age / life_and_speed.x;
    vec2 tint_and_frame = random_pair(key, 5u);
    fly(sprite, emitter, key, age, share, life_and_speed.y);
    sprite.tint = particle_tint(emitter_now.tint, emitter, tint_and_frame.x, share);
    sprite.frame = particle_frame(resident, emitter, age, share, tint_and_frame.y);
    sprite.sorting_y = has_flag(emitter, EMITTER_SORTS_AS_ONE) ? emitter_now.position.y : sprite.position.y;
    return true;
}
