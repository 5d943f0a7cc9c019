#include "animation/pose.hpp"
#include "base/direction.hpp"
#include "base/message.hpp"

#include <flipbook/animator.hpp>

#include <cmath>

namespace flipbook {

using namespace detail;

Animator::Animator(const Sheet& sheet, ClipRef clip, Time now, const PlayOptions& options) : sheet_(sheet) {
    restart(clip, now, options);
}

void Animator::restart(ClipRef clip, Time now, const PlayOptions& options) {
    playback_ = sheet_.play(clip, now, options);
    playback_.set_speed(options.speed * speed_, now);
    clip_speed_ = options.speed;
    pending_ = {};
    polled_until_ = now;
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
    const Nanos left = track_of(Access::data(sheet_), state).duration() - played(state, polled_until_);
    return polled_until_ + Time(floor_div(left + speed - 1, speed));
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

std::optional<Event> Animator::poll(Time now) {
    while (true) {
        if (std::optional<Event> event = pending_.next()) {
            return event;
        }
        if (now <= polled_until_) {
            return std::nullopt;
        }
        pending_ = sheet_.events(playback_, polled_until_, now);
        const std::optional<Time> end = handover();
        if (end && now > *end) {
            playback_ = follower(*end);
            then_.reset();
            polled_until_ = *end;
        } else {
            polled_until_ = now;
        }
    }
}

/// Hands over to the following clip if that is due, and drops the events that nobody polled.
void Animator::settle(Time now) {
    const std::optional<Time> end = handover();
    if (end && now >= *end) {
        playback_ = follower(*end);
        then_.reset();
    }
    polled_until_ = now;
}

void Animator::set_speed(double speed, Time now) {
    if (!(speed >= 0)) {
        fail(ErrorCode::invalid_argument, "an animator's speed cannot be ", speed, "; play a clip backwards instead");
    }
    if (speed == speed_) {
        return;
    }
    // Events that are due under the old speed stay queued.
    const Events due = now > polled_until_ ? sheet_.events(playback_, polled_until_, now) : pending_;
    settle(now);
    playback_.set_speed(clip_speed_ * speed, now);
    pending_ = due;
    speed_ = speed;
}

void Animator::carry_over(const Sheet& sheet, int clip, bool keep_options, Time now) {
    const PlaybackState old = Access::state(playback_);
    const Track from = track_of(Access::data(sheet_), old);
    Playback next = sheet.play(clip, now, {.speed = playback_.speed()});
    PlaybackState& state = Access::state(next);
    if (keep_options) {
        state = {old.origin, old.speed_thousandths, state.clip, state.name_tag, old.min_frame, old.max_frame,
                 old.repeat, old.direction,         old.flags};
    }
    const Track to = track_of(Access::data(sheet), state);
    // Within one cycle unless both clips count passes, so that a long loop does not end a finite clip.
    Nanos position = played(old, now);
    if (from.loops()) {
        position -= from.start_of(floor_div(from.step_at(position), from.cycle_steps()) * from.cycle_steps());
    }
    if (to.duration() != from.duration()) {
        const double fraction = static_cast<double>(position) / static_cast<double>(from.duration());
        position = std::llround(std::clamp(fraction, -1.0, 1.0) * static_cast<double>(to.duration()));
    }
    set_played(state, position, now);
    playback_ = next;
    pending_ = {};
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
    const int next = then_ ? sheet.clip_index(sheet_.clips()[*then_].name) : 0;
    settle(now);
    carry_over(sheet, index, true, now);
    if (then_) {
        then_ = next;
    }
    sheet_ = sheet;
}

} // namespace flipbook
