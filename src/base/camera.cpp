#include <flipbook/camera.hpp>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

namespace flipbook {
namespace {

// Doubles, so that a camera far from the origin is rounded once only.
glm::dmat4 world_to_screen(const Camera& camera) {
    glm::dmat4 matrix = glm::translate(glm::dmat4(1), {camera.viewport.width / 2.0, camera.viewport.height / 2.0, 0});
    matrix = glm::rotate(matrix, -static_cast<double>(camera.rotation), {0, 0, 1});
    matrix = glm::scale(matrix, {camera.zoom, camera.zoom, 1});
    return glm::translate(matrix, {-camera.center.x, -camera.center.y, 0});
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

Vec2 Camera::to_world(Vec2 screen) const {
    return apply(glm::inverse(world_to_screen(*this)), screen);
}

Vec2 Camera::to_screen(Vec2 world) const {
    return apply(world_to_screen(*this), world);
}

} // namespace flipbook
