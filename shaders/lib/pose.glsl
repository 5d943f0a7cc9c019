// Takes the time to frameX/frameY, and so to a row of the frame table, for a sprite in a crowd.
//
// A float cannot hold a clock, so this works in integers, from the same clock and playback as Sheet::pose.
// Nothing is kept from frame to frame, and nothing ages.

#include "lib/int64.glsl"

// In microseconds.
uniform uvec2 clock;
uniform usampler2D crowd_tracks;
uniform usampler2D crowd_steps;

// A `TrackEntry`.
struct Track {
    uvec3 cycles_a_nanosecond;
    int first_step;
    int step_count;
    bool is_uneven;
    uvec2 earliest_nanos;
    uvec2 latest_nanos;
};

Track track_at(int row) {
    const uvec2 long_ago = uvec2(0u, 3u << 30);
    uvec4 rate, ends;
    texel_pair_in(crowd_tracks, row, rate, ends);
    return Track(rate.xyz, int(rate.w), int(ends.w & ~TRACK_UNEVEN), (ends.w & TRACK_UNEVEN) != 0u,
                 ends.x != 0u ? uvec2(ends.x, 0u) : long_ago, ends.yz);
}

// As `shown_position`: nanoseconds of the clip. A negative speed is 2^32 too large as a uint.
uvec2 nanos_played(uvec2 time, uvec2 origin, int running_speed, bool backwards) {
    uvec2 product = multiply64(time.x, uint(running_speed));
    product.y += time.y * uint(running_speed) - (running_speed < 0 ? time.x : 0u);
    return subtract64(product, add64(origin, uvec2(backwards, 0u)));
}

// A clip that ends holds its first frame before it starts, and its last one afterwards.
uvec2 clamp_to_track(uvec2 nanos, Track track) {
    return signed_less(nanos, track.earliest_nanos) ? track.earliest_nanos
           : signed_less(track.latest_nanos, nanos) ? track.latest_nanos
                                                    : nanos;
}

// A binary search of the `StepEntry`s: each has its start, its frame, and the frame before.
int uneven_frame_at(uvec2 fraction, Track track) {
    int first = track.first_step;
    for (int count = track.step_count; count > 1; count -= count >> 1) {
        int middle = first + (count >> 1);
        first = unsigned_less(fraction, texel_in(crowd_steps, middle).xy) ? first : middle;
    }
    return int(texel_in(crowd_steps, first).z);
}

// A float finds the nearest change of frame, and the integers tell which side of it we are on.
int even_frame_at(uvec2 fraction, Track track) {
    int nearest = int(float(fraction.y >> 8) / 16777216.0 * float(track.step_count) + 0.5);
    uvec4 change = texel_in(crowd_steps, track.first_step + (nearest < track.step_count ? nearest : 0));
    return int(int(subtract64(fraction, change.xy).y) < 0 ? change.w : change.z);
}

// The fraction of a cycle is in units of 2^-64.
int frame_in_cycle(uvec2 fraction, Track track) {
    return track.is_uneven ? uneven_frame_at(fraction, track) : even_frame_at(fraction, track);
}

// `playback` is the first half of a `ResidentSprite`: its origin, its speed and its track.
uvec2 cycle_fraction_at(uvec2 time, uvec4 playback, bool paused, Track track) {
    int speed = int(playback.z);
    int running_speed = paused ? 0 : speed;
    uvec2 nanos = clamp_to_track(nanos_played(time, playback.xy, running_speed, speed < 0), track);

    // Rounding has moved the fraction by less than this. Leaning the way that time runs, a pose is never late.
    int error = abs(int(nanos.y)) + 3;
    int lean = running_speed < 0 ? -error : error;
    return add64(middle_of_product(nanos, track.cycles_a_nanosecond), uvec2(lean, lean >> 31));
}
