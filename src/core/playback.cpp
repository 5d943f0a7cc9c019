#include "core/message.hpp"
#include "core/timeline.hpp"

#include <cmath>
#include <numeric>

namespace flipbook {

using namespace detail;

FrameTime FrameTime::ticks(std::int64_t count, std::int64_t ticks_per_second) {
    constexpr std::int64_t fastest_clock = 1'000'000'000;
    constexpr std::int64_t day = 86'400;
    if (count <= 0 || ticks_per_second <= 0 || ticks_per_second > fastest_clock || count > day * ticks_per_second ||
        count <= (ticks_per_second - 1) / 1'000'000) {
        fail(ErrorCode::invalid_argument, "a frame must last between a microsecond and a day, not ", count,
             " ticks at ", ticks_per_second, " a second");
    }
    const std::int64_t divisor = std::gcd(count, ticks_per_second);
    FrameTime time;
    time.numerator_ = count / divisor;
    time.denominator_ = ticks_per_second / divisor;
    return time;
}

FrameTime FrameTime::fps(double frames_per_second) {
    if (!(frames_per_second >= 0.001 && frames_per_second <= 1e6)) {
        fail(ErrorCode::invalid_argument, "the rate must be between 0.001 and 1000000 fps, not ", frames_per_second);
    }
    return ticks(1000, std::llround(frames_per_second * 1000));
}

FrameTime FrameTime::ms(double milliseconds) {
    if (!(milliseconds >= 0.001 && milliseconds <= 86'400'000)) {
        fail(ErrorCode::invalid_argument, "a frame must last between a microsecond and a day, not ", milliseconds,
             " ms");
    }
    return ticks(std::llround(milliseconds * 1000), 1'000'000);
}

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
