#include "animation/pose.hpp"
#include "base/direction.hpp"
#include "base/message.hpp"
#include "sheet/art_cell.hpp"

#include <flipbook/animator.hpp>

#include <cmath>

namespace flipbook {

using namespace detail;

namespace {

/// Each change of clip or speed queues an interval. A game need not poll, and its animators must not grow for ever.
constexpr std::size_t most_intervals_if_never_polled = 4096;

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

/// Whether the options give another order, part or number of passes than the playback has. What they leave out is kept.
bool plays_otherwise(const Sheet& sheet, const Playback& playback, const PlayOptions& options) {
    if (!options.direction && !options.repeat && !options.max_frame && options.min_frame == 0) {
        return false;
    }
    const PlaybackState& own = Access::state(playback);
    const Clip& clip = sheet.clips()[own.clip];
    const auto or_clips = [](int given, int none, int clips) { return given == none ? clips : given; };
    const int direction = or_clips(own.flags >> PlaybackState::direction_shift, PlaybackState::clips_direction,
                                   static_cast<int>(clip.direction));
    const int last = or_clips(own.max_frame, PlaybackState::unset, static_cast<int>(clip.frames.size()) - 1);
    return (options.direction && static_cast<int>(*options.direction) != direction) ||
           (options.repeat && *options.repeat != or_clips(own.repeat, PlaybackState::unset, clip.repeat)) ||
           (options.max_frame && *options.max_frame != last) ||
           ((options.max_frame || options.min_frame != 0) && options.min_frame != own.min_frame);
}

} // namespace

Animator::Animator(const Sheet& sheet, ClipRef clip, Time now, const PlayOptions& options)
    : sheet_(sheet), playback_(sheet.play(clip, now, options)), queued_until_(now), clip_speed_(options.speed) {
    // For a clip played once, its end and its follower, so that polling allocates nothing.
    queued_.reserve(4);
}

Animator::Animator(const Art& art, ClipRef clip, Time now, const PlayOptions& options)
    : Animator(art.sheet(), clip, now, options) {
    art_ = Access::internals(art);
}

Animator Animator::restore(const Art& art, std::string_view saved, Time now) {
    Animator restored = restore(art.sheet(), saved, now);
    restored.art_ = Access::internals(art);
    return restored;
}

void Animator::follow_reload(Time now) {
    const std::shared_ptr<const ArtCell> art = art_.lock();
    if (!art || &Access::data(art->sheet()) == &Access::data(sheet_)) {
        return;
    }
    // Without its clips it stays with the old sheet, until another clip is played or they are back.
    const Sheet& fresh = art->sheet();
    if (fresh.find_clip(clip(now)) && (!then_ || fresh.find_clip(sheet_.clips()[*then_].name))) {
        switch_sheet(fresh, now);
        art_ = art;
    }
}

void Animator::restart(ClipRef clip, Time now, const PlayOptions& options) {
    follow_reload(now);
    Playback fresh = sheet_.play(clip, now, options);
    fresh.set_speed(options.speed * speed_, now);
    leave_clip(now);
    playback_ = fresh;
    clip_speed_ = options.speed;
    then_.reset();
}

void Animator::play(ClipRef clip, Time now, const PlayOptions& options) {
    follow_reload(now);
    const Playback current = playback(now);
    if (sheet_.clip_index(clip) != Access::state(current).clip || plays_otherwise(sheet_, current, options)) {
        restart(clip, now, options);
    } else if (options.speed != (then_ && current != playback_ ? 1 : clip_speed_)) {
        change_speeds(options.speed, speed_, now);
    }
}

void Animator::play_once(ClipRef clip, ClipRef then, Time now) {
    follow_reload(now);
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

void Animator::queue(Events events) {
    if (Access::sheet_of(events) == nullptr) {
        return;
    }
    if (!last_poll_ && queued_.size() >= most_intervals_if_never_polled) {
        queued_.erase(queued_.begin(), queued_.begin() + most_intervals_if_never_polled / 2);
        has_dropped_events_ = true;
    }
    queued_.push_back(std::move(events));
}

void Animator::queue_events(Time now) {
    if (now > queued_until_) {
        queue(sheet_.events(playback_, queued_until_, now));
        if (const std::optional<Time> end = handover(); end && now > *end) {
            queue(sheet_.events(follower(*end), std::max(*end, queued_until_), now));
        }
        queued_until_ = now;
    }
}

/// A clip that ends at this very moment has yet to say so, even if it has just been stopped there.
void Animator::queue_ending(Playback playback, Time now) {
    if (playback.speed() == 0) {
        playback.set_speed(clip_speed_ < 0 ? -1 : 1, now);
    }
    const Events last = sheet_.events(playback, now, now + Time(1));
    const std::optional<Event> first = Events(last).next();
    if (queued_until_ == now && first && first->kind == Event::Kind::finished && first->at == now) {
        queue(last);
    }
}

void Animator::leave_clip(Time now) {
    settle(now);
    queue_ending(playback_, now);
}

/// Before its start, a loop runs on as its poses do. A clip that ends would only wait there, so it starts now.
void Animator::go_back(Time now) {
    queued_.clear();
    first_unspent_ = 0;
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
    follow_reload(now);
    if (const std::optional<Time> before = std::exchange(last_poll_, now);
        before && now < std::min(*before, queued_until_)) {
        go_back(now);
    }
    queue_events(now);
    if (std::exchange(has_dropped_events_, false)) {
        log_warning(message(Access::data(sheet_).source, ": an animator was first polled after over ",
                            most_intervals_if_never_polled, " changes, and has dropped its oldest events"));
    }
    for (; first_unspent_ < queued_.size(); ++first_unspent_) {
        if (std::optional<Event> event = queued_[first_unspent_].next()) {
            return event;
        }
    }
    queued_.clear();
    first_unspent_ = 0;
    return std::nullopt;
}

/// Queues the events so far, and hands over to the following clip if that is due. A change from now on then need only
/// touch `playback_`.
void Animator::settle(Time now) {
    if (last_poll_ && now < std::min(*last_poll_, queued_until_)) {
        go_back(now);
    }
    queue_events(now);
    if (const std::optional<Time> end = handover(); end && now >= *end) {
        queue_ending(playback_, now);
        playback_ = follower(*end);
        clip_speed_ = 1;
        then_.reset();
    }
    queued_until_ = now;
}

void Animator::set_speed(double speed, Time now) {
    follow_reload(now);
    if (!(speed >= 0)) {
        fail(ErrorCode::invalid_argument, "an animator's speed cannot be ", speed, "; play a clip backwards instead");
    }
    if (speed != speed_) {
        change_speeds(std::nullopt, speed, now);
    }
}

void Animator::change_speeds(std::optional<double> clip_speed, double speed, Time now) {
    // Throws, if the speed is too great, before anything has changed.
    Playback().set_speed(std::max(std::abs(clip_speed.value_or(clip_speed_)), 1.0) * speed, now);
    settle(now);
    clip_speed_ = clip_speed.value_or(clip_speed_);
    speed_ = speed;
    playback_.set_speed(clip_speed_ * speed, now);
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
}

void Animator::switch_clip(ClipRef clip, Time now) {
    follow_reload(now);
    const int index = sheet_.clip_index(clip);
    if (index != Access::state(playback(now)).clip) {
        leave_clip(now);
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
    art_.reset();
}

void Animator::switch_sheet(const Art& art, Time now) {
    switch_sheet(art.sheet(), now);
    art_ = Access::internals(art);
}

} // namespace flipbook
