#pragma once

#include <flipbook/playback.hpp>

#include <cstdint>
#include <vector>

namespace flipbook::detail {

/// Clip time. A microsecond at a speed counted in thousandths is a whole number of these.
using Nanos = std::int64_t;
constexpr Nanos nanos_per_second = 1'000'000'000;

constexpr std::int64_t floor_div(std::int64_t a, std::int64_t positive) {
    return a / positive - (a % positive < 0 ? 1 : 0);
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
    // The clamp, at 146 years, keeps all later sums from overflowing.
    constexpr Nanos farthest = Nanos{1} << 62;
    const Nanos position = played(playback, now);
    return (position > farthest    ? farthest
            : position < -farthest ? -farthest
                                   : position) -
           (playback.speed_thousandths < 0 ? 1 : 0);
}

/// A clip's frame boundaries in units that make them all whole numbers.
struct Timeline {
    std::int64_t units_per_second = 1;
    /// One more than there are frames, from 0.
    std::vector<std::int64_t> starts;
    /// The length of every frame, or 0 if they differ.
    std::int64_t even_length = 0;
    /// A hash of the clip's name, never 0: it finds the clip again in another version of the sheet.
    std::uint16_t name_tag = 0;
};

Timeline timeline_of(const Clip& clip);

/// A clip as one playback runs it. Step n is the nth frame shown, counted over all loops.
class Track {
public:
    Track(const Clip& clip, const Timeline& timeline, const PlaybackState& playback);

    [[nodiscard]] std::int64_t step_at(Nanos position) const;
    [[nodiscard]] Nanos start_of(std::int64_t step) const;
    /// The place in the clip. Steps outside a finite track hold its first or last frame.
    [[nodiscard]] int frame_x(std::int64_t step) const;
    [[nodiscard]] std::int64_t length_of(std::int64_t step) const;

    [[nodiscard]] bool loops() const { return total_steps_ == 0; }
    [[nodiscard]] int cycle_steps() const { return cycle_steps_; }
    [[nodiscard]] std::int64_t total_steps() const { return total_steps_; }
    [[nodiscard]] Nanos duration() const { return start_of(loops() ? cycle_steps_ : total_steps_); }

private:
    [[nodiscard]] std::int64_t units_before(int step_in_cycle) const;
    [[nodiscard]] std::int64_t units_of_first(int frames) const;

    const Timeline* timeline_;
    int first_;
    int count_;
    bool reversed_;
    int cycle_steps_;
    std::int64_t total_steps_;
};

} // namespace flipbook::detail
