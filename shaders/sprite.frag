// One pixel of a sprite.
//
// A host's shader follows this file and shares its global names, so any new one must begin with flipbook_.
// Use no struct here: some Adreno drivers hold the members of one in 16 bits.

#include "lib/color_precision.glsl"

in COLOR_PRECISION vec4 multiply_color;
in COLOR_PRECISION vec3 add_color;
// In the frame's texels with CLAMP_TO_FRAME, and else in the atlas. z is the atlas page.
in vec3 uv;

#ifdef MIXED_FILTERS
in float flipbook_own_filter;
int flipbook_filter_kind() { return int(flipbook_own_filter + 0.5); }
#else
int flipbook_filter_kind() { return LAST_FILTER; }
#endif

#include "lib/srgb.glsl"
#include "lib/atlas.glsl"
#include "lib/palette_swap.glsl"
#include "lib/filters.glsl"
#include "lib/host_shader.glsl"
#ifdef HAS_COVER
#include "lib/nodes.glsl"
#endif
#include "lib/clips.glsl"
#include "lib/shapes.glsl"
#include "lib/lighting.glsl"
#include "lib/blend.glsl"
#include "lib/plane_depth.glsl"

#ifdef DEPTH_CUTOUT
uniform float flipbook_cutout;
#endif

#ifdef HAS_COVER
flat in ivec3 flipbook_links;
in vec4 flipbook_points;

float flipbook_cover() {
    vec4 across = dFdx(flipbook_points);
    vec4 down = dFdy(flipbook_points);
    flipbook_figure_steps = mat2(across.zw, down.zw);
    float cover = 1.0;
    if (flipbook_links.z >= FIGURE_BOX) {
        cover = flipbook_shape_cover(flipbook_links.y, flipbook_links.z, flipbook_points.zw);
    }
    if (flipbook_links.x != 0) {
        cover *= flipbook_clip_cover(flipbook_links.x, flipbook_points.xy, mat2(across.xy, down.xy));
    }
    return cover;
}
#endif

void main() {
    vec2 at = uv.xy;
#ifdef CLAMP_TO_FRAME
    flipbook_measure_footprint();
#endif
#ifdef HAS_COVER
    float cover = flipbook_cover();
    at = flipbook_links.z == FIGURE_REPEATING_TRIANGLE ? mod(at, floor(flipbook_frame.xy + 0.5)) : at;
#endif
#if defined(HOST_SHADER)
    vec4 texel = flipbook_run_host_shader(at);
#elif defined(CLAMP_TO_FRAME)
    vec4 texel = flipbook_filter(at);
#else
    COLOR_PRECISION vec4 texel = flipbook_read(at);
#endif
    COLOR_PRECISION vec4 color = texel * multiply_color + vec4(texel.a * add_color, 0.0);
#ifdef HAS_COVER
    color *= cover;
#endif
#ifdef HAS_LIGHTING
    color.rgb *= flipbook_light();
#endif
#ifdef DEPTH_CUTOUT
    if (color.a < flipbook_cutout) {
        discard;
    }
    color = vec4(color.rgb / color.a, 1.0);
    flipbook_write_depth();
#endif
    flipbook_write(flipbook_for_target(color));
}
