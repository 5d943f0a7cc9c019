// One instance is one sprite, and its four vertices are the corners.
// The program prepends the version and these switches:
//   TRIMMINGS  the instance has an edge and colours      FREE    shapes may be rotated
//   COLOURING  0 none, 1 tint, 2 tint and flash          CLAMPS  see clamped.frag
//   BLOCK      if not 0, an instance is this many sprites, fetched from a buffer texture

uniform mat4 to_clip;
uniform vec2 texel_size;

#if BLOCK
uniform samplerBuffer shapes;
uniform ivec2 shape_range;
#elif CLAMPS
layout(location = 0) in vec4 corners;
layout(location = 1) in ivec4 uv_words;
#else
layout(location = 0) in vec4 corners;
layout(location = 1) in vec4 uv_rect;
#endif
#if TRIMMINGS
layout(location = 2) in vec2 edge;
layout(location = 3) in vec4 instance_multiply;
layout(location = 4) in vec4 instance_add;
#endif

// Colours come first: with the UV first, Mesa 22 draws garbage on its rectangle path.
#if COLOURING >= 1
out vec4 multiply_color;
#endif
#if COLOURING >= 2
out vec3 add_color;
#endif
out vec2 uv;
#if CLAMPS
flat out vec4 quad;
flat out vec4 ink;

vec2 halves(int word) { return vec2((word << 16) >> 16, word >> 16); }
#endif

void main() {
#if BLOCK
    int shape = shape_range.x + gl_InstanceID * BLOCK + (gl_VertexID >> 2);
    int row = 2 * min(shape, shape_range.y - 1);
    vec4 corners = shape < shape_range.y ? texelFetch(shapes, row) : vec4(0.0);
    vec4 uv_rect = texelFetch(shapes, row + 1);
#endif
    bvec2 far = bvec2((gl_VertexID & 1) != 0, (gl_VertexID & 2) != 0);
#if FREE
    vec2 position = far.y ? corners.zw - (far.x ? vec2(0.0) : edge) : corners.xy + (far.x ? edge : vec2(0.0));
    gl_Position = to_clip * vec4(position, 0.0, 1.0);
#else
    gl_Position = to_clip * vec4(mix(corners.xy, corners.zw, far), 0.0, 1.0);
#endif
#if IN_VIEWPORT
    // Rounding must not push an edge past the viewport: a clipped quad is no longer a rectangle.
    vec2 inside = clamp(gl_Position.xy, -1.0, 1.0);
    gl_Position.xy = mix(gl_Position.xy, inside, lessThan(abs(gl_Position.xy), vec2(1.000001)));
#endif

#if CLAMPS
    quad = vec4(halves(uv_words.x), halves(uv_words.y));
    ink = vec4(halves(uv_words.z), halves(uv_words.w));
    uv = vec2(far) * quad.xy;
#elif IN_VIEWPORT
    // llvmpipe truncates the step from pixel to pixel, and copies whole rows only if that gives exactly one texel.
    float nudge = clamp((uv_rect.z - uv_rect.x) / 131072.0, 0.0, 1.0 / 256.0);
    uv = (mix(uv_rect.xy, uv_rect.zw + vec2(nudge, 0.0), far) * texel_size).UV_ORDER;
#else
    uv = (mix(uv_rect.xy, uv_rect.zw, far) * texel_size).UV_ORDER;
#endif
#if COLOURING >= 1
    multiply_color = instance_multiply;
#endif
#if COLOURING >= 2
    add_color = instance_add.rgb;
#endif
}
