// The corners of a sprite that is a triangle, or the quad of a shape. src/base/figure.hpp has the layout.

#ifdef HAS_COVER
struct FigureCorner {
    // In the sprite's own pixels.
    vec2 point;
    // From 0 to 1 over the frame.
    vec2 uv;
    // From a step of `uv` to one of `point`.
    mat2 uv_axes;
};

// For shapes.glsl.
vec2 point_in_figure = vec2(0.0);

// The quad's second triangle is given no area.
FigureCorner triangle_corner(int corner) {
    vec4 first = flipbook_node(figure);
    vec4 second = flipbook_node(figure + 1);
    vec4 third = flipbook_node(figure + 2);
    uvec4 colors = flipbook_node_bits(figure + 3);
    vec4 color = unpack_color(corner == 0 ? colors.x : corner == 1 ? colors.y : colors.z) * (1.0 / 255.0);
    node_tint *= vec4(color.rgb, 1.0) * color.a;
    vec2 across = third.xy - second.zw;
    vec2 down = third.zw - second.zw;
    float area = across.x * down.y - across.y * down.x;
    // One point of the frame may fill a whole triangle.
    mat2 from_uv = mat2(down.y, -across.y, -down.x, across.x) / (abs(area) > 1e-12 ? area : 1e-12);
    return FigureCorner(corner == 0 ? first.xy : corner == 1 ? first.zw : second.xy,
                        corner == 0 ? second.zw : corner == 1 ? third.xy : third.zw,
                        abs(area) > 1e-12 ? mat2(first.zw - first.xy, second.xy - first.xy) * from_uv : mat2(65536.0));
}

FigureCorner shape_corner(int corner, uint header, mat2 axes_on_screen) {
    vec4 pair = flipbook_node(figure + (corner >> 1));
    bool is_right = (corner & 1) == 1;
    bool is_bottom = corner >= 2;
    uint sides = header >> FIGURE_SIDES_SHIFT;
    vec2 outward = vec2(is_right ? float(sides >> 2 & 1u) : -float(sides & 1u), is_bottom ? float(sides >> 3 & 1u) : -float(sides >> 1 & 1u));
    vec2 across = axes_on_screen[0];
    vec2 down = axes_on_screen[1];
    vec2 one_pixel = vec2(length(down), length(across)) / max(abs(across.x * down.y - across.y * down.x), 1e-20);
    return FigureCorner((is_right ? pair.zw : pair.xy) + outward * one_pixel, vec2(0.5), mat2(65536.0));
}

FigureCorner figure_corner(bool shows, mat2 axes_on_screen) {
    int corner = shows ? int(quad_corner.x) + 2 * int(quad_corner.y) : 0;
    uint header = flipbook_node_bits(figure + 3).w;
    if (flipbook_figure_kind(header) < FIGURE_BOX) {
        return triangle_corner(corner);
    }
    return shape_corner(corner, header, axes_on_screen);
}
#endif
