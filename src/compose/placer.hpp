#pragma once

#include <flipbook/sprite.hpp>

#include <array>
#include <cmath>

namespace flipbook::detail {

/// Takes a point from a sprite's own pixels, counted from its pivot, to the world.
class Placer {
public:
    explicit Placer(const Sprite& like) : origin_(like.position) {
        const Vec2 turn = like.rotation == 0 ? Vec2{1, 0} : Vec2{std::cos(like.rotation), std::sin(like.rotation)};
        across_ = turn * like.scale.x;
        down_ = Vec2{-turn.y, turn.x} * like.scale.y;
    }

    [[nodiscard]] Vec2 operator()(Vec2 point) const { return origin_ + (across_ * point.x + down_ * point.y); }

private:
    Vec2 origin_;
    Vec2 across_;
    Vec2 down_;
};

constexpr Vec2 product(Vec2 a, Vec2 b) {
    return {a.x * b.x, a.y * b.y};
}

/// Gives `SpriteExtras::joints` to the pieces of something that is placed and turned as one sprite is.
class JointPlacer {
public:
    explicit JointPlacer(const Sprite& like)
        : scale_(like.scale), is_needed_(like.rotation != 0),
          x_(std::cos(double{like.rotation}) * like.position.x + std::sin(double{like.rotation}) * like.position.y),
          y_(std::cos(double{like.rotation}) * like.position.y - std::sin(double{like.rotation}) * like.position.x) {}

    [[nodiscard]] bool is_needed() const { return is_needed_; }
    /// From a piece's edges, in the sprite's own pixels.
    [[nodiscard]] std::array<float, 4> operator()(double left, double top, double right, double bottom) const {
        const auto across = [&](double at) { return static_cast<float>(x_ + at * scale_.x); };
        const auto down = [&](double at) { return static_cast<float>(y_ + at * scale_.y); };
        return is_needed_ ? std::array{across(left), across(right), down(top), down(bottom)} : std::array<float, 4>{};
    }

private:
    Vec2 scale_;
    bool is_needed_;
    /// The position, along the sprite's own axes.
    double x_;
    double y_;
};

} // namespace flipbook::detail
