// One upright rectangle, to show a render target in.

#include "lib/quads.glsl"

uniform mat4 view_to_clip;
// In the viewport's pixels.
uniform vec2 blit_corner;
uniform vec2 blit_size;
out vec2 uv;

void main() {
    gl_Position = view_to_clip * vec4(blit_corner + blit_size * quad_corner, 0.0, 1.0);
    uv = vec2(quad_corner.x, 1.0 - quad_corner.y);
}
