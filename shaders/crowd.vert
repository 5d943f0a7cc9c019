// One corner of a sprite that lives on the GPU: Crowd::draw.

#include "lib/texels.glsl"
#include "lib/quads.glsl"
#include "lib/sprite.glsl"
#include "lib/residents.glsl"
#include "lib/placement.glsl"
#include "lib/sprite_outputs.glsl"

// The sprites to draw, back to front.
uniform usampler2D draw_list;
uniform bool has_draw_list;

#ifdef HAS_NODES
// The sprites from this index on are a list's, and each has a `GuestRecord`.
uniform int first_guest;

void follow_guest(int index, inout Sprite sprite) {
    uint link = 0u;
    if (index >= first_guest) {
        int record = 1 + 2 * (index - first_guest);
        vec4 placement = flipbook_node(record);
        sprite.position = placement.xy;
        sprite.scale = placement.zw;
        link = flipbook_node_bits(record + 1).x;
    }
    follow_link(link);
}
#endif

void main() {
    int quad = quad_number();
#ifdef POSED_AHEAD
    // compute/pose.comp has listed each sprite with its frame.
    uvec4 two_entries = texel_in(draw_list, quad >> 1);
    uvec2 entry = (quad & 1) == 0 ? two_entries.xy : two_entries.zw;
    int index = int(entry.x);
    Resident resident = resident_at(index);
    bool shows = entry.y != NO_SPRITE;
#else
    int index = has_draw_list ? int(texel_in(draw_list, quad).x) : quad;
    Resident resident = resident_at(index);
    bool shows = is_drawable(resident);
#endif
    if (!shows) {
        // All four corners meet, and the quad has no area.
        gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
        return;
    }
    Sprite sprite;
    sprite.position = resident.position;
    sprite.scale = resident_scale(index);
    sprite.rotation = uintBitsToFloat(texel_in(crowd_rotations, index).x);
    sprite.tint = unpack_color(resident.tint);
    sprite.flash = unpack_color(resident.flash);
#ifdef POSED_AHEAD
    sprite.frame = int(entry.y);
#else
    sprite.frame = frame_of(resident);
#endif
    sprite.blend = resident.flags >> RESIDENT_BLEND_SHIFT & 3;
    sprite.layer = float(resident.layer);
#ifdef HAS_NODES
    follow_guest(index, sprite);
#endif
    write_outputs(sprite, index, place_corner(sprite, index));
}
