#ifndef FLIPBOOK_C_CAMERA_H
#define FLIPBOOK_C_CAMERA_H

// The camera

#include <flipbook/c/values.h>

#ifdef __cplusplus
extern "C" {
#endif

/// A view of a flat world. Screen points are the viewport's pixels, from its top left.
typedef struct flipbook_camera {
    /// The `width` and `height` of the viewport.
    int32_t width, height;
    flipbook_vec2 center; ///< The point of the world in the middle of it.
    float zoom;           ///< Pixels for each unit of the world; above 0.
    float rotation;       ///< In radians, from +x toward +y.
    flipbook_rect bounds; ///< Unless it is all zero, the camera shows nothing outside this part of the world.
    int32_t y_axis;       ///< A `flipbook_y_axis`. Give a draw of an array or a crowd the same one.
    flipbook_vec2 shake;  ///< Moves the view after the bounds have stopped it.
} flipbook_camera;

/// A view in which the world's units are the viewport's pixels, from its top left.
FLIPBOOK_API flipbook_status flipbook_ortho(int32_t width, int32_t height, flipbook_mat4* view);
/// The view through a camera.
FLIPBOOK_API flipbook_status flipbook_camera_view(const flipbook_camera* camera, flipbook_mat4* view);
/// Finds what is under a point of the screen, such as the cursor.
FLIPBOOK_API flipbook_status flipbook_camera_to_world(const flipbook_camera* camera, flipbook_vec2 screen,
                                                      flipbook_vec2* world);
/// Finds where on the screen a point of the world is.
FLIPBOOK_API flipbook_status flipbook_camera_to_screen(const flipbook_camera* camera, flipbook_vec2 world,
                                                       flipbook_vec2* screen);
/// Gives the part of the world that it shows; if it is turned, the rectangle round that.
FLIPBOOK_API flipbook_status flipbook_camera_visible(const flipbook_camera* camera, flipbook_rect* visible);

#ifdef __cplusplus
}
#endif

#endif
