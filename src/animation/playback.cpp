#include "animation/clip_time.hpp"
#include "base/message.hpp"

#include <cmath>

namespace flipbook {

using namespace detail;

void Playback::set_speed(double speed, Time now) {
    if (!(std::abs(speed) <= 1e6)) {
        fail(ErrorCode::invalid_argument, "the speed must be between -1000000 and 1000000, not ", speed);
    }
    const Nanos position = played(state_, now);
    state_.speed_thousandths = static_cast<std::int32_t>(std::lround(speed * 1000));
    if (state_.speed_thousandths < 0) {
        state_.flags |= PlaybackState::rewound;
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
    state_.flags &= static_cast<std::uint8_t>(~PlaybackState::paused);
    set_played(state_, position, now);
}

void Playback::seek(Time position, Time now) {
    set_played(state_, static_cast<Nanos>(static_cast<std::uint64_t>(position.count()) * 1000), now);
}

Time Playback::position(Time now) const {
    return Time(floor_div(played(state_, now), 1000));
}

} // namespace flipbook
