#ifndef FLIPBOOK_C_TARGETS_H
#define FLIPBOOK_C_TARGETS_H

// Render targets

#include <flipbook/c/camera.h>
#include <flipbook/c/drawing.h>

#ifdef __cplusplus
extern "C" {
#endif

/// A picture on the GPU to draw into, and then to draw as a sprite.
typedef struct flipbook_target flipbook_target;
/// Makes the draws that go into a target. It gets the `user` pointer that was given with it.
typedef void (*flipbook_painter)(void* user);

/// A transparent picture, with a depth buffer unless `depth_buffer` is 0.
FLIPBOOK_API flipbook_status flipbook_target_create(flipbook_renderer* renderer, int32_t width, int32_t height,
                                                    int32_t depth_buffer, flipbook_target** target);
/// Frees it.
FLIPBOOK_API flipbook_status flipbook_target_destroy(flipbook_target* target);
/// Clears the picture, and sends to it all that the painter draws. Then it puts back the framebuffer, the viewport and
/// the scissor test.
FLIPBOOK_API flipbook_status flipbook_target_paint(flipbook_target* target, flipbook_color background,
                                                   flipbook_painter painter, void* user);
/// A Gaussian blur. The radius is its standard deviation in pixels, from 0 to 256.
FLIPBOOK_API flipbook_status flipbook_target_blur(flipbook_target* target, float radius);
/// Adds a blurred copy of what is brighter than `threshold`, which is from 0 to under 1, multiplied by `strength`.
FLIPBOOK_API flipbook_status flipbook_target_glow(flipbook_target* target, float radius, float threshold,
                                                  float strength);
/// Any other size clears the picture. Its sprites go on showing it.
FLIPBOOK_API flipbook_status flipbook_target_resize(flipbook_target* target, int32_t width, int32_t height);
/// Gives it a `flipbook_filter` of its own.
FLIPBOOK_API flipbook_status flipbook_target_set_filter(flipbook_target* target, int32_t filter);
/// Gives art that shows the picture as it is at each draw, with its pivot in the middle. It lasts as long as the
/// target.
FLIPBOOK_API flipbook_status flipbook_target_art(flipbook_target* target, flipbook_art* art);
/// Draws the picture in the middle of the current viewport, at the largest whole scale that fits.
FLIPBOOK_API flipbook_status flipbook_target_show(flipbook_target* target);
/// Gives the camera to paint with: this one, at the picture's size and on a whole pixel. `flipbook_target_show` makes
/// up for the move.
FLIPBOOK_API flipbook_status flipbook_target_follow(flipbook_target* target, const flipbook_camera* camera,
                                                    flipbook_camera* coarse);
/// Turns a pixel of the viewport that it is shown in, which has that size, into one that was painted.
FLIPBOOK_API flipbook_status flipbook_target_to_picture(const flipbook_target* target, flipbook_vec2 pixel,
                                                        int32_t width, int32_t height, flipbook_vec2* painted);
/// Copies its pixels, in rows from the top. A `capacity` that is too small is `FLIPBOOK_OVER_LIMIT`. It waits for the
/// GPU.
FLIPBOOK_API flipbook_status flipbook_target_read(flipbook_target* target, flipbook_color* pixels, size_t capacity);
/// Gives an OpenGL texture for your shader. Its colours are premultiplied, and its first row is the bottom one.
FLIPBOOK_API flipbook_status flipbook_target_texture(flipbook_target* target, uint32_t* texture);
/// Gives one for an interface library, which is the right way up and not premultiplied. Ask again after each change.
FLIPBOOK_API flipbook_status flipbook_target_ui_texture(flipbook_target* target, uint32_t* texture);

#ifdef __cplusplus
}
#endif

#endif
