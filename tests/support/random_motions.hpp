#pragma once

#include "support/common.hpp"

namespace flipbook::test {

inline Time random_time(Dice& dice, float low_seconds, float high_seconds) {
    return from_seconds(dice.real(low_seconds, high_seconds));
}

inline Vec2 random_vector(Dice& dice, float size) {
    const float x = dice.real(-size, size);
    return {x, dice.real(-size, size)};
}

inline Color random_color(Dice& dice) {
    return {dice.byte(), dice.byte(), dice.byte(), static_cast<std::uint8_t>(dice.whole(128, 255))};
}

template <class AnyTween, class Make> void maybe_fill(Dice& dice, AnyTween& tween, Make value) {
    if (dice.one_in(3)) {
        tween = {dice.one_in(2) ? value() : tween.from,
                 value(),
                 random_time(dice, 0.1F, 3),
                 static_cast<Ease>(dice.whole(0, static_cast<int>(Ease::bounce_in_out))),
                 static_cast<Repeat>(dice.whole(0, 2)),
                 dice.one_in(2) ? random_time(dice, -1, 1) : Time(0)};
    }
}

/// Any mix of parts, which go about `size` in a second. `near` is where the sprite is.
inline Motion random_motion(Dice& dice, Time start, Vec2 near, float size) {
    Motion motion{start};
    motion.velocity = dice.one_in(2) ? random_vector(dice, size) : Vec2{};
    motion.acceleration = dice.one_in(3) ? random_vector(dice, size) : Vec2{};
    motion.drag = dice.one_in(2) ? std::pow(10.0F, dice.real(-4, 1)) : 0;
    motion.spin = dice.one_in(3) ? dice.real(-9, 9) : 0;
    maybe_fill(dice, motion.offset, [&] { return random_vector(dice, size); });
    maybe_fill(dice, motion.sway, [&] { return random_vector(dice, size); });
    maybe_fill(dice, motion.turn, [&] { return dice.real(-4, 4); });
    maybe_fill(dice, motion.scale, [&] { return Vec2{1.5F, 1.5F} + random_vector(dice, 0.7F); });
    maybe_fill(dice, motion.tint, [&] { return random_color(dice); });
    maybe_fill(dice, motion.opacity, [&] { return dice.real(0.5F, 1); });
    motion.lifetime = dice.one_in(4) ? std::optional(random_time(dice, 0.5F, 4)) : std::nullopt;
    motion.center = dice.one_in(5) ? std::optional(near + random_vector(dice, size / 2)) : std::nullopt;
    return motion;
}

template <class Make> auto few_of(Dice& dice, Make value) {
    std::vector<decltype(value())> values(dice.one_in(2) ? 0 : dice.whole(1, Emitter::most_values));
    std::generate(values.begin(), values.end(), value);
    return values;
}

/// With a few dozen particles at once, which go about `size` in a second.
inline Emitter random_emitter(Dice& dice, const Sprite& sprite, Time start, float size) {
    const auto between = [&](float low, float high) {
        return Between<float>{dice.real(low, high), dice.real(low, high)};
    };
    Emitter emitter{sprite, start};
    emitter.duration = dice.one_in(3) ? std::optional(random_time(dice, 0, 3)) : std::nullopt;
    emitter.prewarm = dice.one_in(3);
    emitter.seed = dice.byte();
    emitter.rate = dice.one_in(4) ? 0 : dice.one_in(2) ? 10 : dice.real(0.5F, 30);
    for (int count = dice.whole(0, 2); count > 0; --count) {
        emitter.bursts.push_back(
            {dice.whole(0, 7), random_time(dice, 0, 1), dice.one_in(2) ? random_time(dice, 0.3F, 2) : Time(0)});
    }
    emitter.shape = {static_cast<EmitterShape::Kind>(dice.whole(0, 2)), random_vector(dice, size / 2)};
    emitter.lifetime =
        dice.one_in(3) ? Between<Time>(1s) : Between<Time>{random_time(dice, 0.1F, 2), random_time(dice, 0.1F, 2)};
    emitter.speed = between(0, size);
    emitter.direction = between(-7, 7);
    emitter.radial = dice.one_in(2);
    emitter.size = dice.one_in(2) ? between(0.5F, 2) : 1;
    emitter.angle = dice.one_in(3) ? between(-3, 3) : 0;
    emitter.spin = dice.one_in(3) ? between(-5, 5) : 0;
    emitter.faces_travel = dice.one_in(4);
    emitter.gravity = dice.one_in(2) ? random_vector(dice, size) : Vec2{};
    emitter.drag = dice.one_in(2) ? dice.real(0, 3) : 0;
    emitter.tints = few_of(dice, [&] { return random_color(dice); });
    emitter.color_over_life = few_of(dice, [&] { return random_color(dice); });
    emitter.opacity_over_life = few_of(dice, [&] { return dice.real(0.4F, 1); });
    emitter.size_over_life = few_of(dice, [&] { return dice.real(0.5F, 1.5F); });
    emitter.clip = static_cast<ParticleClip>(dice.whole(0, 3));
    emitter.carries_particles = dice.one_in(3);
    emitter.sorts_as_one = dice.one_in(2);
    emitter.motion = dice.one_in(2) ? random_motion(dice, start, sprite.position, size) : Motion{};
    return emitter;
}

inline float distance_between(Vec2 a, Vec2 b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

/// From 0 to half a turn.
inline double angle_between(double a, double b) {
    return std::abs(std::remainder(a - b, 2 * std::numbers::pi));
}

constexpr Time thirty_days = std::chrono::hours(30 * 24);

} // namespace flipbook::test
