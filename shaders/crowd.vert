// One corner of a sprite that lives on the GPU, which also poses it: Crowd::draw.

#include "lib/texels.glsl"
#include "lib/quads.glsl"
#include "lib/sprite.glsl"
#include "lib/residents.glsl"
#include "lib/placement.glsl"
#include "lib/sprite_outputs.glsl"

void main() {
    int index = resident_index(quad_number());
    vec2 position = resident_position(index, quad_number());
    if (!is_drawable(index) || !is_finite(vec3(position, z_of(index)))) {
        // All four corners meet, and the quad has no area.
        gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
        return;
    }
    Sprite sprite = resident_at(index, position);
    write_outputs(sprite, index, place_corner(sprite, index));
}
