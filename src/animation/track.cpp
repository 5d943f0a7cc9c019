#include "animation/track.hpp"

#include "base/direction.hpp"

#include <algorithm>
#include <cmath>

namespace flipbook::detail {
namespace {

constexpr std::int64_t longest_seconds = std::int64_t{1} << 32;

} // namespace

Track::Track(const Timeline& timeline, const PlaybackState& playback) : timeline_(&timeline) {
    // The range is clamped because the sheet may have been replaced by a shorter one.
    const int last = std::min<int>(playback.max_frame, static_cast<int>(timeline.starts.size()) - 2);
    first_ = std::min<int>(playback.min_frame, last);
    count_ = last - first_ + 1;
    const int own = playback.flags >> PlaybackState::direction_shift;
    const Direction direction =
        own == PlaybackState::clips_direction ? timeline.direction : static_cast<Direction>(own);
    reversed_ = is_reversed(direction);
    const bool bounces = count_ > 1 && is_pingpong(direction);
    cycle_steps_ = bounces ? 2 * count_ - 2 : count_;
    const std::int64_t passes = playback.repeat == PlaybackState::unset ? timeline.repeat : playback.repeat;
    total_steps_ = passes == 0 ? 0 : count_ + (passes - 1) * (bounces ? count_ - 1 : count_);
}

std::int64_t Track::units_of_first(int frames) const {
    const std::int64_t* starts = &timeline_->starts[first_];
    return reversed_ ? starts[count_] - starts[count_ - frames] : starts[frames] - starts[0];
}

std::int64_t Track::units_before(int step_in_cycle) const {
    if (step_in_cycle <= count_) {
        return units_of_first(step_in_cycle);
    }
    return units_of_first(count_) + units_of_first(count_ - 1) - units_of_first(2 * count_ - 1 - step_in_cycle);
}

std::int64_t Track::step_at(Nanos position) const {
    const std::int64_t seconds = floor_div(position, nanos_per_second);
    const std::int64_t units = seconds * timeline_->units_per_second +
                               (position - seconds * nanos_per_second) * timeline_->units_per_second / nanos_per_second;
    if (timeline_->even_length != 0) {
        return floor_div(units, timeline_->even_length);
    }
    const std::int64_t cycle_units = units_before(cycle_steps_);
    const std::int64_t cycles = floor_div(units, cycle_units);
    const std::int64_t rest = units - cycles * cycle_units;
    int low = 0;
    for (int high = cycle_steps_; high - low > 1;) {
        const int middle = (low + high) / 2;
        (units_before(middle) <= rest ? low : high) = middle;
    }
    return cycles * cycle_steps_ + low;
}

Nanos Track::start_of(std::int64_t step) const {
    const std::int64_t cycles = floor_div(step, cycle_steps_);
    const std::int64_t cycle_units = units_before(cycle_steps_);
    const std::int64_t rate = timeline_->units_per_second;
    const std::int64_t most_cycles = longest_seconds * rate / cycle_units;
    if (std::abs(cycles) > most_cycles) {
        return (cycles < 0 ? -longest_seconds : longest_seconds) * nanos_per_second;
    }
    const std::int64_t units = cycles * cycle_units + units_before(static_cast<int>(step - cycles * cycle_steps_));
    const std::int64_t seconds = floor_div(units, rate);
    return std::min(seconds, longest_seconds) * nanos_per_second +
           ((units - seconds * rate) * nanos_per_second + rate - 1) / rate;
}

int Track::frame_x(std::int64_t step) const {
    if (!loops()) {
        step = std::clamp<std::int64_t>(step, 0, total_steps_ - 1);
    }
    const int in_cycle = static_cast<int>(step - floor_div(step, cycle_steps_) * cycle_steps_);
    const int outward = in_cycle < count_ ? in_cycle : 2 * count_ - 2 - in_cycle;
    return first_ + (reversed_ ? count_ - 1 - outward : outward);
}

std::int64_t Track::length_of(std::int64_t step) const {
    const int place = frame_x(step);
    return timeline_->starts[place + 1] - timeline_->starts[place];
}

} // namespace flipbook::detail
