// Writes a premultiplied colour.

#ifdef DUAL_SOURCE_BLEND
// Only a draw whose blend reads the second output may have one: some AMD and Intel drivers crash otherwise.
layout(location = 0, index = 0) out vec4 fragment;
// How much of each channel behind is taken away.
layout(location = 0, index = 1) out vec4 flipbook_taken;
in float flipbook_blend;

void flipbook_write(vec4 color) {
    int blend = int(flipbook_blend + 0.5);
    flipbook_taken = blend == BLEND_MULTIPLY ? vec4(color.a - color.rgb, 0.0) : blend == BLEND_SCREEN ? color : color.aaaa;
    fragment = blend == BLEND_MULTIPLY ? vec4(0.0) : color;
}
#else
out COLOR_PRECISION vec4 fragment;

void flipbook_write(COLOR_PRECISION vec4 color) { fragment = color; }
#endif
