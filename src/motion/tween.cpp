#include "motion/tween.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace flipbook::detail {
namespace {

/// Each is named by the way that it eases in.
Ease curve_of(Ease ease) {
    return ease == Ease::linear ? ease : static_cast<Ease>((static_cast<int>(ease) - 1) / 3 * 3 + 1);
}

/// Four arcs of one parabola, each half as wide as the next. The last is only its rising half.
float bounce(float x) {
    const float along = x * 11;
    const float half_width = along < 1 ? 0.5F : along < 3 ? 1.0F : along < 7 ? 2.0F : 4.0F;
    const float from_top = along + 1 - 3 * half_width;
    return (half_width * half_width - from_top * from_top) / 16;
}

float eased_in(Ease curve, float x) {
    constexpr float pi = std::numbers::pi_v<float>;
    // It makes the curve dip by a tenth.
    constexpr float pull_back = 1.70158F;
    switch (curve) {
    case Ease::sine_in:
        return 1 - std::cos(x * pi / 2);
    case Ease::quad_in:
        return x * x;
    case Ease::cubic_in:
        return x * x * x;
    case Ease::back_in:
        return x * x * (x + pull_back * (x - 1));
    case Ease::elastic_in:
        // The last term makes it start at exactly 0.
        return std::exp2(10 * x - 10) * std::cos((1 - x) * pi * 20 / 3) + (1 - x) / 2048;
    default:
        return bounce(x);
    }
}

} // namespace

float eased(Ease ease, float share) {
    if (ease == Ease::linear || share <= 0 || share >= 1) {
        return share;
    }
    const Ease curve = curve_of(ease);
    const int side = static_cast<int>(ease) - static_cast<int>(curve);
    const bool is_mirrored = side == 1 || (side == 2 && share > 0.5F);
    const float stretch = side == 2 ? 2 : 1;
    const float value = eased_in(curve, (is_mirrored ? 1 - share : share) * stretch) / stretch;
    return is_mirrored ? 1 - value : value;
}

float overshoot_of(Ease ease) {
    return curve_of(ease) == Ease::elastic_in ? 0.38F : curve_of(ease) == Ease::back_in ? 0.11F : 0;
}

float TweenRecord::share_at(std::int64_t age) const {
    const auto played = static_cast<std::uint64_t>(std::max(age, delay())) - static_cast<std::uint64_t>(delay());
    if (repeat() == Repeat::once) {
        return age < delay()    ? 0
               : played >= pace ? 1
                                : eased(ease(), static_cast<float>(played) / static_cast<float>(pace));
    }
    const std::uint64_t phase = played * pace;
    const float share = static_cast<float>(static_cast<std::uint32_t>(phase << 1 >> 40)) * 0x1p-24F;
    return eased(ease(), repeat() == Repeat::pingpong && phase >> 63 != 0 ? 1 - share : share);
}

Time TweenRecord::duration() const {
    return Time(static_cast<std::int64_t>(repeat() == Repeat::once ? pace : std::uint64_t{INT64_MAX} / pace + 1));
}

} // namespace flipbook::detail
