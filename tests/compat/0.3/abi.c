// What release 0.3 added to the C ABI. This stops compiling if a function or a field changes.

#include <flipbook/flipbook.h>

#define HOLDS(name, condition) typedef char holds_##name[(condition) ? 1 : -1];
// The field comes straight after the struct's last one in 0.2.
#define ADDED(type, field, before)                                                                                     \
    HOLDS(type##_##field, offsetof(flipbook_##type, field) == offsetof(flipbook_##type, before) + sizeof(const char*))

ADDED(sheet_options, root, description)
ADDED(font_options, root, characters)

flipbook_status (*const set_log_callback)(void (*)(const char*, void*), void*) = flipbook_set_log_callback;
flipbook_status (*const crowd_set_positions_from)(flipbook_crowd*, uint32_t, size_t, size_t, size_t,
                                                  size_t) = flipbook_crowd_set_positions_from;
flipbook_status (*const crowd_set_scales)(flipbook_crowd*, const flipbook_vec2*, size_t, size_t,
                                          size_t) = flipbook_crowd_set_scales;
flipbook_status (*const crowd_set_rotations)(flipbook_crowd*, const float*, size_t, size_t,
                                             size_t) = flipbook_crowd_set_rotations;
flipbook_status (*const crowd_set_tints)(flipbook_crowd*, const flipbook_color*, size_t, size_t,
                                         size_t) = flipbook_crowd_set_tints;
flipbook_status (*const crowd_set_playbacks)(flipbook_crowd*, const flipbook_playback*, size_t, size_t,
                                             size_t) = flipbook_crowd_set_playbacks;
flipbook_status (*const crowd_find_in_rectangle)(flipbook_crowd*, flipbook_vec2, flipbook_vec2, int64_t,
                                                 flipbook_member*, size_t, size_t*) = flipbook_crowd_find_in_rectangle;
flipbook_status (*const crowd_find_in_circle)(flipbook_crowd*, flipbook_vec2, float, int64_t, flipbook_member*, size_t,
                                              size_t*) = flipbook_crowd_find_in_circle;
flipbook_status (*const crowd_draw_with)(flipbook_crowd*, const flipbook_list*, const flipbook_mat4*, int64_t,
                                         const flipbook_draw_options*, flipbook_draw_stats*) = flipbook_crowd_draw_with;

int main(void) {
    return set_log_callback(NULL, NULL) != FLIPBOOK_OK;
}
