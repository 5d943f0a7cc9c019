#include "motion/motion_traits.hpp"

#include "base/message.hpp"
#include "motion/displacement.hpp"

namespace flipbook::detail {
namespace {

bool is_moderate(float number) {
    return std::abs(number) <= largest_number;
}

bool is_moderate(Vec2 pair) {
    return is_moderate(pair.x) && is_moderate(pair.y);
}

bool is_moderate(Color /*color*/) {
    return true;
}

bool is_length(Time length) {
    return length >= Time(0) && length <= Motion::longest;
}

double magnitude_of(Vec2 pair) {
    return std::sqrt(double{pair.x} * pair.x + double{pair.y} * pair.y);
}

/// `size_of` measures a value.
template <class SizeOf, int unchanged> double largest_in(const Tween<Vec2, unchanged>& tween, SizeOf size_of) {
    return std::max(size_of(tween.from), size_of(tween.to)) + overshoot_of(tween.ease) * size_of(tween.to - tween.from);
}

} // namespace

const char* fault_in(const Motion& motion) {
    bool has_numbers = is_moderate(motion.velocity) && is_moderate(motion.acceleration) && is_moderate(motion.drag) &&
                       is_moderate(motion.spin) && is_moderate(motion.center.value_or(Vec2{}));
    bool has_times = is_length(motion.lifetime.value_or(Time(0)));
    bool has_names = true;
    for_each_tween(motion, [&](TweenChannel /*channel*/, const auto& tween) {
        if (changes_anything(tween)) {
            has_numbers = has_numbers && is_moderate(tween.from) && is_moderate(tween.to);
            has_times = has_times && is_length(tween.duration) && tween.delay >= -Motion::longest &&
                        tween.delay <= Motion::longest;
            has_names = has_names && tween.ease <= Ease::bounce_in_out && tween.repeat <= Repeat::pingpong;
        }
    });
    return !has_numbers      ? "numbers must be finite, and at most 1e9 either way"
           : motion.drag < 0 ? "drag must not be below 0"
           : !has_times      ? "lifetime and durations must be from 0 to ten years, and its delays no longer"
           : !has_names      ? "tweens must each have an `Ease` and a `Repeat` that exist"
                             : nullptr;
}

void require_sound(const Motion& motion) {
    if (const char* const fault = fault_in(motion)) {
        fail(ErrorCode::invalid_argument, "a motion's ", fault);
    }
}

MotionTraits::MotionTraits(const Motion& motion, Vec2 position) {
    // As good as endless, and a sum with it is still finite.
    constexpr double farthest = 1e30;
    constexpr double all_seconds = 1e13;
    // For the rounding of floats, here and on the GPU.
    constexpr double slack = 1.0001;
    const TravelFactors factors(
        motion.drag, motion.lifetime ? static_cast<double>(motion.lifetime->count()) * seconds_a_micro : all_seconds);
    double reach = magnitude_of(motion.velocity) * factors.of_velocity +
                   magnitude_of(motion.acceleration) * factors.of_acceleration;
    reach += changes_anything(motion.offset) ? largest_in(motion.offset, magnitude_of) : 0;
    reach += changes_anything(motion.sway) ? largest_in(motion.sway, magnitude_of) : 0;
    turns = motion.spin != 0 || changes_anything(motion.turn);
    const bool scales = changes_anything(motion.scale);
    if (scales) {
        growth =
            static_cast<float>(slack * largest_in(motion.scale, [](Vec2 factors_of_axes) {
                                   return double{std::max(std::abs(factors_of_axes.x), std::abs(factors_of_axes.y))};
                               }));
    }
    reach += turns || scales ? magnitude_of(position - motion.center.value_or(position)) * (1 + growth) : 0;
    range = static_cast<float>(reach * slack < farthest ? reach * slack : farthest);
    places = reach != 0 || turns || scales;
    is_still = !places && !motion.lifetime && !changes_anything(motion.tint) && !changes_anything(motion.opacity);
}

} // namespace flipbook::detail
