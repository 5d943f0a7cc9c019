// Poses each sprite in view, lists it with its frame for crowd.vert, and writes the draw call.

#include "compute/buffers.glsl"
#include "lib/texels.glsl"
#include "lib/direction.glsl"
#include "lib/residents.glsl"
#include "lib/movers.glsl"

// Two entries in each texel.
layout(rgba32ui, binding = 0) writeonly uniform highp uimage2D posed_list;
uniform int quads_an_instance;

// The last instance may have more quads than there are sprites.
uvec2 entry_at(uint place) {
    if (place >= kept_count) {
        return uvec2(0u, NO_SPRITE);
    }
    Entry entry = entry_of_quad(int(source_pairs[place].y));
    Resident resident = resident_at(entry.place);
    // One at the very edge of the region may have gone without the CPU asking for a new list.
    return uvec2(entry.place, !has_flag(resident, RESIDENT_DRAWABLE) ? NO_SPRITE : is_particle(resident) ? entry.slot : uint(frame_of(resident)));
}

void main() {
    uint an_instance = uint(quads_an_instance);
    uint instances = (kept_count + an_instance - 1u) / an_instance;
    for (uint texel = gl_GlobalInvocationID.x; 2u * texel < instances * an_instance; texel += item_stride()) {
        imageStore(posed_list, place_of(int(texel)), uvec4(entry_at(2u * texel), entry_at(2u * texel + 1u)));
    }
    if (gl_GlobalInvocationID.x == 0u) {
        draw_arguments = uint[5](6u * an_instance, instances, 0u, 0u, 0u);
    }
}
