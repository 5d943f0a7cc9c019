#pragma once

#include "animation/clip_time.hpp"
#include "sheet/timeline.hpp"

namespace flipbook::detail {

/// A clip as one playback runs it. Step n is the nth frame shown, counted over all loops.
class Track {
public:
    Track(const Timeline& timeline, const PlaybackState& playback);

    [[nodiscard]] std::int64_t step_at(Nanos position) const;
    [[nodiscard]] Nanos start_of(std::int64_t step) const;
    /// The place in the clip. Steps outside a finite track hold its first or last frame.
    [[nodiscard]] int frame_x(std::int64_t step) const;
    [[nodiscard]] std::int64_t length_of(std::int64_t step) const;

    [[nodiscard]] bool loops() const { return total_steps_ == 0; }
    [[nodiscard]] int cycle_steps() const { return cycle_steps_; }
    [[nodiscard]] std::int64_t total_steps() const { return total_steps_; }
    [[nodiscard]] Nanos duration() const { return start_of(loops() ? cycle_steps_ : total_steps_); }
    /// Less than a whole cycle if the track ends sooner.
    [[nodiscard]] Nanos cycle_duration() const { return std::min(start_of(cycle_steps_), duration()); }
    [[nodiscard]] const Timeline& timeline() const { return *timeline_; }
    /// From the start of a cycle, in the timeline's units. `cycle_steps()` gives the whole cycle.
    [[nodiscard]] std::int64_t units_before(int step_in_cycle) const;

private:
    [[nodiscard]] std::int64_t units_of_first(int frames) const;

    const Timeline* timeline_;
    int first_;
    int count_;
    bool reversed_;
    int cycle_steps_;
    std::int64_t total_steps_;
};

} // namespace flipbook::detail
