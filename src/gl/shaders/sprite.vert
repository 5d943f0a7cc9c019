void main() {
    int row = sorted_row(quad_row());
    Extras extras = no_extras();
#if RICH
    if (rich.x >= 0) {
        int first = rich.x + 3 * row;
        extras = extras_from(stream_word(first), stream_word(first + 1), stream_word(first + 2));
    }
#endif
    place_corner(instance_from(record_front(row), record_back(row)), is_far_corner(), extras, third_value(row));
}
