#pragma once

#include "gl/surface.hpp"

namespace flipbook::detail {

/// A cursor position in screen units, in pixels.
inline Vec2 cursor_pixel(Vec2 cursor, Size window, Size pixels) {
    const auto ratio = [](int a, int b) { return b > 0 ? static_cast<float>(a) / static_cast<float>(b) : 0.0F; };
    return {cursor.x * ratio(pixels.width, window.width), cursor.y * ratio(pixels.height, window.height)};
}

} // namespace flipbook::detail
