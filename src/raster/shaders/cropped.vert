// The main path's instances, each with the part of its frame that occlusion has left.

void main() {
    int row = quad_row();
    uvec2 crop = side_pair(row);
    place_corner(instance_from(record_front(row), record_back(row)), is_far_corner(),
                 cropped_to(vec4(pair_from(crop.x), pair_from(crop.y))), 0.0);
}
