#include "motion/displacement.hpp"

#include "sheet/access.hpp"

#include <numbers>

namespace flipbook::detail {
namespace {

std::uint8_t nearest_byte(float value) {
    return static_cast<std::uint8_t>(std::clamp(value + 0.5F, 0.0F, 255.0F));
}

/// It ends exactly at `to`.
template <class Value> Value between(const TweenRecord& tween, float share) {
    const auto from = TweenRecord::value_of<Value>(tween.from);
    const auto to = TweenRecord::value_of<Value>(tween.to);
    return share == 1 ? to : from + (to - from) * share;
}

} // namespace

Color tinted(Color color, Color tint, float opacity) {
    const auto product = [](int a, int b, float factor = 1) {
        return nearest_byte(static_cast<float>(a * b) * (1.0F / 255) * factor);
    };
    return {product(color.r, tint.r), product(color.g, tint.g), product(color.b, tint.b),
            product(color.a, tint.a, opacity)};
}

Color color_between(Color from, Color to, float share) {
    const auto channel = [&](int a, int b) {
        return nearest_byte(static_cast<float>(a) + static_cast<float>(b - a) * share);
    };
    return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), channel(from.a, to.a)};
}

TravelFactors::TravelFactors(double drag, double seconds) {
    // Below this, the exact form loses more digits than the start of its series does.
    constexpr double slight = 1e-4;
    const double slowing = drag * seconds;
    if (slowing < slight) {
        of_acceleration = seconds * seconds * (0.5 - slowing / 6);
        of_velocity = seconds - drag * of_acceleration;
    } else {
        of_velocity = -std::expm1(-slowing) / drag;
        of_acceleration = (seconds - of_velocity) / drag;
    }
}

Displacement::Displacement(Time start, std::optional<Time> lifetime, Time now) : age(micros_between(start, now)) {
    const std::int64_t oldest = lifetime ? std::int64_t{lifetime->count()} : INT64_MAX;
    is_alive = !lifetime || (age >= 0 && age < oldest);
    age = std::max<std::int64_t>(std::min(age, oldest), 0);
}

Displacement::Displacement(const Motion& motion, Vec2 position, Time now)
    : Displacement(motion.start, motion.lifetime, now) {
    arm = position - motion.center.value_or(position);
    add_travel(motion.velocity, motion.acceleration, motion.drag);
    add_spin(motion.spin);
    for_each_tween(motion, [&](TweenChannel channel, const auto& tween) {
        if (changes_anything(tween)) {
            add_tween(TweenRecord::of(channel, tween));
        }
    });
}

void Displacement::add_travel(Vec2 velocity, Vec2 acceleration, float drag) {
    const TravelFactors factors(drag, static_cast<double>(age) * seconds_a_micro);
    offset = offset + Point(velocity) * factors.of_velocity + Point(acceleration) * factors.of_acceleration;
}

void Displacement::add_spin(float spin) {
    constexpr double full_turn = 2 * std::numbers::pi;
    if (spin != 0) {
        const double turns = spin / full_turn * static_cast<double>(age) * seconds_a_micro;
        turn += (turns - std::floor(turns + 0.5)) * full_turn;
    }
}

void Displacement::add_tween(const TweenRecord& tween) {
    const float share = tween.share_at(age);
    switch (tween.channel()) {
    case TweenChannel::offset:
    case TweenChannel::sway:
        offset = offset + between<Vec2>(tween, share);
        break;
    case TweenChannel::turn:
        turn += between<float>(tween, share);
        break;
    case TweenChannel::scale:
        scale = between<Vec2>(tween, share);
        break;
    case TweenChannel::tint:
        tint = color_between(TweenRecord::value_of<Color>(tween.from), TweenRecord::value_of<Color>(tween.to), share);
        break;
    case TweenChannel::opacity:
        opacity = between<float>(tween, share);
        break;
    }
}

Vec2 Displacement::position_of(Vec2 position, float rotation) const {
    Point reached = Point(position) + offset;
    if (arm != Vec2{}) {
        // The scale is along the sprite's own axes.
        const Point along_axes = Affine::of({}, {1, 1}, -rotation).step(arm);
        reached = reached + Affine::of({}, scale, rotation + turn).step(along_axes) - arm;
    }
    return reached.rounded();
}

Sprite Displacement::applied_to(Sprite sprite) const {
    place(sprite);
    if (tint != neutral<Color>(1) || opacity != 1) {
        sprite.tint = tinted(sprite.tint, tint, opacity);
    }
    sprite.visible = is_visible(sprite) && is_alive;
    return sprite;
}

} // namespace flipbook::detail
