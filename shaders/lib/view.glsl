// From the world to the screen. `View` and `Space`, in src/render/, explain the uniforms.

uniform mat4 view_to_clip;
uniform mat2 view_axes;
uniform vec2 view_origin;
uniform vec2 view_fraction;
uniform vec2 view_whole;
uniform vec2 viewport_size;

#ifdef AXIS_ALIGNED
const bool view_is_flat = true;
const bool view_is_upright = true;
#else
uniform bool view_is_flat;
uniform bool view_is_upright;
#endif

#ifdef IN_3D
// Where a sprite's own x and y point in the world.
uniform vec3 sprite_x_axis;
uniform vec3 sprite_y_axis;

vec3 step_in_world(vec2 in_plane) { return sprite_x_axis * in_plane.x + sprite_y_axis * in_plane.y; }
#else
vec3 step_in_world(vec2 in_plane) { return vec3(in_plane, 0.0); }
#endif

// `point` is in pixels if the view is flat, and lacks `view_whole`.
vec4 clip_position(vec2 point, float z) {
    vec2 whole_point = point + view_whole;
#if defined(AXIS_ALIGNED)
    vec2 scale = vec2(view_to_clip[0].x, view_to_clip[1].y);
    return vec4(scale * whole_point + view_to_clip[3].xy, view_to_clip[3].z, 1.0);
#elif defined(IN_3D)
    return view_to_clip * vec4(whole_point, z, 1.0);
#else
    return view_to_clip[0] * whole_point.x + view_to_clip[1] * whole_point.y + view_to_clip[3];
#endif
}
