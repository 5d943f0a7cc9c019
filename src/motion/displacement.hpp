#pragma once

#include "base/affine.hpp"
#include "motion/fixed_point.hpp"
#include "motion/tween.hpp"

namespace flipbook::detail {

/// How far a body has gone after some seconds against a drag, for each unit of its first velocity and of its
/// acceleration. The first is also the velocity that a unit of acceleration has given it.
struct TravelFactors {
    double of_velocity = 0;
    double of_acceleration = 0;

    TravelFactors(double drag, double seconds);
};

/// What a motion has done by some time. This defines a motion, and shaders/lib/motion.glsl must agree with it.
struct Displacement {
    /// Microseconds since the start, which stop at the ends of the motion's life.
    std::int64_t age = 0;
    bool is_alive = true;
    /// From the motion's centre to the sprite.
    Vec2 arm{};
    Point offset{};
    double turn = 0;
    Vec2 scale{1, 1};
    Color tint = neutral<Color>(1);
    float opacity = 1;

    /// Nothing has moved yet: each part of the motion is then added.
    Displacement(Time start, std::optional<Time> lifetime, Time now);
    /// All of it, for a sprite that starts at `position`.
    Displacement(const Motion& motion, Vec2 position, Time now);

    void add_travel(Vec2 velocity, Vec2 acceleration, float drag);
    void add_spin(float spin);
    void add_tween(const TweenRecord& tween);

    /// For a sprite that has that position and rotation of its own.
    [[nodiscard]] Vec2 position_of(Vec2 position, float rotation) const;
    /// `Thing` is a sprite or a group.
    template <class Thing> void place(Thing& thing) const {
        thing.position = position_of(thing.position, thing.rotation);
        thing.rotation += static_cast<float>(turn);
        thing.scale = {thing.scale.x * scale.x, thing.scale.y * scale.y};
    }
    [[nodiscard]] Sprite applied_to(Sprite sprite) const;
};

/// Multiplies each channel, and the alpha by `opacity` too.
Color tinted(Color color, Color tint, float opacity);
/// A share outside 0 to 1 goes past either colour, as far as a byte holds.
Color color_between(Color from, Color to, float share);

} // namespace flipbook::detail
