#include "base/message.hpp"

#include <flipbook/clip.hpp>

#include <cmath>
#include <numeric>

namespace flipbook {

using namespace detail;

FrameTime FrameTime::ticks(std::int64_t count, std::int64_t ticks_per_second) {
    constexpr std::int64_t fastest_clock = 1'000'000'000;
    constexpr std::int64_t day = 86'400;
    if (count <= 0 || ticks_per_second <= 0 || ticks_per_second > fastest_clock || count > day * ticks_per_second ||
        count <= (ticks_per_second - 1) / 1'000'000) {
        fail(ErrorCode::invalid_argument, "a frame must last between a microsecond and a day, not ",
             counted(count, "tick"), " at ", ticks_per_second, " a second");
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

} // namespace flipbook
