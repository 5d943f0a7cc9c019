#pragma once

#include <flipbook/sprite.hpp>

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

/// Snapping rounds a half up, and only for sprites of whole scale; the others' edges round it down. Pieces of both
/// kinds that must abut are moved just off the half.
inline Vec2 off_halves(Vec2 point) {
    const auto moved = [](float at) { return at - std::floor(at) == 0.5F ? at + 1.0F / 128 : at; };
    return {moved(point.x), moved(point.y)};
}

} // namespace flipbook::detail
