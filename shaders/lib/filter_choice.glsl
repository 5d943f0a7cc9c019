// Which filter a sprite has. Unless the draw's sheets differ in that, it is a constant.

#ifdef MIXED_FILTERS
uniform int filter_of_draw;
int own_filter;

void choose_filter(Frame frame) { own_filter = frame.own_filter > 0 ? frame.own_filter - 1 : filter_of_draw; }
#else
const int own_filter = LAST_FILTER;

void choose_filter(Frame frame) {}
#endif

bool filter_averages() { return LAST_FILTER >= PIXEL_ART_FILTER && own_filter >= PIXEL_ART_FILTER; }

// As `filter_reach` in src/render/draw_job.hpp.
float filter_reach() {
#ifdef HOST_SHADER
    return 65536.0;
#else
    return filter_averages() ? 1.0 : own_filter == LINEAR_FILTER ? 0.5 : 0.0;
#endif
}
