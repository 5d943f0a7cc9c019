// The plane that a sprite lies in: the view's, or that of its group, which is a `GroupRecord`. They have the same form:
//
//     point = plane_axes * (position - plane_origin) + plane_fraction

#include "lib/nodes.glsl"

#ifdef HAS_NODES
mat2 plane_axes;
vec2 plane_origin;
vec2 plane_fraction;
bool plane_is_upright;

bool is_grouped = false;
vec2 group_anchor;
float group_sort_y;
// The texels of the innermost clip and of the sprite's figure; 0 for none.
int group_clip = 0;
int figure = 0;
// It is premultiplied, and takes in the colour of a triangle's corner.
vec4 node_tint = vec4(1.0);

void follow_link(uint link) {
    int group = int(link);
    if (link >= LINK_TO_FIGURE) {
        figure = int(link - LINK_TO_FIGURE);
        group = int(flipbook_node_bits(figure + 3).w >> FIGURE_GROUP_SHIFT);
    }
    plane_axes = view_axes;
    plane_origin = view_origin;
    plane_fraction = view_fraction;
    if (group != 0) {
        vec4 axes = flipbook_node(group);
        vec4 origin_and_fraction = flipbook_node(group + 1);
        uvec4 shared_with_root = flipbook_node_bits(group + 2);
        is_grouped = true;
        plane_axes = mat2(axes.xy, axes.zw);
        plane_origin = origin_and_fraction.xy;
        plane_fraction = origin_and_fraction.zw;
        group_anchor = uintBitsToFloat(shared_with_root.xy);
        group_sort_y = uintBitsToFloat(shared_with_root.z);
        group_clip = int(shared_with_root.w);
        node_tint = flipbook_node(group + 3);
    }
    plane_is_upright = view_is_upright && plane_axes[0].y == 0.0 && plane_axes[1].x == 0.0;
}
#else
#define plane_axes view_axes
#define plane_origin view_origin
#define plane_fraction view_fraction
#define plane_is_upright view_is_upright
const bool is_grouped = false;
const vec2 group_anchor = vec2(0.0);
const float group_sort_y = 0.0;
#endif

// What a step in the plane looks like at `at`, which counts from its origin, in pixels.
vec2 step_on_screen(vec3 at, vec2 in_plane) {
    if (view_is_flat) {
        return plane_axes * in_plane;
    }
    vec3 in_world = is_grouped ? vec3(group_anchor, at.z) + step_in_world(plane_axes * at.xy + plane_fraction - group_anchor) : at;
    vec4 point = view_to_clip * vec4(in_world, 1.0);
    vec4 slope = view_to_clip * vec4(step_in_world(is_grouped ? plane_axes * in_plane : in_plane), 0.0);
    return (slope.xy - point.xy * slope.w / point.w) / point.w * viewport_size * 0.5;
}
