// Hands sprite.frag what it needs. Outputs are `flat` only where they must be: browsers on Direct3D and Metal emulate
// that, at a cost for each triangle.

#include "lib/color_precision.glsl"

out COLOR_PRECISION vec4 multiply_color;
out COLOR_PRECISION vec3 add_color;
out vec3 uv;

#ifdef CLAMP_TO_FRAME
// The frame's size, and then where its top left would be in the atlas.
out vec4 flipbook_frame;
out vec4 flipbook_trim;

// The filters treat both axes alike, so they need not know that a frame is transposed.
void write_frame(Frame frame, vec2 texel) {
    vec4 size_and_origin = vec4(frame.size, frame.atlas_origin);
    uv = vec3(frame.is_transposed ? texel.yx : texel, frame.page);
    flipbook_frame = frame.is_transposed ? size_and_origin.yxwz : size_and_origin;
    flipbook_trim = frame.is_transposed ? frame.trim.yxwz : frame.trim;
}
#else
void write_frame(Frame frame, vec2 texel) { uv = vec3(atlas_uv(frame, texel), frame.page); }
#endif

#ifdef HOST_SHADER
out float flipbook_transposed;
out vec2 flipbook_full_size;
#endif
#ifdef HAS_SHADER_DATA
out vec4 flipbook_data;
#endif
#ifdef HAS_PALETTE
// The row of the palette's first swap, and how many it has.
out vec2 flipbook_swaps;
#endif
#ifdef DUAL_SOURCE_BLEND
out float flipbook_blend;
#endif

#ifdef MIXED_FILTERS
out float flipbook_own_filter;
#endif
#ifdef HAS_COVER
// The innermost clip, the figure, and that one's kind.
flat out ivec3 flipbook_links;
// The point for the clips, and then the one in the figure.
out vec4 flipbook_points;
#endif
#ifdef HAS_LIGHTING
// The x, y and w of clip space, and then 1 if the sprite is lit.
out vec4 flipbook_lit_place;
#endif

#ifdef PLANE_DEPTH
// `DepthPlanes`, in src/render/space.hpp, explains these.
uniform vec3 plane_normal;
uniform vec4 plane_at_origin;
uniform vec4 plane_a_unit;
flat out vec3 flipbook_depth_plane;
out vec3 flipbook_clip_position;

void write_depth_plane(vec3 position, vec4 clip_position) {
    vec4 plane = plane_at_origin + dot(plane_normal, position) * plane_a_unit;
    flipbook_depth_plane = plane.z != 0.0 ? -plane.xyw / plane.z : vec3(0.0);
    flipbook_clip_position = clip_position.xyw;
}
#endif

void write_outputs(Sprite sprite, int row, Corner corner) {
    gl_Position = corner.clip_position;
    multiply_color = multiply_color_of(sprite);
    add_color = add_color_of(sprite);
    write_frame(corner.frame, corner.texel);
#ifdef PLANE_DEPTH
    write_depth_plane(vec3(is_grouped ? group_anchor : sprite.position, z_of(row)), corner.clip_position);
#endif
#ifdef HOST_SHADER
    flipbook_full_size = corner.full_size;
    flipbook_transposed = corner.frame.is_transposed ? 1.0 : 0.0;
#endif
#ifdef HAS_SHADER_DATA
    flipbook_data = shader_data_of(row);
#endif
#ifdef HAS_PALETTE
    flipbook_swaps = vec2(palette_of(row).x + 1u, swap_count(palette_of(row)));
#endif
#ifdef DUAL_SOURCE_BLEND
    flipbook_blend = float(sprite.blend);
#endif
#ifdef MIXED_FILTERS
    flipbook_own_filter = float(own_filter);
#endif
#ifdef HAS_NODES
    multiply_color = multiply_color_of(sprite) * node_tint;
    add_color = add_color_of(sprite) * node_tint.rgb;
#endif
#ifdef HAS_COVER
    flipbook_links = ivec3(group_clip, figure, figure != 0 ? flipbook_figure_kind(flipbook_node_bits(figure + 3).w) : 0);
    flipbook_points = vec4(corner.point, point_in_figure);
#endif
#ifdef HAS_LIGHTING
    flipbook_lit_place = vec4(corner.clip_position.xyw, is_lit(sprite) ? 1.0 : 0.0);
#endif
}
