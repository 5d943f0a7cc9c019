#include "c/values.hpp"

using namespace flipbook;
using namespace flipbook::c;

flipbook_status flipbook_target_create(flipbook_renderer* renderer, int32_t width, int32_t height, int32_t depth_buffer,
                                       flipbook_target** target) {
    return guarded(__func__, [&] {
        create(target, [&] { return RenderTarget(*object_of(renderer), {width, height}, depth_buffer != 0); });
    });
}

flipbook_status flipbook_target_destroy(flipbook_target* target) {
    return destroy(__func__, target);
}

flipbook_status flipbook_target_paint(flipbook_target* target, flipbook_color background, flipbook_painter painter,
                                      void* user) {
    return guarded(__func__, [&] {
        required(painter, "painter");
        object_of(target)->paint(color_of(background), [&] { painter(user); });
    });
}

flipbook_status flipbook_target_blur(flipbook_target* target, float radius) {
    return guarded(__func__, [&] { object_of(target)->blur(radius); });
}

flipbook_status flipbook_target_glow(flipbook_target* target, float radius, float threshold, float strength) {
    return guarded(__func__, [&] { object_of(target)->glow({radius, threshold, strength}); });
}

flipbook_status flipbook_target_resize(flipbook_target* target, int32_t width, int32_t height) {
    return guarded(__func__, [&] { object_of(target)->resize({width, height}); });
}

flipbook_status flipbook_target_set_filter(flipbook_target* target, int32_t filter) {
    return guarded(__func__, [&] { object_of(target)->set_filter(choice(filter, Filter::smooth, "filter")); });
}

flipbook_status flipbook_target_art(flipbook_target* target, flipbook_art* art) {
    return guarded(__func__, [&] {
        flipbook_art& result = required(art, "art");
        result = std::bit_cast<flipbook_art>(object_of(target)->sprite().sheet);
    });
}

flipbook_status flipbook_target_show(flipbook_target* target) {
    return guarded(__func__, [&] { object_of(target)->show(); });
}

flipbook_status flipbook_target_follow(flipbook_target* target, const flipbook_camera* camera,
                                       flipbook_camera* coarse) {
    return guarded(__func__, [&] {
        flipbook_camera& result = required(coarse, "coarse");
        const auto own = object_of(target);
        flipbook_camera sized = required(camera, "camera");
        sized.width = own->size().width;
        sized.height = own->size().height;
        const Camera moved = own->follow(camera_of(&sized));
        result = {moved.viewport.width, moved.viewport.height,
                  moved.center,         moved.zoom,
                  moved.rotation,       {},
                  sized.y_axis,         {}};
    });
}

flipbook_status flipbook_target_to_picture(const flipbook_target* target, flipbook_vec2 pixel, int32_t width,
                                           int32_t height, flipbook_vec2* painted) {
    return guarded(__func__, [&] {
        required(painted, "painted") = object_of(target)->to_picture(pixel, viewport_of(width, height));
    });
}

flipbook_status flipbook_target_read(flipbook_target* target, flipbook_color* pixels, size_t capacity) {
    return guarded(__func__, [&] {
        const auto room = array_of(pixels, capacity, "pixels");
        const Image image = object_of(target)->read();
        if (image.pixels.size() > capacity) {
            fail(ErrorCode::over_limit, "a picture of ", image.size, " does not fit in ", capacity, " pixels");
        }
        std::memcpy(room.data(), image.pixels.data(), image.pixels.size() * sizeof(Color));
    });
}

flipbook_status flipbook_target_texture(flipbook_target* target, uint32_t* texture) {
    return guarded(__func__, [&] { required(texture, "texture") = object_of(target)->texture(); });
}

flipbook_status flipbook_target_ui_texture(flipbook_target* target, uint32_t* texture) {
    return guarded(__func__, [&] { required(texture, "texture") = object_of(target)->ui_texture(); });
}
