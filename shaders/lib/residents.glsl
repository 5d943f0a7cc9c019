// Reads a crowd's sprites: the `ResidentSprite`s of src/render/crowd/records.hpp, and the arrays beside them.

uniform usampler2D crowd_sprites;
uniform usampler2D crowd_positions;
uniform usampler2D crowd_scales;
uniform usampler2D crowd_rotations;
uniform usampler2D crowd_columns;
uvec4 column_texel(int index) { return texel_in(crowd_columns, index); }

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

int frame_of(Resident resident) { return frame_now(resident.playback, (resident.flags & RESIDENT_PAUSED) != 0); }
