#include "render/view.hpp"

#include <glm/common.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>

#include <cmath>
#include <limits>

namespace flipbook::detail {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// 2/1280 is not exact in a float matrix, yet a zoom of 1 must come out as exactly 1.
double cleaned(double zoom) {
    const double tidy = std::round(zoom * 64) / 64;
    return std::abs(zoom - tidy) <= std::abs(zoom) * 3e-7 ? tidy : zoom;
}

/// `to_pixels` takes the world's plane to the viewport's pixels, in homogeneous coordinates.
void bound_the_world(View& view, const glm::dmat3& to_pixels, Rect clip) {
    const glm::dmat3 to_world = glm::inverse(to_pixels);
    glm::dvec2 low(infinity);
    glm::dvec2 high(-infinity);
    for (const double x : {clip.x - spare_pixels, clip.x + clip.width + spare_pixels}) {
        for (const double y : {clip.y - spare_pixels, clip.y + clip.height + spare_pixels}) {
            const glm::dvec3 ray = to_world * glm::dvec3(x, y, 1);
            const glm::dvec2 point = glm::dvec2(ray) / ray.z;
            // A corner above the horizon, or a plane seen edge on: the view has no end.
            if (!(ray.z > 0 && std::abs(point.x) + std::abs(point.y) < 1e30)) {
                return;
            }
            low = glm::min(low, point);
            high = glm::max(high, point);
        }
    }
    const glm::dvec2 float_error = glm::max(glm::abs(low), glm::abs(high)) * relative_float_error;
    view.world_min = {low.x - float_error.x, low.y - float_error.y};
    view.world_max = {high.x + float_error.x, high.y + float_error.y};
}

/// A multiple of a power of two of about a thousand pixels: it seldom changes, it is 0 for most games, and
/// subtracting it from a position on the screen is exact.
glm::dvec2 origin_near(const View& view, const glm::dmat2& axes) {
    const double zoom = std::max(glm::length(axes[0]), glm::length(axes[1]));
    if (!std::isfinite(view.world_min.x) || !(zoom > 0)) {
        return {0, 0};
    }
    const double step = std::ldexp(1024.0, -std::ilogb(zoom));
    const Vec2 middle = (view.world_min + view.world_max) * 0.5F;
    return glm::trunc(glm::dvec2(middle.x, middle.y) / step) * step;
}

} // namespace

View view_of(const Mat4& matrix, const Target& target, bool snap) {
    View view{.to_clip = matrix, .world_min = {-infinity, -infinity}, .world_max = {infinity, infinity}};
    const glm::dmat4 m = glm::make_mat4(matrix.values.data());
    const glm::dvec2 half{target.viewport.width / 2.0, target.viewport.height / 2.0};
    view.flat = m[0][2] == 0 && m[1][2] == 0 && m[0][3] == 0 && m[1][3] == 0 && m[3][3] > 0;
    if (!view.flat) {
        const auto column = [&](int i) {
            return glm::dvec3((m[i][3] + m[i][0]) * half.x, (m[i][3] - m[i][1]) * half.y, m[i][3]);
        };
        bound_the_world(view, {column(0), column(1), column(3)}, target.clip);
        return view;
    }
    const glm::dvec2 to_pixels = glm::dvec2(half.x, -half.y) / m[3][3];
    const auto axis = [&](int i) { return glm::dvec2(cleaned(m[i][0] * to_pixels.x), cleaned(m[i][1] * to_pixels.y)); };
    const glm::dmat2 axes(axis(0), axis(1));
    // The rasteriser's own grid: sums with it stay exact, so abutting tiles round alike.
    const glm::dvec2 exact_shift = glm::round((glm::dvec2(m[3]) * to_pixels + half) * 256.0) / 256.0;
    // The point in the middle is rounded as a sprite's position is, whether the viewport's side is odd or even.
    const glm::dvec2 shift =
        snap ? glm::floor(half + 0.5) - glm::floor(half - exact_shift + double{snap_rounding}) : exact_shift;
    bound_the_world(view, {{axes[0], 0}, {axes[1], 0}, {shift, 1}}, target.clip);
    const glm::dvec2 origin = origin_near(view, axes);
    const glm::dvec2 origin_pixel = axes * origin + shift;
    const glm::dvec2 whole = glm::floor(origin_pixel + 0.5);
    view.upright = axes[0].y == 0 && axes[1].x == 0;
    view.origin = {origin.x, origin.y};
    view.x_axis = {axes[0].x, axes[0].y};
    view.y_axis = {axes[1].x, axes[1].y};
    view.whole = {whole.x, whole.y};
    view.fraction = {origin_pixel.x - whole.x, origin_pixel.y - whole.y};
    view.to_clip = glm::mat4(glm::dmat4({1 / half.x, 0, 0, 0}, {0, -1 / half.y, 0, 0}, {0, 0, m[2][2] / m[3][3], 0},
                                        {-1, 1, m[3][2] / m[3][3], 1}));
    return view;
}

} // namespace flipbook::detail
