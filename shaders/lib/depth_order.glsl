// The depth that stands in for sorting. It depends on nothing but the view, so that separate draws interleave.

#ifdef DEPTH_ORDER
// The y in the middle of the view, from `view_origin`.
uniform float view_middle_y;
// Takes the view's far and near edges to -1 and 1.
uniform float nearness_a_unit;

// Rises from -1 to 1 over all layers, and gives most room to those near 0.
float layer_edge(float layer) { return 0.75 * layer / (abs(layer) + 8.0) + layer * (0.25 / 32768.0); }

// It stays above 0, for hosts that clip there.
float ordering_depth(Sprite sprite, int row) {
    float sort_y = sort_y_of(row);
    float y = is_grouped ? group_sort_y : is_finite(vec3(sort_y)) ? sort_y : sprite.sorting_y;
    float in_view = (y - view_origin.y - view_middle_y) * nearness_a_unit;
    // The view takes half of a layer's room, and all that lies beyond it shares the rest.
    float nearness = abs(in_view) <= 1.0 ? 0.5 * in_view : sign(in_view) - 0.5 / in_view;
    return 0.5 - 0.5 * mix(layer_edge(sprite.layer - 0.5), layer_edge(sprite.layer + 0.5), 0.5 + 0.45 * nearness);
}
#endif
