#pragma once

#include <flipbook/playback.hpp>

#include <algorithm>
#include <cstdint>

namespace flipbook::detail {

/// Clip time. A microsecond at a speed counted in thousandths is a whole number of these.
using Nanos = std::int64_t;
constexpr Nanos nanos_per_second = 1'000'000'000;
/// Positions are clamped here, at 146 years, which keeps all later sums from overflowing.
constexpr Nanos farthest_position = Nanos{1} << 62;

constexpr std::int64_t floor_div(std::int64_t a, std::int64_t positive) {
    return a / positive - (a % positive < 0 ? 1 : 0);
}

constexpr std::uint32_t clip_id_of(const PlaybackState& playback) {
    return std::uint32_t{playback.clip_id_high} << 16 | playback.clip_id_low;
}

constexpr void set_clip(PlaybackState& playback, int index, std::uint32_t id) {
    playback.clip = static_cast<std::uint16_t>(index);
    playback.clip_id_low = static_cast<std::uint16_t>(id);
    playback.clip_id_high = static_cast<std::uint8_t>(id >> 16);
}

constexpr void set_flag(PlaybackState& playback, std::uint8_t flag, bool on) {
    playback.flags = static_cast<std::uint8_t>(on ? playback.flags | flag : playback.flags & ~flag);
}

constexpr std::int32_t running_speed(const PlaybackState& playback) {
    return (playback.flags & PlaybackState::paused) != 0 ? 0 : playback.speed_thousandths;
}

/// Unsigned, so that the product may wrap: the difference is right for a clock of any epoch.
constexpr Nanos played(const PlaybackState& playback, Time now) {
    return static_cast<Nanos>(static_cast<std::uint64_t>(now.count()) *
                                  static_cast<std::uint64_t>(running_speed(playback)) -
                              playback.origin);
}

constexpr void set_played(PlaybackState& playback, Nanos position, Time now) {
    playback.origin += static_cast<std::uint64_t>(played(playback, now)) - static_cast<std::uint64_t>(position);
}

/// A frame shows from the moment it is entered, whichever way time runs.
constexpr Nanos shown_position(const PlaybackState& playback, Time now) {
    const Nanos position = played(playback, now);
    return std::clamp(position, -farthest_position, farthest_position) - (playback.speed_thousandths < 0 ? 1 : 0);
}

} // namespace flipbook::detail
