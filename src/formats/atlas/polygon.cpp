#include "formats/atlas/regions.hpp"

#include <cmath>
#include <limits>

namespace flipbook::detail {
namespace {

/// From where to where a level line is inside the triangle. The first is the greater if it misses.
std::pair<double, double> span_at(const Triangle& triangle, double y) {
    double left = std::numeric_limits<double>::infinity();
    double right = -left;
    for (std::size_t i = 0; i < triangle.size(); ++i) {
        const Vec2 from = triangle[i];
        const Vec2 to = triangle[(i + 1) % triangle.size()];
        if (from.y != to.y && y >= std::min(from.y, to.y) && y <= std::max(from.y, to.y)) {
            const double x = from.x + (y - from.y) * (double{to.x} - from.x) / (double{to.y} - from.y);
            left = std::min(left, x);
            right = std::max(right, x);
        }
    }
    return {left, right};
}

} // namespace

std::vector<bool> pixels_inside(const std::vector<Triangle>& triangles, Rect area) {
    constexpr double slack = 1e-6;
    const auto column = [&](double x) {
        return static_cast<std::size_t>(std::clamp<double>(x - area.x, 0, area.width));
    };
    std::vector<bool> inside;
    // How many more triangles cover each pixel than the one before it.
    std::vector<int> changes(static_cast<std::size_t>(area.width) + 1);
    for (int y = 0; y < area.height; ++y) {
        for (const Triangle& triangle : triangles) {
            if (const auto [left, right] = span_at(triangle, area.y + y + 0.5); left <= right) {
                ++changes[column(std::ceil(left - 0.5 - slack))];
                --changes[column(std::floor(right + 0.5 + slack))];
            }
        }
        int covering = 0;
        for (int x = 0; x < area.width; ++x) {
            covering += std::exchange(changes[x], 0);
            inside.push_back(covering > 0);
        }
        changes.back() = 0;
    }
    return inside;
}

} // namespace flipbook::detail
