#pragma once

#include "base/pixels.hpp"
#include "gl/transfer_guard.hpp"

namespace flipbook::detail {

/// Clears all of the bound framebuffer, whatever scissor, discarding and write masks the host has set.
inline void clear_surface(const Device& gl, Color color, bool depth_too) {
    const Color c = premultiplied(color);
    const std::array<float, 4> values{c.r / 255.0F, c.g / 255.0F, c.b / 255.0F, c.a / 255.0F};
    const bool scissored = gl.is_on(GL_SCISSOR_TEST);
    const bool discards = gl.is_on(GL_RASTERIZER_DISCARD);
    const std::array<GLboolean, 4> mask = gl.color_mask();
    gl.Disable(GL_SCISSOR_TEST);
    gl.Disable(GL_RASTERIZER_DISCARD);
    gl.set_color_mask({GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE});
    gl.ClearBufferfv(GL_COLOR, 0, values.data());
    gl.set_color_mask(mask);
    if (depth_too) {
        constexpr float farthest = 1;
        const GLboolean writes_depth = gl.integer(GL_DEPTH_WRITEMASK) != 0;
        gl.DepthMask(GL_TRUE);
        gl.ClearBufferfv(GL_DEPTH, 0, &farthest);
        gl.DepthMask(writes_depth);
    }
    (scissored ? gl.Enable : gl.Disable)(GL_SCISSOR_TEST);
    (discards ? gl.Enable : gl.Disable)(GL_RASTERIZER_DISCARD);
}

/// The colours as they are stored, with the bottom row first.
inline Image read_pixels(const Device& gl, GLuint framebuffer, Rect area) {
    Image image(size_of(area));
    const TransferGuard guard(gl, TransferGuard::from_gl);
    const GLuint before = gl.binding(GL_READ_FRAMEBUFFER_BINDING);
    gl.BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    gl.ReadPixels(area.x, area.y, area.width, area.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    gl.BindFramebuffer(GL_READ_FRAMEBUFFER, before);
    return image;
}

inline Image upside_down(Image image) {
    const Size size = image.size;
    for (int y = 0; size.width > 0 && y < size.height / 2; ++y) {
        std::swap_ranges(&image.at(0, y), &image.at(0, y) + size.width, &image.at(0, size.height - 1 - y));
    }
    return image;
}

/// What was drawn, upright and with straight alpha.
inline Image read_surface(const Device& gl, GLuint framebuffer, Rect area) {
    Image image = upside_down(read_pixels(gl, framebuffer, area));
    std::transform(image.pixels.begin(), image.pixels.end(), image.pixels.begin(), straightened);
    return image;
}

} // namespace flipbook::detail
