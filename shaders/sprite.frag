// One pixel of a sprite.
//
// A host's shader follows this file and shares its global names, so any new one must begin with flipbook_.
// Use no struct here: some Adreno drivers hold the members of one in 16 bits.

#include "lib/color_precision.glsl"

in COLOR_PRECISION vec4 multiply_color;
in COLOR_PRECISION vec3 add_color;
// In the frame's texels with CLAMP_TO_FRAME, and else in the atlas. z is the atlas page.
in vec3 uv;

#include "lib/srgb.glsl"
#include "lib/atlas.glsl"
#include "lib/palette_swap.glsl"
#include "lib/filters.glsl"
#include "lib/host_shader.glsl"
#include "lib/blend.glsl"
#include "lib/plane_depth.glsl"

#ifdef DEPTH_CUTOUT
uniform float flipbook_cutout;
#endif

void main() {
#ifdef CLAMP_TO_FRAME
    flipbook_measure_footprint();
#endif
#if defined(HOST_SHADER)
    vec4 texel = flipbook_run_host_shader();
#elif defined(CLAMP_TO_FRAME)
    vec4 texel = flipbook_filter(uv.xy);
#else
    COLOR_PRECISION vec4 texel = flipbook_read(uv.xy);
#endif
    COLOR_PRECISION vec4 color = texel * multiply_color + vec4(texel.a * add_color, 0.0);
#ifdef DEPTH_CUTOUT
    if (color.a < flipbook_cutout) {
        discard;
    }
    color = vec4(color.rgb / color.a, 1.0);
    flipbook_write_depth();
#endif
    flipbook_write(flipbook_for_target(color));
}
