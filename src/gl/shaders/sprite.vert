void main() {
    int row = sorted_row(quad_row());
    place_corner(instance_from(record_front(row), record_back(row)), is_far_corner(), whole_frame, third_value(row));
}
