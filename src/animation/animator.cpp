#include "animation/pose.hpp"
#include "base/direction.hpp"
#include "base/message.hpp"

#include <flipbook/animator.hpp>

#include <cmath>

namespace flipbook {

using namespace detail;

namespace {

/// Each change of speed queues an interval. An animator that is never polled must not grow for ever.
constexpr std::size_t most_queued_intervals = 256;

/// The place in `to` that is as far through its cycle as `position` is in `from`.
Nanos same_phase(const Track& from, Nanos position, const Track& to) {
    if (!from.loops() && (position < 0 || position >= from.duration())) {
        return position < 0 ? position : to.loops() ? 0 : to.duration();
    }
    const std::int64_t cycles = floor_div(from.step_at(position), from.cycle_steps());
    Nanos into_cycle = position - from.start_of(cycles * from.cycle_steps());
    if (to.cycle_duration() != from.cycle_duration()) {
        const double fraction = static_cast<double>(into_cycle) / static_cast<double>(from.cycle_duration());
        into_cycle =
            std::min<Nanos>(std::llround(fraction * static_cast<double>(to.cycle_duration())), to.cycle_duration() - 1);
    }
    // Passes count only between clips that both end, and never end the new one at once.
    std::int64_t kept = from.loops() || to.loops() ? 0 : std::min(cycles, (to.total_steps() - 1) / to.cycle_steps());
    kept -= kept > 0 && to.start_of(kept * to.cycle_steps()) + into_cycle >= to.duration() ? 1 : 0;
    return to.start_of(kept * to.cycle_steps()) + into_cycle;
}

} // namespace

Animator::Animator(const Sheet& sheet, ClipRef clip, Time now, const PlayOptions& options) : sheet_(sheet) {
    // For a clip played once and its follower, so that polling allocates nothing.
    queued_.reserve(2);
    restart(clip, now, options);
}

void Animator::restart(ClipRef clip, Time now, const PlayOptions& options) {
    Playback fresh = sheet_.play(clip, now, options);
    fresh.set_speed(options.speed * speed_, now);
    playback_ = fresh;
    clip_speed_ = options.speed;
    queued_.clear();
    queued_until_ = now;
    then_.reset();
}

void Animator::play(ClipRef clip, Time now, const PlayOptions& options) {
    if (sheet_.clip_index(clip) != Access::state(playback(now)).clip) {
        restart(clip, now, options);
    }
}

void Animator::play_once(ClipRef clip, ClipRef then, Time now) {
    const int index = sheet_.clip_index(clip);
    const int next = sheet_.clip_index(then);
    const bool under_way = Access::state(playback_).clip == index && then_ && !sheet_.pose(playback_, now).finished;
    if (!under_way) {
        const Clip& chosen = sheet_.clips()[index];
        const bool bounces = is_pingpong(chosen.direction);
        restart(index, now, {.repeat = chosen.repeat > 0 ? chosen.repeat : bounces ? 2 : 1});
    }
    then_ = next;
}

/// The first moment at which a clip played once has ended; nothing while it stands still.
std::optional<Time> Animator::handover() const {
    const PlaybackState& state = Access::state(playback_);
    const std::int32_t speed = running_speed(state);
    if (!then_ || speed <= 0) {
        return std::nullopt;
    }
    const Nanos left = track_of(Access::data(sheet_), state).duration() - shown_position(state, queued_until_);
    return queued_until_ + Time(floor_div(left + speed - 1, speed));
}

Playback Animator::follower(Time start) const {
    return sheet_.play(then_.value_or(0), start, {.speed = speed_});
}

Playback Animator::playback(Time now) const {
    const std::optional<Time> end = handover();
    return end && now >= *end ? follower(*end) : playback_;
}

const std::string& Animator::clip(Time now) const {
    return sheet_.clips()[Access::state(playback(now)).clip].name;
}

bool Animator::busy(Time now) const {
    const Playback current = playback(now);
    return !track_of(Access::data(sheet_), Access::state(current)).loops() && !sheet_.pose(current, now).finished;
}

void Animator::queue_events(Time now) {
    const auto queue = [&](const Playback& playback, Time from) {
        if (Events events = sheet_.events(playback, from, now); Access::sheet_of(events) != nullptr) {
            queued_.erase(queued_.begin(), queued_.begin() + (queued_.size() >= most_queued_intervals ? 1 : 0));
            queued_.push_back(std::move(events));
        }
    };
    if (now > queued_until_) {
        queue(playback_, queued_until_);
        if (const std::optional<Time> end = handover(); end && now > *end) {
            queue(follower(*end), std::max(*end, queued_until_));
        }
        queued_until_ = now;
    }
}

/// Before its start, a loop runs on as its poses do. A clip that ends would only wait there, so it starts now.
void Animator::go_back(Time now) {
    queued_.clear();
    queued_until_ = now;
    PlaybackState& state = Access::state(playback_);
    const Track track = track_of(Access::data(sheet_), state);
    const Nanos position = played(state, now);
    if (track.loops()) {
        set_flag(state, PlaybackState::rewound, position < 0 || (state.flags & PlaybackState::rewound) != 0);
    } else {
        set_played(state,
                   state.speed_thousandths < 0 ? std::min(position, track.duration()) : std::max<Nanos>(position, 0),
                   now);
    }
}

std::optional<Event> Animator::poll(Time now) {
    if (const std::optional<Time> before = std::exchange(last_poll_, now);
        before && now < std::min(*before, queued_until_)) {
        go_back(now);
    }
    queue_events(now);
    for (; !queued_.empty(); queued_.erase(queued_.begin())) {
        if (std::optional<Event> event = queued_.front().next()) {
            return event;
        }
    }
    return std::nullopt;
}

/// Hands over to the following clip if that is due, so that a change from now on need only touch `playback_`.
void Animator::settle(Time now) {
    if (last_poll_ && now < std::min(*last_poll_, queued_until_)) {
        go_back(now);
    }
    if (const std::optional<Time> end = handover(); end && now >= *end) {
        playback_ = follower(*end);
        then_.reset();
    }
    queued_until_ = now;
}

void Animator::set_speed(double speed, Time now) {
    if (!(speed >= 0)) {
        fail(ErrorCode::invalid_argument, "an animator's speed cannot be ", speed, "; play a clip backwards instead");
    }
    if (speed == speed_) {
        return;
    }
    // Throws, if the speed is too great, before anything has changed.
    Playback().set_speed(std::max(std::abs(clip_speed_), 1.0) * speed, now);
    queue_events(now);
    // A clip that ends at this very moment has yet to say so.
    if (const std::optional<Time> end = handover(); end == now && queued_until_ == now) {
        if (Events last = sheet_.events(playback_, now, now + Time(1)); Access::sheet_of(last) != nullptr) {
            queued_.push_back(std::move(last));
        }
    }
    settle(now);
    playback_.set_speed(clip_speed_ * speed, now);
    speed_ = speed;
}

void Animator::carry_over(const Sheet& sheet, int clip, bool keep_options, Time now) {
    const PlaybackState old = Access::state(playback_);
    Playback next = sheet.play(clip, now, {.speed = playback_.speed()});
    PlaybackState& state = Access::state(next);
    if (keep_options) {
        state = old;
        set_clip(state, clip, Access::data(sheet).clip_id(clip));
    }
    const Track from = track_of(Access::data(sheet_), old);
    // Backwards, a frame shows from its end.
    const Nanos past = state.speed_thousandths < 0 ? 1 : 0;
    set_played(state, same_phase(from, shown_position(old, now), track_of(Access::data(sheet), state)) + past, now);
    playback_ = next;
    queued_.clear();
}

void Animator::switch_clip(ClipRef clip, Time now) {
    const int index = sheet_.clip_index(clip);
    if (index != Access::state(playback(now)).clip) {
        settle(now);
        carry_over(sheet_, index, false, now);
        then_.reset();
    }
}

void Animator::switch_sheet(const Sheet& sheet, Time now) {
    const int index = sheet.clip_index(clip(now));
    const std::optional<Time> end = handover();
    const int next = then_ && !(end && now >= *end) ? sheet.clip_index(sheet_.clips()[*then_].name) : 0;
    settle(now);
    carry_over(sheet, index, true, now);
    if (then_) {
        then_ = next;
    }
    sheet_ = sheet;
}

} // namespace flipbook
