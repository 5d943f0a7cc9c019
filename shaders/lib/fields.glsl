// Glyphs whose texels are distances to their edges: src/sheet/field.hpp.

#ifdef HAS_FIELDS
// `kind` is a filter from FIELD_RED on, with FIELD_MIPMAP added if a mipmap was read.
vec4 flipbook_field(vec4 texel, int kind) {
    bool is_mipmap = kind >= FIELD_RED + FIELD_MIPMAP;
    kind -= is_mipmap ? FIELD_MIPMAP : 0;
    // An edge is one pixel wide. Once a pixel spans the whole range, the averaged distances are the coverage.
    float texels_a_pixel = max(0.5 * (flipbook_footprint.x + flipbook_footprint.y), 1e-4);
    float gain = is_mipmap ? 1.0 : max(2.0 * FIELD_RANGE / texels_a_pixel, 1.0);
    vec3 cover = clamp((texel.rgb * (255.0 / FIELD_ALPHA) - 0.5) * gain + 0.5, 0.0, 1.0);
    // With this, it and what is drawn over it fade as one picture would.
    float opacity = multiply_color.a;
    float uncovered = opacity > 0.999 ? 1.0 : (1.0 - cover.b) / (1.0 - opacity * cover.b);
    return vec4(kind == FIELD_RED ? cover.r : kind == FIELD_GREEN ? cover.g : cover.g * uncovered);
}
#endif
