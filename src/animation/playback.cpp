#include "animation/track.hpp"
#include "base/message.hpp"
#include "sheet/known_clips.hpp"

#include <cmath>

namespace flipbook {

using namespace detail;

namespace {

/// The clock runs on past the end of a finished clip. That time must not be played back.
Nanos without_overrun(const PlaybackState& playback, Nanos position, bool turns_backwards) {
    const auto clamp = [&](const Timeline& timeline) {
        if (const Track track(timeline, playback); !track.loops()) {
            position = turns_backwards ? std::min(position, track.duration()) : std::max<Nanos>(position, 0);
        }
    };
    if ((playback.flags & PlaybackState::held) == 0) {
        with_known_timeline(clip_id_of(playback), std::cref(clamp));
    }
    return position;
}

} // namespace

void Playback::set_speed(double speed, Time now) {
    if (!(std::abs(speed) <= 1e6)) {
        fail(ErrorCode::invalid_argument, "the speed must be between -1000000 and 1000000, not ", speed);
    }
    Nanos position = played(state_, now);
    state_.speed_thousandths = static_cast<std::int32_t>(std::lround(speed * 1000));
    const bool backwards = state_.speed_thousandths < 0;
    if (state_.speed_thousandths != 0 && backwards != ((state_.flags & PlaybackState::backwards) != 0)) {
        position = without_overrun(state_, position, backwards);
        set_flag(state_, PlaybackState::backwards, backwards);
        set_flag(state_, PlaybackState::rewound, true);
    }
    set_played(state_, position, now);
}

void Playback::pause(Time now) {
    const Nanos position = played(state_, now);
    state_.flags |= PlaybackState::paused;
    set_played(state_, position, now);
}

void Playback::resume(Time now) {
    const Nanos position = played(state_, now);
    set_flag(state_, PlaybackState::paused, false);
    set_played(state_, position, now);
}

void Playback::seek(Time position, Time now) {
    set_played(state_, static_cast<Nanos>(static_cast<std::uint64_t>(position.count()) * 1000), now);
}

Time Playback::position(Time now) const {
    return Time(floor_div(played(state_, now), 1000));
}

} // namespace flipbook
