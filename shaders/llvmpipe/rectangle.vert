// array.vert, with the outputs that llvmpipe's fast path for rectangles wants. See src/render/llvmpipe/.

#include "lib/texels.glsl"
#include "lib/quads.glsl"
#include "lib/sprite.glsl"
#include "lib/direction.glsl"
#include "lib/instances.glsl"
#include "lib/placement.glsl"

// Colours come first: with the UV first, Mesa 22 draws garbage on its rectangle path.
#if defined(TINTED) || defined(FLASHED)
out vec4 multiply_color;
#endif
#ifdef FLASHED
out vec3 add_color;
#endif
out vec2 swapped_uv;

// Rounding must not push an edge past the viewport: a clipped quad is no longer a rectangle.
vec2 keep_in_viewport(vec2 position) {
    return mix(position, clamp(position, -1.0, 1.0), lessThan(abs(position), vec2(1.000001)));
}

// llvmpipe truncates the step from pixel to pixel, and copies whole rows only if that gives exactly one texel.
vec2 round_step_up(vec2 texel) { return vec2(texel.x + min(texel.x / 131072.0, 1.0 / 256.0), texel.y); }

void main() {
    Sprite sprite = instance_at(quad_number());
    Corner corner = place_corner(sprite, quad_number());
    gl_Position = vec4(keep_in_viewport(corner.clip_position.xy), corner.clip_position.zw);
    // Newer Mesa takes its rectangle path only if the coordinates are read swapped.
    swapped_uv = atlas_uv(corner.frame, round_step_up(corner.texel)).yx;
#if defined(TINTED) || defined(FLASHED)
    multiply_color = multiply_color_of(sprite);
#endif
#ifdef FLASHED
    add_color = add_color_of(sprite);
#endif
}
