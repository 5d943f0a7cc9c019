#include "batch/view.hpp"

#include <flipbook/camera.hpp>

#include <glm/common.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>

#include <cmath>
#include <limits>

namespace flipbook::detail {
namespace {

/// 2/1280 is not exact in a float matrix, yet a zoom of 1 must come out as exactly 1.
double cleaned(double zoom) {
    const double tidy = std::round(zoom * 64) / 64;
    return std::abs(zoom - tidy) <= std::abs(zoom) * 3e-7 ? tidy : zoom;
}

void bound_the_world(View& view, const glm::dmat2& axes, glm::dvec2 shift, Rect clip) {
    const glm::dmat2 inverse = glm::inverse(axes);
    // Two pixels over, for snapping and rounding.
    const glm::dvec2 half = glm::dvec2(clip.width, clip.height) / 2.0 + 2.0;
    const glm::dvec2 middle = inverse * (glm::dvec2(clip.x, clip.y) + half - 2.0 - shift);
    const glm::dvec2 radius = glm::abs(inverse[0]) * half.x + glm::abs(inverse[1]) * half.y + glm::abs(middle) * 1e-6;
    if (glm::length(middle) + glm::length(radius) < 1e30) {
        view.world_min = {middle.x - radius.x, middle.y - radius.y};
        view.world_max = {middle.x + radius.x, middle.y + radius.y};
    }
}

} // namespace

View view_of(const Mat4& matrix, const Target& target, bool snap) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    View view{.to_clip = matrix, .world_min = {-infinity, -infinity}, .world_max = {infinity, infinity}};
    const glm::dmat4 m = glm::make_mat4(matrix.values.data());
    view.flat = m[0][2] == 0 && m[1][2] == 0 && m[0][3] == 0 && m[1][3] == 0 && m[3][3] > 0;
    if (!view.flat) {
        return view;
    }
    const glm::dvec2 half{target.viewport.width / 2.0, target.viewport.height / 2.0};
    const glm::dvec2 to_pixels = glm::dvec2(half.x, -half.y) / m[3][3];
    const auto axis = [&](int i) { return glm::dvec2(cleaned(m[i][0] * to_pixels.x), cleaned(m[i][1] * to_pixels.y)); };
    const glm::dmat2 axes(axis(0), axis(1));
    // The rasteriser's own grid: sums with it stay exact, so abutting tiles round alike.
    const glm::dvec2 shift = glm::round((glm::dvec2(m[3]) * to_pixels + half) * 256.0) / 256.0;
    const glm::dvec2 whole = glm::floor(shift + 0.5);
    view.upright = axes[0].y == 0 && axes[1].x == 0;
    view.x_axis = {axes[0].x, axes[0].y};
    view.y_axis = {axes[1].x, axes[1].y};
    view.whole = {whole.x, whole.y};
    view.fraction = snap ? Vec2{} : Vec2{shift.x - whole.x, shift.y - whole.y};
    view.to_clip = ortho(target.viewport);
    view.to_clip.values[14] = static_cast<float>(m[3][2] / m[3][3]);
    bound_the_world(view, axes, shift, target.clip);
    return view;
}

} // namespace flipbook::detail
