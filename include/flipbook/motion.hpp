#pragma once

#include <flipbook/group.hpp>
#include <flipbook/sprite.hpp>

#include <concepts>
#include <cstdint>
#include <optional>

namespace flipbook {

/// How a tween's pace changes. Each curve shapes the start (`in`), the end (`out`) or both.
enum class Ease : std::uint8_t {
    /// One pace throughout.
    linear,
    /// With `sine_out` and `sine_in_out`: the gentlest. Played back and forth, the last is a sine wave.
    sine_in,
    sine_out,
    sine_in_out,
    /// With `quad_out` and `quad_in_out`: the square of the time, as things fall.
    quad_in,
    quad_out,
    quad_in_out,
    /// With `cubic_out` and `cubic_in_out`: the cube of the time.
    cubic_in,
    cubic_out,
    cubic_in_out,
    /// With `back_out` and `back_in_out`: goes a tenth past its end, and returns.
    back_in,
    back_out,
    back_in_out,
    /// With `elastic_out` and `elastic_in_out`: swings about its end like a spring.
    elastic_in,
    elastic_out,
    elastic_in_out,
    /// With `bounce_out` and `bounce_in_out`: bounces on its end like a ball.
    bounce_in,
    bounce_out,
    bounce_in_out,
};

/// What a tween does at the end of its duration.
enum class Repeat : std::uint8_t {
    /// It stays at `to`.
    once,
    /// It starts again at `from`.
    loop,
    /// It runs back to `from`, which takes as long again, and so on.
    pingpong,
};

namespace detail {

/// The value that changes nothing: `number` is 0 for what is added, and 1 for what multiplies.
template <class Value> constexpr Value neutral(int number) {
    if constexpr (std::same_as<Value, Color>) {
        return {255, 255, 255, 255};
    } else if constexpr (std::same_as<Value, Vec2>) {
        return {number, number};
    } else {
        return static_cast<Value>(number);
    }
}

} // namespace detail

/// An eased change, as part of a `Motion`.
template <class Value, int unchanged> struct Tween {
    /// This and `to` are added to the sprite's own value, or multiply it. By default each leaves it as it is.
    Value from = detail::neutral<Value>(unchanged);
    Value to = detail::neutral<Value>(unchanged);
    /// From the one to the other.
    Time duration{};
    /// How its pace changes.
    Ease ease = Ease::linear;
    /// What it does at the end.
    Repeat repeat = Repeat::once;
    /// It waits at `from` for this long. Below 0, it starts that far along.
    Time delay{};
    bool operator==(const Tween&) const = default;
};

/// How a sprite moves and changes by itself. All of it is a function of the time, so nothing needs updating. The
/// sprite's own fields stay as they are, and say where the motion sets out from.
struct FLIPBOOK_API Motion {
    /// No duration, delay or lifetime may be longer.
    static constexpr Time longest = std::chrono::hours(24 * 3650);

    /// Until then the sprite waits where it starts.
    Time start{};
    /// At the start, in units of the world a second.
    Vec2 velocity{};
    /// Added to the velocity in each second, as gravity is.
    Vec2 acceleration{};
    /// Slows the velocity by this many times itself a second, so with no acceleration it goes `velocity / drag` in all.
    float drag = 0;
    /// In radians a second.
    float spin = 0;
    /// This and `sway` are added to the position. With two, x and y can keep different times.
    Tween<Vec2, 0> offset{};
    Tween<Vec2, 0> sway{};
    /// Added to the rotation.
    Tween<float, 0> turn{};
    /// Multiplies the scale.
    Tween<Vec2, 1> scale{};
    /// Multiplies the tint, and `opacity` its alpha.
    Tween<Color, 1> tint{};
    Tween<float, 1> opacity{};
    /// If given, the sprite exists only from the start, and for this long.
    std::optional<Time> lifetime{};
    /// The point of the world that it spins, turns and scales about, in place of the sprite's position. It travels with
    /// the sprite.
    std::optional<Vec2> center{};

    /// What `velocity` has become by then. The tweens do not count.
    [[nodiscard]] Vec2 velocity_at(Time now) const;
    /// Whether its lifetime is over.
    [[nodiscard]] bool is_done(Time now) const;
    bool operator==(const Motion&) const = default;
};

/// The sprite as it is at that time, to draw or to take hit boxes from. Outside its lifetime it is not `visible`. If a
/// crowd would refuse the motion, the position is NaN, so a draw skips and counts it.
FLIPBOOK_API Sprite moved(const Sprite& sprite, const Motion& motion, Time now);
/// The same for a group. Outside its lifetime its opacity is 0.
FLIPBOOK_API Group moved(const Group& group, const Motion& motion, Time now);

/// Replaces the motion by `next`, so that nothing jumps at `next.start`. The position and rotation that were reached
/// become the sprite's own. A scale, tint or opacity goes on from the value that it has reached, unless `next` gives it
/// another `from`. If `next` has no lifetime, the old one still ends when it would have.
FLIPBOOK_API void change_motion(Sprite& sprite, Motion& motion, const Motion& next);
FLIPBOOK_API void change_motion(Group& group, Motion& motion, const Motion& next);

} // namespace flipbook
