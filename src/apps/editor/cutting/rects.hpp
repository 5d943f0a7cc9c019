#pragma once

#include "base/pixels.hpp"

#include <flipbook/sheet_options.hpp>

namespace flipbook::app {

using detail::area;
using detail::intersection;
using detail::is_empty;
using detail::size_of;
using detail::whole;

constexpr int right_of(Rect rect) {
    return rect.x + rect.width;
}

constexpr int bottom_of(Rect rect) {
    return rect.y + rect.height;
}

constexpr Rect rect_between(int left, int top, int right, int bottom) {
    return {std::min(left, right), std::min(top, bottom), std::max(left, right) - std::min(left, right),
            std::max(top, bottom) - std::min(top, bottom)};
}

constexpr Rect rect_around(Rect a, Rect b) {
    return rect_between(std::min(a.x, b.x), std::min(a.y, b.y), std::max(right_of(a), right_of(b)),
                        std::max(bottom_of(a), bottom_of(b)));
}

constexpr bool contains(Rect rect, Vec2 point) {
    return point.x >= static_cast<float>(rect.x) && point.x < static_cast<float>(right_of(rect)) &&
           point.y >= static_cast<float>(rect.y) && point.y < static_cast<float>(bottom_of(rect));
}

/// Indices into `rects`: the rows from the top, each from the left.
std::vector<std::vector<int>> in_rows(const std::vector<Rect>& rects);

/// `grid` gives a cell's size. Counts that it leaves at 0 are as many as fit.
std::vector<Rect> cells_of(const Grid& grid, Size image);

/// For each of `before`, those of `after` that show the same thing.
std::vector<std::vector<int>> overlapping(const std::vector<Rect>& before, const std::vector<Rect>& after);

} // namespace flipbook::app
