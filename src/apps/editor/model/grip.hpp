#pragma once

#include "apps/editor/cutting/rects.hpp"

#include <cmath>

namespace flipbook::app {

/// The edges of a rectangle that a drag moves.
struct Grip {
    bool left = true;
    bool top = true;
    bool right = true;
    bool bottom = true;

    [[nodiscard]] bool is_whole() const { return left && top && right && bottom; }
};

/// The edges within `reach` of the point, or all four if it is inside. Nothing if it misses.
inline std::optional<Grip> grip_at(Rect rect, Vec2 point, float reach) {
    const Vec2 low = point - Vec2{rect.x, rect.y};
    const Vec2 high = Vec2{rect.width, rect.height} - low;
    if (std::min({low.x, low.y, high.x, high.y}) < -reach) {
        return std::nullopt;
    }
    // The middle of a small rectangle still moves it.
    const Vec2 inner{std::min(reach, static_cast<float>(rect.width) / 4),
                     std::min(reach, static_cast<float>(rect.height) / 4)};
    const Grip grip{low.x < inner.x, low.y < inner.y, high.x < inner.x, high.y < inner.y};
    const bool is_point = rect.width == 0 && rect.height == 0;
    return !is_point && (grip.left || grip.top || grip.right || grip.bottom) ? grip : Grip{};
}

inline Rect dragged(Rect rect, Grip grip, Vec2 by) {
    const int x = static_cast<int>(std::lround(by.x));
    const int y = static_cast<int>(std::lround(by.y));
    return rect_between(rect.x + (grip.left ? x : 0), rect.y + (grip.top ? y : 0),
                        right_of(rect) + (grip.right ? x : 0), bottom_of(rect) + (grip.bottom ? y : 0));
}

} // namespace flipbook::app
