// One corner of a sprite that the CPU has culled and posed: Renderer::draw.

#include "lib/texels.glsl"
#include "lib/quads.glsl"
#include "lib/sprite.glsl"
#include "lib/direction.glsl"
#include "lib/instances.glsl"
#include "lib/placement.glsl"
#include "lib/sprite_outputs.glsl"

void main() {
    int row = instance_row(quad_number());
    Sprite sprite = instance_at(row);
#ifdef HAS_NODES
    follow_link(link_of(row));
#endif
    write_outputs(sprite, row, place_corner(sprite, row));
}
