// Reads the light map of src/render/targets/light_map.hpp.

#ifdef HAS_LIGHTING
uniform COLOR_PRECISION sampler2D flipbook_light_map;
// The part of the texture that it fills, and then the last centres within that.
uniform vec4 flipbook_light_map_extent;
in vec4 flipbook_lit_place;

COLOR_PRECISION vec3 flipbook_light() {
    vec2 at = (flipbook_lit_place.xy / flipbook_lit_place.z * 0.5 + 0.5) * flipbook_light_map_extent.xy;
    COLOR_PRECISION vec3 light = textureLod(flipbook_light_map, min(at, flipbook_light_map_extent.zw), 0.0).rgb;
    return flipbook_lit_place.w > 0.5 ? light : vec3(1.0);
}
#endif
