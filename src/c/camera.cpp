#include "c/values.hpp"

using namespace flipbook;
using namespace flipbook::c;

flipbook_status flipbook_ortho(int32_t width, int32_t height, flipbook_mat4* view) {
    return guarded(__func__,
                   [&] { required(view, "view") = std::bit_cast<flipbook_mat4>(ortho(viewport_of(width, height))); });
}

flipbook_status flipbook_camera_view(const flipbook_camera* camera, flipbook_mat4* view) {
    return guarded(__func__,
                   [&] { required(view, "view") = std::bit_cast<flipbook_mat4>(camera_of(camera).matrix()); });
}

flipbook_status flipbook_camera_to_world(const flipbook_camera* camera, flipbook_vec2 screen, flipbook_vec2* world) {
    return guarded(__func__, [&] { required(world, "world") = camera_of(camera).to_world(screen); });
}

flipbook_status flipbook_camera_to_screen(const flipbook_camera* camera, flipbook_vec2 world, flipbook_vec2* screen) {
    return guarded(__func__, [&] { required(screen, "screen") = camera_of(camera).to_screen(world); });
}

flipbook_status flipbook_camera_visible(const flipbook_camera* camera, flipbook_rect* visible) {
    return guarded(__func__,
                   [&] { required(visible, "visible") = std::bit_cast<flipbook_rect>(camera_of(camera).visible()); });
}
