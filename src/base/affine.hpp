#pragma once

#include <flipbook/geometry.hpp>

#include <algorithm>
#include <cmath>

namespace flipbook::detail {

struct Point {
    double x = 0;
    double y = 0;

    constexpr Point() = default;
    constexpr Point(double across, double down) : x(across), y(down) {}
    constexpr Point(Vec2 pair) : x(pair.x), y(pair.y) {}
    [[nodiscard]] constexpr Vec2 rounded() const { return {x, y}; }

    friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
};

/// A box with its edges along the axes. By default it holds nothing.
struct Extent {
    Point low{HUGE_VAL, HUGE_VAL};
    Point high{-HUGE_VAL, -HUGE_VAL};

    static Extent endless() { return {{-HUGE_VAL, -HUGE_VAL}, {HUGE_VAL, HUGE_VAL}}; }
    [[nodiscard]] bool is_empty() const { return !(low.x <= high.x && low.y <= high.y); }
    void include(Point point) {
        *this = {{std::min(low.x, point.x), std::min(low.y, point.y)},
                 {std::max(high.x, point.x), std::max(high.y, point.y)}};
    }
    [[nodiscard]] Extent within(const Extent& other) const {
        return {{std::max(low.x, other.low.x), std::max(low.y, other.low.y)},
                {std::min(high.x, other.high.x), std::min(high.y, other.high.y)}};
    }
    [[nodiscard]] Extent grown(double by) const { return {low - Point{by, by}, high + Point{by, by}}; }
};

/// A map of the plane, in doubles: where it takes the two axes, and the origin.
struct Affine {
    Point x_axis{1, 0};
    Point y_axis{0, 1};
    Point origin{};

    /// It scales, then turns, and then moves.
    static Affine of(Point position, Point scale, double rotation) {
        const Point turn = rotation == 0 ? Point{1, 0} : Point{std::cos(rotation), std::sin(rotation)};
        return {turn * scale.x, Point{-turn.y, turn.x} * scale.y, position};
    }
    static Affine shift(Point by) { return {.origin = by}; }

    [[nodiscard]] constexpr Point step(Point by) const { return x_axis * by.x + y_axis * by.y; }
    [[nodiscard]] constexpr Point operator()(Point point) const { return step(point) + origin; }
    /// The box round the image of one that holds something.
    [[nodiscard]] Extent operator()(const Extent& box) const {
        const Point half = (box.high - box.low) * 0.5;
        if (!std::isfinite(half.x + half.y)) {
            return Extent::endless();
        }
        const Point middle = (*this)(box.low + half);
        const Point reach{std::abs(x_axis.x) * half.x + std::abs(y_axis.x) * half.y,
                          std::abs(x_axis.y) * half.x + std::abs(y_axis.y) * half.y};
        return {middle - reach, middle + reach};
    }
    /// `inner` comes first.
    [[nodiscard]] constexpr Affine operator*(const Affine& inner) const {
        return {step(inner.x_axis), step(inner.y_axis), (*this)(inner.origin)};
    }

    [[nodiscard]] double determinant() const { return x_axis.x * y_axis.y - x_axis.y * y_axis.x; }
    [[nodiscard]] Affine inverse() const {
        const double factor = 1 / determinant();
        const Affine back{Point{y_axis.y, -x_axis.y} * factor, Point{-y_axis.x, x_axis.x} * factor};
        return {back.x_axis, back.y_axis, back.step(origin) * -1};
    }
    /// No length grows by more.
    [[nodiscard]] double most_stretch() const {
        return std::sqrt(x_axis.x * x_axis.x + x_axis.y * x_axis.y + y_axis.x * y_axis.x + y_axis.y * y_axis.y);
    }
    /// Whether floats can hold it.
    [[nodiscard]] bool is_finite() const {
        return std::abs(x_axis.x) + std::abs(x_axis.y) + std::abs(y_axis.x) + std::abs(y_axis.y) + std::abs(origin.x) +
                   std::abs(origin.y) <
               1e30;
    }
};

inline bool is_finite(Vec2 pair) {
    return std::isfinite(pair.x) && std::isfinite(pair.y);
}

/// What a sprite's scale is multiplied by down its own y, so that it stands upright.
constexpr float y_sign(YAxis axis) {
    return axis == YAxis::up ? -1.0F : 1.0F;
}

} // namespace flipbook::detail
