#pragma once

#include "gl/target.hpp"

#include <flipbook/geometry.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <tuple>

namespace flipbook::detail {

/// Culling leaves this many pixels round the view, for snapping and rounding.
constexpr double spare_pixels = 2;
/// And this much of each coordinate, for the error of a few float operations.
constexpr double relative_float_error = 1e-6;

/// Snapping adds this to a position and rounds down. The little extra keeps the usual halves clear of a tie.
constexpr float snap_rounding = 0.5F + 1.0F / 512;

/// The host's matrix, taken apart once a draw and in doubles, so that floats stay exact far from the origin.
///
///     point = (world - origin).x × x_axis + (world - origin).y × y_axis + fraction + whole
///     clip space = to_clip × point
struct View {
    /// No perspective, and one depth everywhere. A point is then in the viewport's pixels, y down.
    /// Otherwise it is the world position itself.
    bool flat = false;
    /// Flat, and not rotated or sheared.
    bool upright = false;
    /// A round number near what the camera sees.
    Vec2 origin{};
    Vec2 x_axis{1, 0};
    Vec2 y_axis{0, 1};
    /// The whole part is added last, so that moving the camera by whole pixels changes no rounding.
    Vec2 fraction{};
    Vec2 whole{};
    Mat4 to_clip{};
    /// Nothing outside this box of the world can be seen.
    Vec2 world_min{};
    Vec2 world_max{};
};

inline bool is_finite(const Mat4& matrix) {
    return std::all_of(matrix.values.begin(), matrix.values.end(), [](float value) { return std::isfinite(value); });
}

/// The matrix must be finite.
View view_of(const Mat4& matrix, const Target& target, bool snap);

/// Remembers the last view, since a host's small draws mostly share one.
class ViewCache {
public:
    const View& get(const Mat4& matrix, const Target& target, bool snap) {
        if (const Key key{matrix.values, target.viewport, target.clip, snap}; key != key_) {
            key_ = key;
            view_ = view_of(matrix, target, snap);
        }
        return view_;
    }

private:
    using Key = std::tuple<std::array<float, 16>, Size, Rect, bool>;
    std::optional<Key> key_;
    View view_;
};

using Vec3 = std::array<float, 3>;

/// A box of the world, with its edges along the axes. By default it has no end.
struct WorldBox {
    static constexpr float endless = std::numeric_limits<float>::infinity();

    Vec3 low{-endless, -endless, -endless};
    Vec3 high{endless, endless, endless};
};

/// The kernels add in this order too, so that every path ties the same sprites.
constexpr float dot(const Vec3& a, const Vec3& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

} // namespace flipbook::detail
