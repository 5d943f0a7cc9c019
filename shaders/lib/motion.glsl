// Moves a sprite by its motion: the record of src/motion/motion_record.hpp, worked out as `Displacement` does.
//
// Times are integers until they are short, so a motion is as exact after a month as after a second.

#include "lib/easing.glsl"

// Motions, emitters and trails.
uniform usampler2D crowd_motions;

uvec4 motion_bits_at(int texel) { return texel_in(crowd_motions, texel); }

vec4 motion_floats_at(int texel) { return uintBitsToFloat(motion_bits_at(texel)); }

vec2 turned(vec2 point, vec2 direction) { return direction * point.x + vec2(-direction.y, direction.x) * point.y; }

// Both colours run from 0 to 255, and so does the result.
vec4 tinted(vec4 color, vec4 tint, float opacity) {
    return clamp(floor(color * tint * (1.0 / 255.0) * vec4(1.0, 1.0, 1.0, opacity) + 0.5), 0.0, 255.0);
}

vec4 color_between(uint from, uint to, float share) {
    return clamp(floor(unpack_color(from) + (unpack_color(to) - unpack_color(from)) * share + 0.5), 0.0, 255.0);
}

// As `TravelFactors`: those of the velocity and of the acceleration.
vec2 travel_factors(float drag, float seconds) {
    float slowing = drag * seconds;
    vec2 shares;
    if (slowing < 0.5) {
        // A series, since the exact form would subtract numbers that are all but equal.
        shares.y = 0.5 + slowing * (-1.0 / 6.0 + slowing * (1.0 / 24.0 + slowing * (-1.0 / 120.0 + slowing * (1.0 / 720.0 - slowing / 5040.0))));
        shares.x = 1.0 - slowing * shares.y;
    } else {
        shares.x = (1.0 - exp(-min(slowing, 64.0))) / slowing;
        shares.y = (1.0 - shares.x) / slowing;
    }
    return shares * seconds * vec2(1.0, seconds);
}

// The distance at a velocity in fixed point: a multiple of 4,096, which a float holds exactly, and what is left.
vec2 steady_travel(uvec2 age, uvec2 velocity) {
    uvec2 way = middle_of_product(age, uvec3(velocity, int(velocity.y) >> 31));
    return vec2(float(int(way.y + (way.x >> 31))) * 4096.0, float(int(way.x)) * (1.0 / 1048576.0));
}

// As `TweenRecord::share_at`.
float tween_share(uvec4 timing, uvec2 age) {
    uvec2 delay = uvec2(timing.x >> TWEEN_DELAY_SHIFT | timing.y << (32 - TWEEN_DELAY_SHIFT), int(timing.y) >> TWEEN_DELAY_SHIFT);
    uvec2 played = subtract64(age, delay);
    int repeat = int(timing.x >> TWEEN_REPEAT_SHIFT & 3u);
    float share;
    if (repeat == REPEAT_ONCE) {
        share = unsigned_less(played, timing.zw) ? to_float(played) / to_float(timing.zw) : 1.0;
    } else {
        uint phase = high_of_product(played, timing.zw);
        share = float(phase << 1 >> 8) * (1.0 / 16777216.0);
        share = repeat == REPEAT_PINGPONG && phase >= 0x80000000u ? 1.0 - share : share;
    }
    return eased(int(timing.x >> TWEEN_EASE_SHIFT & 31u), is_negative(played) ? 0.0 : share);
}

// What the parts of a motion add up to.
struct Displacement {
    vec2 offset;
    float turn;
    vec2 scale;
    vec4 tint;
    float opacity;
};

void add_tween(inout Displacement displacement, int texel, uvec2 age) {
    uvec4 timing = motion_bits_at(texel);
    uvec4 ends = motion_bits_at(texel + 1);
    float share = tween_share(timing, age);
    vec4 numbers = uintBitsToFloat(ends);
    vec2 value = share == 1.0 ? numbers.zw : numbers.xy + (numbers.zw - numbers.xy) * share;
    int channel = int(timing.x & 7u);
    if (channel < CHANNEL_TURN) {
        displacement.offset += value;
    } else if (channel == CHANNEL_TURN) {
        displacement.turn += value.x;
    } else if (channel == CHANNEL_SCALE) {
        displacement.scale = value;
    } else if (channel == CHANNEL_TINT) {
        displacement.tint = color_between(ends.x, ends.z, share);
    } else {
        displacement.opacity = value.x;
    }
}

// The round part of a long way goes straight into the position, so that the rest is not rounded with it.
vec2 travel(inout vec2 position, int texel, bool travels_long, float drag, uvec2 age) {
    vec4 given = motion_floats_at(texel);
    float seconds = to_float(age) * 1e-6;
    bool is_steady = drag == 0.0 || drag * seconds > 16.0;
    if (travels_long && is_steady && !unsigned_less(age, uvec2(MOTION_LONG_AGE, 0u))) {
        uvec4 steady = motion_bits_at(texel + 1);
        vec2 x = steady_travel(age, steady.xy);
        vec2 y = steady_travel(age, steady.zw);
        position += vec2(x[0], y[0]);
        return vec2(x[1], y[1]) + (drag == 0.0 ? given.zw * (0.5 * seconds * seconds) : (given.xy - given.zw / drag) / drag);
    }
    vec2 factors = travel_factors(drag, seconds);
    return given.xy * factors.x + given.zw * factors.y;
}

// Returns whether the time is within the motion's life.
bool follow_motion(inout Sprite sprite, int record, uvec2 time) {
    uvec4 header = motion_bits_at(record);
    uint flags = header.z;
    int texel = record + 1 + int(flags & MOTION_EMITS);
    uvec2 age = subtract64(time, header.xy);
    bool is_alive = true;
    vec2 arm = vec2(0.0);
    if ((flags & (MOTION_IS_MORTAL | MOTION_HAS_CENTER)) != 0u) {
        uvec4 life = motion_bits_at(texel++);
        arm = uintBitsToFloat(life.zw);
        is_alive = (flags & MOTION_IS_MORTAL) == 0u || unsigned_less(age, life.xy);
        age = is_alive || is_negative(age) ? age : life.xy;
    }
    age = is_negative(age) ? uvec2(0u) : age;
    Displacement displacement = Displacement(vec2(0.0), 0.0, vec2(1.0), vec4(255.0), 1.0);
    if ((flags & MOTION_TRAVELS) != 0u) {
        bool travels_long = (flags & MOTION_TRAVELS_LONG) != 0u;
        displacement.offset = travel(sprite.position, texel, travels_long, uintBitsToFloat(header.w), age);
        texel += travels_long ? 2 : 1;
    }
    if ((flags & MOTION_SPINS) != 0u) {
        displacement.turn = float(int(high_of_product(age, motion_bits_at(texel++).xy))) * (6.28318531 / 4294967296.0);
    }
    for (int end = texel + 2 * int(flags >> MOTION_TWEEN_COUNT_SHIFT & 7u); texel < end; texel += 2) {
        add_tween(displacement, texel, age);
    }
    if (arm != vec2(0.0)) {
        vec2 along_axes = turned(arm, direction_of(-sprite.rotation)) * displacement.scale;
        displacement.offset += turned(along_axes, direction_of(sprite.rotation + displacement.turn)) - arm;
    }
    sprite.position += displacement.offset;
    sprite.rotation += displacement.turn;
    sprite.scale *= displacement.scale;
    sprite.tint = tinted(sprite.tint, displacement.tint, displacement.opacity);
    sprite.sorting_y = sprite.position.y;
    return is_alive;
}
