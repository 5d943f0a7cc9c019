#pragma once

#include <flipbook/motion.hpp>

#include <array>
#include <bit>
#include <cstdint>

namespace flipbook::detail {

/// Which field of a `Motion` a tween is.
enum class TweenChannel : std::uint8_t { offset, sway, turn, scale, tint, opacity };

/// Calls `visit(channel, tween)` for each.
template <class AnyMotion, class Visit> void for_each_tween(AnyMotion& motion, Visit visit) {
    visit(TweenChannel::offset, motion.offset);
    visit(TweenChannel::sway, motion.sway);
    visit(TweenChannel::turn, motion.turn);
    visit(TweenChannel::scale, motion.scale);
    visit(TweenChannel::tint, motion.tint);
    visit(TweenChannel::opacity, motion.opacity);
}

template <class Value, int unchanged> bool changes_anything(const Tween<Value, unchanged>& tween) {
    return tween.from != neutral<Value>(unchanged) || tween.to != neutral<Value>(unchanged);
}

/// From 0 to 1 as the share of the time goes from 0 to 1. shaders/lib/easing.glsl has the same curves.
float eased(Ease ease, float share);
/// How far past either end the curve may go, as a share of the way between them.
float overshoot_of(Ease ease);

/// A tween of any channel, as the CPU and shaders/lib/motion.glsl both read it.
struct TweenRecord {
    static constexpr int repeat_shift = 3, ease_shift = 5, delay_shift = 10;
    /// Two floats, one float, or a colour.
    using End = std::array<std::uint32_t, 2>;

    /// From the lowest bits up: the channel, the repeat, the ease, and the delay in microseconds.
    std::int64_t packed = 0;
    /// For one that plays once, its duration in microseconds. For the others, how many durations pass in a microsecond,
    /// in units of 2^-63: a product then gives the phase at any age.
    std::uint64_t pace = 0;
    End from{};
    End to{};

    template <class Value, int unchanged>
    static TweenRecord of(TweenChannel channel, const Tween<Value, unchanged>& tween) {
        const auto micros = static_cast<std::uint64_t>(tween.duration.count());
        const Repeat repeat = micros > 0 ? tween.repeat : Repeat::once;
        // Rounded up, so that a loop has started again at each multiple of its duration.
        return {tween.delay.count() * (1 << delay_shift) + (static_cast<int>(tween.ease) << ease_shift) +
                    (static_cast<int>(repeat) << repeat_shift) + static_cast<int>(channel),
                repeat == Repeat::once ? micros : std::uint64_t{INT64_MAX} / micros + 1, end_of(tween.from),
                end_of(tween.to)};
    }
    template <class Value, int unchanged> void unpack(Tween<Value, unchanged>& tween) const {
        tween = {value_of<Value>(from), value_of<Value>(to), duration(), ease(), repeat(), Time(delay())};
    }

    template <class Value> static Value value_of(End end) {
        if constexpr (sizeof(Value) == sizeof end) {
            return std::bit_cast<Value>(end);
        } else {
            return std::bit_cast<Value>(end[0]);
        }
    }
    [[nodiscard]] TweenChannel channel() const { return static_cast<TweenChannel>(packed & 7); }
    /// How far it has come from `from` to `to`, so long after its motion's start.
    [[nodiscard]] float share_at(std::int64_t age) const;

private:
    template <class Value> static End end_of(Value value) {
        if constexpr (sizeof value == sizeof(End)) {
            return std::bit_cast<End>(value);
        } else {
            return {std::bit_cast<std::uint32_t>(value), 0};
        }
    }
    [[nodiscard]] Repeat repeat() const { return static_cast<Repeat>(packed >> repeat_shift & 3); }
    [[nodiscard]] Ease ease() const { return static_cast<Ease>(packed >> ease_shift & 31); }
    [[nodiscard]] std::int64_t delay() const { return packed >> delay_shift; }
    [[nodiscard]] Time duration() const;
};

} // namespace flipbook::detail
