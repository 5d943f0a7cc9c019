#pragma once

#include <flipbook/geometry.hpp>

#include <optional>

namespace flipbook {

/// World units are the viewport's pixels: (0, 0) at the top left, y down.
FLIPBOOK_API Mat4 ortho(Size viewport);

/// A view of a flat world. Screen points are the viewport's pixels, from its top left.
struct FLIPBOOK_API Camera {
    /// In pixels.
    Size viewport{};
    /// The world point in the middle of the viewport, as far as `bounds` allow.
    Vec2 center{};
    /// Pixels for each world unit.
    float zoom = 1;
    /// In radians, from +x toward +y. It turns the camera, so the world turns the other way.
    float rotation = 0;
    /// It shows nothing outside this part of the world. Where that is too small to fill the view, it is centred.
    std::optional<FloatRect> bounds{};
    /// Which way the world's y points.
    YAxis y_axis = YAxis::down;
    /// Moves the view by this much of the world after `bounds` have stopped it, so it shakes at a level's edge too.
    Vec2 shake{};

    /// From the world to clip space, for your own drawing. Give flipbook the camera itself.
    [[nodiscard]] Mat4 matrix() const;
    /// The part of the world that it shows; if it is turned, the rectangle round that.
    [[nodiscard]] FloatRect visible() const;
    /// Its `center`, after the bounds and the shake have moved that.
    [[nodiscard]] Vec2 bounded_center() const;
    /// What is under a point of the screen, such as the cursor.
    [[nodiscard]] Vec2 to_world(Vec2 screen) const;
    /// Where on the screen a point of the world is.
    [[nodiscard]] Vec2 to_screen(Vec2 world) const;
};

/// What a draw looks through. Meant only as a parameter.
class ViewRef {
public:
    ViewRef() = default;
    /// From a camera, or from a matrix that takes the world to clip space.
    ViewRef(const Camera& camera) : matrix_(camera.matrix()), y_axis_(camera.y_axis) {}
    ViewRef(const std::array<float, 16>& columns) : matrix_(columns) {}
    template <std::convertible_to<Mat4> Matrix> ViewRef(const Matrix& matrix) : matrix_(matrix) {}

    /// From the world to clip space.
    [[nodiscard]] const Mat4& matrix() const { return matrix_; }
    /// A camera's; nothing for a matrix.
    [[nodiscard]] std::optional<YAxis> y_axis() const { return y_axis_; }

private:
    Mat4 matrix_{};
    std::optional<YAxis> y_axis_{};
};

} // namespace flipbook
