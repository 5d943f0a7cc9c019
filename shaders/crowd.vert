// One corner of a sprite that lives on the GPU: Crowd::draw.

#include "lib/texels.glsl"
#include "lib/quads.glsl"
#include "lib/direction.glsl"
#include "lib/residents.glsl"
#include "lib/movers.glsl"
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
        sprite.sorting_y = placement.y;
        link = flipbook_node_bits(record + 1).x;
    }
    follow_link(link);
}
#endif

void main() {
    int quad = quad_number();
#ifdef POSED_AHEAD
    // compute/pose.comp has listed each sprite with its frame, and each particle with its slot.
    uvec4 two_entries = texel_in(draw_list, quad >> 1);
    uvec2 entry = (quad & 1) == 0 ? two_entries.xy : two_entries.zw;
    int index = int(entry.x);
    uint slot = entry.y;
    Resident resident = resident_at(index);
    bool shows = entry.y != NO_SPRITE;
#else
    Entry entry = entry_of_quad(quad);
    uint slot = entry.slot;
    int index = has_draw_list && slot == NO_SPRITE ? int(texel_in(draw_list, entry.place).x) : entry.place;
    Resident resident = resident_at(index);
    bool shows = is_drawable(resident);
#endif
    Sprite sprite = sprite_of(resident, index);
    if (!shows || !bring_to_now(sprite, resident, index, slot)) {
        // All four corners meet, and the quad has no area.
        gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
        return;
    }
    if (!is_particle(resident)) {
#ifdef POSED_AHEAD
        sprite.frame = int(entry.y);
#else
        sprite.frame = frame_of(resident);
#endif
    }
#ifdef HAS_NODES
    follow_guest(index, sprite);
#endif
    write_outputs(sprite, index, place_corner(sprite, index));
}
