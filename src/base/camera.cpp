#include "base/affine.hpp"

#include <flipbook/camera.hpp>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

namespace flipbook {
namespace {

/// Of the rectangle round what it shows, in the world's units.
detail::Point half_extent_of(const Camera& camera) {
    const detail::Point half{camera.viewport.width / 2.0, camera.viewport.height / 2.0};
    return detail::Affine::of({}, detail::Point{1, 1} * (1.0 / camera.zoom),
                              camera.rotation)(detail::Extent{half * -1, half})
        .high;
}

detail::Point steady_center_of(const Camera& camera) {
    if (!camera.bounds) {
        return camera.center;
    }
    const auto within = [](double wanted, double start, double length, double half) {
        return length > 2 * half ? std::clamp(wanted, start + half, start + length - half) : start + length / 2;
    };
    const detail::Point half = half_extent_of(camera);
    const auto [x, y, width, height] = *camera.bounds;
    return {within(camera.center.x, x, width, half.x), within(camera.center.y, y, height, half.y)};
}

detail::Point center_of(const Camera& camera) {
    return steady_center_of(camera) + detail::Point(camera.shake);
}

// Doubles, so that a camera far from the origin is rounded once only.
glm::dmat4 world_to_screen(const Camera& camera) {
    const float down = detail::y_sign(camera.y_axis);
    const detail::Point center = center_of(camera);
    glm::dmat4 matrix = glm::translate(glm::dmat4(1), {camera.viewport.width / 2.0, camera.viewport.height / 2.0, 0});
    matrix = glm::rotate(matrix, -static_cast<double>(camera.rotation * down), {0, 0, 1});
    matrix = glm::scale(matrix, {camera.zoom, camera.zoom * down, 1});
    return glm::translate(matrix, {-center.x, -center.y, 0});
}

// A minimised window has no pixels; any finite matrix will do for it.
glm::dmat4 screen_to_clip(Size viewport) {
    return glm::ortho<double>(0, std::max(viewport.width, 1), std::max(viewport.height, 1), 0);
}

Vec2 apply(const glm::dmat4& matrix, Vec2 point) {
    const glm::dvec4 moved = matrix * glm::dvec4(point.x, point.y, 0, 1);
    return {moved.x, moved.y};
}

} // namespace

Mat4 ortho(Size viewport) {
    return glm::mat4(screen_to_clip(viewport));
}

Mat4 Camera::matrix() const {
    return glm::mat4(screen_to_clip(viewport) * world_to_screen(*this));
}

FloatRect Camera::visible() const {
    const detail::Point half = half_extent_of(*this);
    return {(center_of(*this) - half).rounded(), (half * 2).rounded()};
}

Vec2 Camera::bounded_center() const {
    return center_of(*this).rounded();
}

Vec2 Camera::to_world(Vec2 screen) const {
    return apply(glm::inverse(world_to_screen(*this)), screen);
}

Vec2 Camera::to_screen(Vec2 world) const {
    return apply(world_to_screen(*this), world);
}

} // namespace flipbook
