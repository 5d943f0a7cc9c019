#include "render/space.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>

namespace flipbook::detail {
namespace {

Vec3 rounded(const glm::dvec3& v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

glm::dvec3 unit_or(const glm::dvec3& v, const glm::dvec3& otherwise) {
    return glm::length(v) > 0 ? glm::normalize(v) : otherwise;
}

glm::dvec3 pointed_along(const glm::dvec3& v, const glm::dvec3& along) {
    return glm::dot(v, along) < 0 ? -v : v;
}

/// `rows` are those of the matrix. Each axis is the direction that changes one coordinate of clip space alone.
std::array<Vec3, 2> facing_axes(const glm::dmat4& rows, const glm::dvec3& forward, const DrawOptions& options) {
    constexpr double all_but_zero = 1e-5;
    const glm::dvec3 x_row(rows[0]);
    const glm::dvec3 y_row(rows[1]);
    const glm::dvec3 right = pointed_along(unit_or(glm::cross(y_row, forward), {1, 0, 0}), x_row);
    const glm::dvec3 vertical = glm::normalize(glm::dvec3(glm::make_vec3(options.vertical.data())));
    if (options.facing == Facing::upright) {
        const glm::dvec3 across = glm::cross(vertical, forward);
        return {rounded(glm::length(across) > all_but_zero ? pointed_along(glm::normalize(across), right) : right),
                rounded(vertical)};
    }
    const glm::dvec3 up = pointed_along(unit_or(glm::cross(x_row, forward), {0, 1, 0}), y_row);
    // A camera that looks along the vertical is taken to look down.
    const double lean = glm::dot(up, vertical);
    const bool vertical_is_up = std::abs(lean) > all_but_zero ? lean > 0 : glm::dot(forward, vertical) < 0;
    return {rounded(right), rounded(vertical_is_up ? up : -up)};
}

/// Left, bottom, right and top, in normalised device coordinates.
glm::dvec4 window_of(const Target& target) {
    const Rect clip = target.clip;
    const auto x = [&](double pixel) { return 2 * pixel / target.viewport.width - 1; };
    const auto y = [&](double pixel) { return 1 - 2 * pixel / target.viewport.height; };
    return {x(clip.x - spare_pixels), y(clip.y + clip.height + spare_pixels), x(clip.x + clip.width + spare_pixels),
            y(clip.y - spare_pixels)};
}

std::array<Space::Plane, 5> planes_of(const glm::dmat4& rows, const glm::dvec4& window) {
    std::array<glm::dvec4, 5> outward{window[0] * rows[3] - rows[0], window[1] * rows[3] - rows[1],
                                      rows[0] - window[2] * rows[3], rows[1] - window[3] * rows[3], -rows[3]};
    double farthest = 0;
    for (glm::dvec4& plane : outward) {
        const double length = glm::length(glm::dvec3(plane));
        plane = length > 0 ? plane / length : glm::dvec4(0);
        farthest = std::max(farthest, std::abs(plane.w));
    }
    std::array<Space::Plane, 5> planes;
    std::transform(outward.begin(), outward.end(), planes.begin(), [&](const glm::dvec4& plane) {
        return Space::Plane{rounded(plane), static_cast<float>(plane.w - farthest * relative_float_error)};
    });
    return planes;
}

WorldBox bounds_of(const glm::dmat4& matrix, const glm::dvec4& window) {
    const glm::dmat4 to_world = glm::inverse(matrix);
    glm::dvec3 low(WorldBox::endless);
    glm::dvec3 high(-WorldBox::endless);
    for (int corner = 0; corner < 8; ++corner) {
        // A little past the far plane, whose place a float matrix gives poorly.
        const double depth = (corner & 4) != 0 ? 1 + relative_float_error : -1 - relative_float_error;
        const glm::dvec4 ray = to_world * glm::dvec4(window[(corner & 1) * 2], window[1 + (corner & 2)], depth, 1);
        const glm::dvec3 point = glm::dvec3(ray) / ray.w;
        if (!(ray.w > 0 && glm::length(point) < 1e30)) {
            return {};
        }
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    const glm::dvec3 error = glm::max(glm::abs(low), glm::abs(high)) * relative_float_error;
    return {rounded(low - error), rounded(high + error)};
}

} // namespace

DepthPlanes depth_planes_of(const Mat4& matrix, const Space& space) {
    const glm::dmat4 to_clip = glm::make_mat4(matrix.values.data());
    const glm::dvec3 across = glm::make_vec3(space.sprite_axes[0].data());
    const glm::dvec3 down = glm::make_vec3(space.sprite_axes[1].data());
    const auto keeps_depth = [&](const glm::dvec3& axis) {
        const glm::dvec4 step = to_clip * glm::dvec4(axis, 0);
        return step.z == 0 && step.w == 0;
    };
    if ((keeps_depth(across) && keeps_depth(down)) || glm::determinant(to_clip) == 0) {
        return {};
    }
    const glm::dvec3 normal = glm::cross(across, down);
    const glm::dmat4 to_world = glm::inverse(to_clip);
    const auto in_clip_space = [&](const glm::dvec4& plane) {
        const glm::vec4 found = plane * to_world;
        return std::array{found.x, found.y, found.z, found.w};
    };
    return {rounded(normal), in_clip_space({normal, 0}), in_clip_space({0, 0, 0, -1})};
}

Space space_of(const Mat4& matrix, const Target& target, const DrawOptions& options) {
    const glm::dmat4 columns = glm::make_mat4(matrix.values.data());
    const glm::dmat4 rows = glm::transpose(columns);
    // Perspective divides by the distance. Without it, only depth tells which way the camera looks.
    const glm::dvec3 forward = unit_or(rows[3], unit_or(rows[2], {0, 0, -1}));
    const glm::dvec4 window = window_of(target);
    Space space{
        .toward_camera = rounded(-forward), .planes = planes_of(rows, window), .bounds = bounds_of(columns, window)};
    if (options.facing == Facing::plane) {
        space.only_changes_depth = columns[2].x == 0 && columns[2].y == 0 && columns[2].w == 0;
    } else {
        space.sprite_axes = facing_axes(rows, forward, options);
    }
    return space;
}

} // namespace flipbook::detail
