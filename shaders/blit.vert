// One upright rectangle, to show a render target in.

#include "lib/quads.glsl"

uniform mat4 view_to_clip;
// In the viewport's pixels.
uniform vec2 blit_corner;
uniform vec2 blit_size;
// The corner and the size of the part that is shown, from the top left, as fractions of the texture.
uniform vec4 blit_part;
out vec2 uv;

void main() {
    gl_Position = view_to_clip * vec4(blit_corner + blit_size * quad_corner, 0.0, 1.0);
    vec2 at = blit_part.xy + blit_part.zw * quad_corner;
    uv = vec2(at.x, 1.0 - at.y);
}
