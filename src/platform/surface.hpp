#pragma once

#include "base/pixels.hpp"
#include "gl/transfer_guard.hpp"

namespace flipbook::detail {

/// Clears all of the bound framebuffer, whatever scissor and write masks the host has set.
inline void clear_surface(const Device& gl, Color color, bool depth_too) {
    const Color c = premultiplied(color);
    const std::array<float, 4> values{c.r / 255.0F, c.g / 255.0F, c.b / 255.0F, c.a / 255.0F};
    const bool scissored = gl.is_on(GL_SCISSOR_TEST);
    std::array<GLboolean, 4> mask{};
    gl.GetBooleanv(GL_COLOR_WRITEMASK, mask.data());
    gl.Disable(GL_SCISSOR_TEST);
    gl.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    gl.ClearBufferfv(GL_COLOR, 0, values.data());
    gl.ColorMask(mask[0], mask[1], mask[2], mask[3]);
    if (depth_too) {
        constexpr float farthest = 1;
        GLboolean writes_depth = GL_TRUE;
        gl.GetBooleanv(GL_DEPTH_WRITEMASK, &writes_depth);
        gl.DepthMask(GL_TRUE);
        gl.ClearBufferfv(GL_DEPTH, 0, &farthest);
        gl.DepthMask(writes_depth);
    }
    (scissored ? gl.Enable : gl.Disable)(GL_SCISSOR_TEST);
}

inline Image read_surface(const Device& gl, GLuint framebuffer, Size size) {
    Image image(size);
    const TransferGuard guard(gl, TransferGuard::from_gl);
    const GLuint before = gl.binding(GL_READ_FRAMEBUFFER_BINDING);
    gl.BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    gl.ReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    gl.BindFramebuffer(GL_READ_FRAMEBUFFER, before);
    for (int y = 0; size.width > 0 && y < size.height / 2; ++y) {
        std::swap_ranges(&image.at(0, y), &image.at(0, y) + size.width, &image.at(0, size.height - 1 - y));
    }
    std::transform(image.pixels.begin(), image.pixels.end(), image.pixels.begin(), straightened);
    return image;
}

/// A cursor position in screen units, in pixels.
inline Vec2 cursor_pixel(Vec2 cursor, Size window, Size pixels) {
    const auto ratio = [](int a, int b) { return b > 0 ? static_cast<float>(a) / static_cast<float>(b) : 0.0F; };
    return {cursor.x * ratio(pixels.width, window.width), cursor.y * ratio(pixels.height, window.height)};
}

} // namespace flipbook::detail
