// One corner of the square round a light, which is a `LightRecord` of src/render/targets/light_map.hpp.

#include "lib/texels.glsl"
#include "lib/quads.glsl"
#include "lib/stream.glsl"
#include "lib/view.glsl"

uniform int first_instance_texel;

// From the light, in radii. For a cone, x is the way that it points.
out vec2 from_light;
out vec3 color;
// Half of a cone's angle, or 0; and how much of that it fades over.
out vec2 angles;

void main() {
    int first = first_instance_texel + 3 * quad_number();
    vec4 place = uintBitsToFloat(column_texel(first));
    vec4 color_and_fade = uintBitsToFloat(column_texel(first + 1));
    vec2 direction = uintBitsToFloat(column_texel(first + 2).xy);
    vec2 corner = quad_corner * 2.0 - 1.0;
    from_light = place.w > 0.0 ? corner * mat2(direction, -direction.y, direction.x) : corner;
    color = color_and_fade.rgb;
    angles = vec2(place.w, color_and_fade.w);
    vec2 point = view_axes * (place.xy - view_origin + corner * place.z) + view_fraction;
    gl_Position = is_spare_quad() ? vec4(0.0, 0.0, 0.0, 1.0) : clip_position(point, 0.0);
    // The map has no depth, so nothing need be clipped for it.
    gl_Position.z = 0.5 * gl_Position.w;
}
