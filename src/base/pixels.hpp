#pragma once

#include <flipbook/image.hpp>

#include <algorithm>
#include <cstdint>

namespace flipbook::detail {

constexpr Color transparent{0, 0, 0, 0};

/// a × b / 255, rounded to the nearest.
constexpr std::uint8_t multiply(unsigned a, unsigned b) {
    const unsigned product = a * b + 128;
    return static_cast<std::uint8_t>((product + (product >> 8)) >> 8);
}

constexpr Color multiply(Color a, Color b) {
    return {multiply(a.r, b.r), multiply(a.g, b.g), multiply(a.b, b.b), multiply(a.a, b.a)};
}

constexpr Color premultiplied(Color c) {
    return {multiply(c.r, c.a), multiply(c.g, c.a), multiply(c.b, c.a), c.a};
}

/// `premultiplied` gives the same colour back.
constexpr Color straightened(Color c) {
    if (c.a == 0 || c.a == 255) {
        return c.a == 0 ? transparent : c;
    }
    const auto channel = [&](int v) { return static_cast<std::uint8_t>(std::min(255, (v * 255 + c.a / 2) / c.a)); };
    return {channel(c.r), channel(c.g), channel(c.b), c.a};
}

constexpr std::int64_t area(Size size) {
    return std::int64_t{size.width} * size.height;
}

constexpr Size size_of(Rect rect) {
    return {rect.width, rect.height};
}

constexpr Rect whole(Size size) {
    return {0, 0, size.width, size.height};
}

constexpr bool is_empty(Rect rect) {
    return rect.width <= 0 || rect.height <= 0;
}

/// Safe for any values that a file may hold. All zero if they do not meet.
constexpr Rect intersection(Rect a, Rect b) {
    const int x = std::max(a.x, b.x);
    const int y = std::max(a.y, b.y);
    const std::int64_t width = std::min(std::int64_t{a.x} + a.width, std::int64_t{b.x} + b.width) - x;
    const std::int64_t height = std::min(std::int64_t{a.y} + a.height, std::int64_t{b.y} + b.height) - y;
    return width > 0 && height > 0 ? Rect{x, y, static_cast<int>(width), static_cast<int>(height)} : Rect{};
}

/// The rectangle round both. An empty one counts for nothing.
constexpr Rect bounding(Rect a, Rect b) {
    const int x = std::min(a.x, b.x);
    const int y = std::min(a.y, b.y);
    return is_empty(a) ? b
           : is_empty(b)
               ? a
               : Rect{x, y, std::max(a.x + a.width, b.x + b.width) - x, std::max(a.y + a.height, b.y + b.height) - y};
}

} // namespace flipbook::detail
