// Quads that the processor has placed in pixels: a `Shape` and, unless FEATURES is 0, its `Colors`.
// FEATURES is a `RectangleFeatures`: 0 none, 1 some are turned or transposed, 2 or tinted, 3 or flashed.

uniform mat4 to_clip;
uniform vec2 texel_size;
uniform float filter_reach;

// Colours come first: with the UV first, Mesa 22 draws garbage on its rectangle path.
#if FEATURES >= 2
out vec4 multiply_color;
#endif
#if FEATURES >= 3
out vec3 add_color;
#endif
out vec2 uv;

void main() {
    int row = quad_row();
    bvec2 far = is_far_corner();
    vec4 corners = uintBitsToFloat(record_front(row));
    uvec4 back = record_back(row);
    vec2 position = mix(corners.xy, corners.zw, far);
    vec4 uv_rect = uintBitsToFloat(back);
    // As in place.glsl, a centre exactly between two texels takes the second.
    vec2 texels_a_pixel = abs(uv_rect.zw - uv_rect.xy) / max(abs(corners.zw - corners.xy), 1.0);
    uv_rect += filter_reach == 0.0 ? min(vec4(1.0 / 512.0), texels_a_pixel.xyxy / 64.0) : vec4(0.0);
    // llvmpipe truncates the step from pixel to pixel, and copies whole rows only if that gives exactly one texel.
    uv_rect.z += clamp((uv_rect.z - uv_rect.x) / 131072.0, 0.0, 1.0 / 256.0);
    bool transposed = false;
#if FEATURES >= 1
    uvec2 colors = side_pair(row);
    transposed = (colors.y >> 25) != 0u;
    if ((colors.y >> 24 & 1u) != 0u) {
        vec2 edge = uintBitsToFloat(back.zw);
        position = far.y ? corners.zw - (far.x ? vec2(0.0) : edge) : corners.xy + (far.x ? edge : vec2(0.0));
        uv_rect = 0.5 * vec4(pair_from(back.x), pair_from(back.y));
    }
#endif
    gl_Position = to_clip * vec4(position, 0.0, 1.0);
    // Rounding must not push an edge past the viewport: a clipped quad is no longer a rectangle.
    vec2 inside = clamp(gl_Position.xy, -1.0, 1.0);
    gl_Position.xy = mix(gl_Position.xy, inside, lessThan(abs(gl_Position.xy), vec2(1.000001)));
    // Newer Mesa takes its rectangle path only if the coordinates are read swapped.
    vec2 in_atlas = mix(uv_rect.xy, uv_rect.zw, far);
    uv = ((transposed ? in_atlas.yx : in_atlas) * texel_size).yx;
#if FEATURES >= 2
    multiply_color = color_from(colors.x);
#endif
#if FEATURES >= 3
    add_color = color_from(colors.y).rgb;
#endif
}
