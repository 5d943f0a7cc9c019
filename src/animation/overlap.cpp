// Whether two posed frames share any solid area. Each run of solid texels in one is a parallelogram among the
// other's texels, and is scanned there row by row.

#include "animation/pose.hpp"

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <cmath>

namespace flipbook {

using namespace detail;

namespace {

/// In texels. Edges that meet, give or take a float's rounding, only touch.
constexpr double touching = 1e-4;

using Parallelogram = std::array<glm::dvec2, 4>;

bool is_solid(Color texel) {
    return texel.a >= 128;
}

/// Takes a frame's stored texels to the world.
glm::dmat3 stored_to_world(const Sprite& sprite, const Pose& pose, const Picture& picture) {
    const glm::dvec2 turn(std::cos(double{sprite.rotation}), std::sin(double{sprite.rotation}));
    const glm::dvec2 across = turn * double{sprite.scale.x};
    const glm::dvec2 down = glm::dvec2(-turn.y, turn.x) * double{sprite.scale.y};
    const glm::dvec2 corner = glm::dvec2(sprite.position.x, sprite.position.y) +
                              across * (picture.stored.x - double{pose.pivot.x}) +
                              down * (picture.stored.y - double{pose.pivot.y});
    return {{across, 0}, {down, 0}, {corner, 1}};
}

Parallelogram mapped(const glm::dmat3& matrix, Rect rect) {
    const auto at = [&](int x, int y) { return glm::dvec2(matrix * glm::dvec3(rect.x + x, rect.y + y, 1)); };
    return {at(0, 0), at(rect.width, 0), at(rect.width, rect.height), at(0, rect.height)};
}

struct Interval {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;

    void include(double value) { *this = {std::min(low, value), std::max(high, value)}; }
    /// The texels that it reaches into, of `count`: the first, and the one after the last.
    [[nodiscard]] std::pair<int, int> texels(int count) const {
        const auto within = [&](double edge) { return static_cast<int>(std::clamp<double>(edge, 0, count)); };
        return {within(std::floor(low + touching)), within(std::ceil(high - touching))};
    }
};

Interval extent_of(const Parallelogram& shape, int axis) {
    Interval extent;
    for (const glm::dvec2 corner : shape) {
        extent.include(corner[axis]);
    }
    return extent;
}

/// Along x, of the part of the shape that lies in one row of texels.
Interval extent_in_row(const Parallelogram& shape, int row) {
    Interval extent;
    for (std::size_t i = 0; i < shape.size(); ++i) {
        const glm::dvec2 from = shape[i];
        const glm::dvec2 to = shape[(i + 1) % shape.size()];
        if (from.y >= row + touching && from.y <= row + 1 - touching) {
            extent.include(from.x);
        }
        for (const double y : {row + touching, row + 1 - touching}) {
            if ((from.y < y) != (to.y < y)) {
                extent.include(from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y));
            }
        }
    }
    return extent;
}

bool meets_solid(const Parallelogram& shape, const Picture& picture) {
    const auto [top, bottom] = extent_of(shape, 1).texels(picture.stored.height);
    for (int y = top; y < bottom; ++y) {
        const auto [left, right] = extent_in_row(shape, y).texels(picture.stored.width);
        if (left < right && std::any_of(picture.row(y).begin() + left, picture.row(y).begin() + right, is_solid)) {
            return true;
        }
    }
    return false;
}

} // namespace

bool pixels_overlap(const Sheet& sheet, const Sprite& sprite, const Sheet& other_sheet, const Sprite& other, Time now,
                    YAxis y_axis) {
    const Pose pose = sheet.pose(sprite.playback, now);
    const Pose other_pose = other_sheet.pose(other.playback, now);
    const Picture& picture = Access::data(sheet).pictures[pose.frame];
    const Picture& other_picture = Access::data(other_sheet).pictures[other_pose.frame];
    const glm::dmat3 to_other = glm::inverse(stored_to_world(upright_in(y_axis, other), other_pose, other_picture)) *
                                stored_to_world(upright_in(y_axis, sprite), pose, picture);
    // A scale of 0, or a number that is not finite, leaves a sprite with no area.
    if (pose.missing || other_pose.missing || !std::isnormal(glm::determinant(to_other)) ||
        !std::isfinite(to_other[2].x + to_other[2].y)) {
        return false;
    }
    const Parallelogram reach = mapped(glm::inverse(to_other), whole(size_of(other_picture.stored)));
    const auto [top, bottom] = extent_of(reach, 1).texels(picture.stored.height);
    const auto [left, right] = extent_of(reach, 0).texels(picture.stored.width);
    for (int y = top; y < bottom && left < right; ++y) {
        const auto row = picture.row(y).first(right);
        for (auto start = row.begin() + left; (start = std::find_if(start, row.end(), is_solid)) != row.end();) {
            const auto end = std::find_if_not(start, row.end(), is_solid);
            const Rect run{static_cast<int>(start - row.begin()), y, static_cast<int>(end - start), 1};
            if (meets_solid(mapped(to_other, run), other_picture)) {
                return true;
            }
            start = end;
        }
    }
    return false;
}

} // namespace flipbook
