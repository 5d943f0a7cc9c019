// Reads a crowd's sprites: the `ResidentSprite`s of src/render/crowd/records.hpp, and the arrays beside them.

uniform usampler2D crowd_sprites;
uniform usampler2D crowd_positions;
uniform usampler2D crowd_scales;
#ifndef AXIS_ALIGNED
uniform usampler2D crowd_rotations;
#endif
uniform usampler2D crowd_columns;
uvec4 column_texel(int index) { return texel_in(crowd_columns, index); }

#include "lib/sprite.glsl"
#include "lib/columns.glsl"
#include "lib/pose.glsl"

struct Resident {
    // Its origin, its speed and its track.
    uvec4 playback;
    uint tint;
    uint flash;
    int layer;
    int flags;
    vec2 position;
};

Resident resident_at(int index) {
    uvec4 playback, style;
    texel_pair_in(crowd_sprites, index, playback, style);
    return Resident(playback, style.x, style.y, int(style.z << 16) >> 16, int(style.z >> 16),
                    uintBitsToFloat(texel_in(crowd_positions, index).xy));
}

vec2 resident_scale(int index) { return uintBitsToFloat(texel_in(crowd_scales, index).xy); }

// The CPU has checked every number but a position that came from a host's buffer.
bool is_drawable(Resident resident) {
    return (resident.flags & RESIDENT_DRAWABLE) != 0 && is_finite(resident.position.xyy);
}

bool has_flag(Resident resident, int flag) { return (resident.flags & flag) != 0; }

int frame_of(Resident resident) {
    Track track = track_at(int(resident.playback.w));
    return frame_in_cycle(cycle_fraction_at(clock, resident.playback, has_flag(resident, RESIDENT_PAUSED), track), track);
}

// As it is before any motion, and with no frame yet.
Sprite sprite_of(Resident resident, int index) {
    Sprite sprite;
    sprite.position = resident.position;
    sprite.scale = resident_scale(index);
#ifdef AXIS_ALIGNED
    sprite.rotation = 0.0;
#else
    sprite.rotation = uintBitsToFloat(texel_in(crowd_rotations, index).x);
#endif
    sprite.tint = unpack_color(resident.tint);
    sprite.flash = unpack_color(resident.flash);
    sprite.frame = 0;
    sprite.blend = resident.flags >> RESIDENT_BLEND_SHIFT & 3;
    sprite.layer = float(resident.layer);
    sprite.sorting_y = resident.position.y;
    return sprite;
}
