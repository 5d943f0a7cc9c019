// The `ExtrasRecord` of extras.hpp, and how to read it.

struct Extras {
    // Left, top, right, bottom.
    vec4 crop;
    vec4 data;
    // The row and the serial of its header.
    uvec2 palette;
    float sort_y;
    bool has_sort_y;
};

Extras cropped_to(vec4 crop) { return Extras(crop, vec4(0.0), uvec2(0u), 0.0, false); }

Extras no_extras() { return cropped_to(vec4(-65536.0, -65536.0, 65536.0, 65536.0)); }

Extras extras_from(uvec4 crop, uvec4 data, uvec4 rest) {
    return Extras(uintBitsToFloat(crop), uintBitsToFloat(data), rest.xy, uintBitsToFloat(rest.z), rest.w != 0u);
}
