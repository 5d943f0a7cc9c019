// How much of a pixel a shape covers, from its distance to the outline. src/base/figure.hpp has the layout.

#ifdef HAS_COVER
// What one pixel across and one down are, in the figure's own units.
mat2 flipbook_figure_steps;

// The share of a pixel that lies inside a straight edge, when its centre is `distance` outside that.
float flipbook_inside(float distance, float pixel_width) { return clamp(0.5 - distance / pixel_width, 0.0, 1.0); }

// Measured along a direction, which need not be of length 1.
float flipbook_pixel_width(vec2 direction) {
    direction = dot(direction, direction) > 1e-20 ? normalize(direction) : vec2(1.0, 0.0);
    return max(length(direction * flipbook_figure_steps), 1e-12);
}

// Ink that reaches from the outline to `thickness` inside it. `outward` is across the outline.
float flipbook_ink(float distance, vec2 outward, float thickness) {
    float width = flipbook_pixel_width(outward);
    return flipbook_inside(distance, width) - flipbook_inside(min(distance + thickness, width), width);
}

float flipbook_box_cover(vec2 point, vec2 half_size, float radius, float thickness) {
    vec2 past = abs(point) - half_size + radius;
    vec2 outward = min(past.x, past.y) > 0.0 ? past : past.x > past.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
    float distance = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - radius;
    return flipbook_ink(distance, outward * (step(0.0, point) * 2.0 - 1.0), thickness);
}

// `half_angle` is a cosine and a sine.
float flipbook_wedge_cover(vec2 point, vec2 middle, vec2 half_angle) {
    vec2 side = vec2(-middle.y, middle.x);
    side = dot(point, side) < 0.0 ? -side : side;
    vec2 near_normal = side * half_angle.x - middle * half_angle.y;
    float width = flipbook_pixel_width(near_normal);
    float cover = flipbook_inside(dot(point, near_normal), width);
    // Where the wedge or its gap is narrow, one pixel may hold both edges.
    float far_cover = flipbook_inside(dot(point, side * half_angle.x + middle * half_angle.y), width);
    return clamp(half_angle.x > 0.7 ? cover - far_cover : half_angle.x < -0.7 ? cover + 1.0 - far_cover : cover, 0.0, 1.0);
}

float flipbook_path_cover(vec2 point, vec3 band, bool is_polygon, float thickness) {
    point = band.z != 0.0 ? point.yx : point;
    vec2 nearest = vec2(1e15);
    bool is_inside = false;
    for (int texel = int(band.x); texel < int(band.x) + int(band.y); ++texel) {
        vec4 ends = flipbook_node(texel);
        vec2 along = ends.zw - ends.xy;
        vec2 offset = point - ends.xy;
        vec2 away = offset - along * clamp(dot(offset, along) / max(dot(along, along), 1e-30), 0.0, 1.0);
        nearest = dot(away, away) < dot(nearest, nearest) ? away : nearest;
        bool is_crossed = (ends.y > point.y) != (ends.w > point.y) && (along.x * offset.y > along.y * offset.x) == (along.y > 0.0);
        is_inside = is_inside != is_crossed;
    }
    float distance = !is_polygon ? length(nearest) - 0.5 * thickness : is_inside ? -length(nearest) : length(nearest);
    return flipbook_ink(distance, band.z != 0.0 ? nearest.yx : nearest, thickness);
}

float flipbook_shape_cover(int figure, int kind, vec2 point) {
    vec4 measures = flipbook_node(figure + 2);
    vec3 rest = flipbook_node(figure + 3).xyz;
    if (kind >= FIGURE_POLYGON) {
        return flipbook_path_cover(point, measures.xyz, kind == FIGURE_POLYGON, rest.z);
    }
    bool is_arc = kind == FIGURE_ARC;
    float cover = flipbook_box_cover(is_arc ? point : point - measures.xy, is_arc ? rest.xx : measures.zw, rest.x, rest.z);
    return is_arc ? cover * flipbook_wedge_cover(point, measures.xy, measures.zw) : cover;
}
#endif
