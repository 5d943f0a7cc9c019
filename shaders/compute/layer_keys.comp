// Gives each pair its sprite's layer as its key.

#include "compute/buffers.glsl"
#include "lib/texels.glsl"
#include "lib/direction.glsl"
#include "lib/residents.glsl"
#include "lib/movers.glsl"

// As in radix.glsl.
uniform int unculled_count;
uniform int lowest_layer;

void main() {
    uint count = unculled_count >= 0 ? uint(unculled_count) : kept_count;
    for (uint place = gl_GlobalInvocationID.x; place < count; place += item_stride()) {
        uint quad = target_pairs[place].y;
        if (quad != NO_SPRITE) {
            target_pairs[place].x = uint(resident_at(entry_of_quad(int(quad)).place).layer - lowest_layer);
        }
    }
}
