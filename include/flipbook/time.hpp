#pragma once

#include <flipbook/geometry.hpp>

#include <chrono>
#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace flipbook::detail {

/// A `std::int64_t` that no unsigned number turns into unasked. Those come from clocks that count milliseconds, so
/// `Time(SDL_GetTicks())` does not compile: write `from_milliseconds(SDL_GetTicks())`.
class MicrosecondCount {
public:
    MicrosecondCount() = default;
    template <Number T>
    constexpr explicit(!std::signed_integral<T>) MicrosecondCount(T count) : count_(static_cast<std::int64_t>(count)) {}
    constexpr operator std::int64_t() const { return count_; }

    constexpr MicrosecondCount& operator+=(std::int64_t other) { return *this = count_ + other; }
    constexpr MicrosecondCount& operator-=(std::int64_t other) { return *this = count_ - other; }
    constexpr MicrosecondCount& operator*=(std::int64_t other) { return *this = count_ * other; }
    constexpr MicrosecondCount& operator/=(std::int64_t other) { return *this = count_ / other; }
    constexpr MicrosecondCount& operator++() { return *this += 1; }
    constexpr MicrosecondCount& operator--() { return *this -= 1; }
    constexpr MicrosecondCount& operator%=(std::int64_t other) { return *this = count_ % other; }

private:
    std::int64_t count_;
};

template <class T> struct CommonWithCount {
    using type = std::conditional_t<std::signed_integral<T>, MicrosecondCount,
                                    std::conditional_t<std::integral<T>, std::int64_t, T>>;
};

} // namespace flipbook::detail

template <flipbook::detail::Number T>
struct std::common_type<flipbook::detail::MicrosecondCount, T> : flipbook::detail::CommonWithCount<T> {};
template <flipbook::detail::Number T>
struct std::common_type<T, flipbook::detail::MicrosecondCount> : flipbook::detail::CommonWithCount<T> {};

template <> class std::numeric_limits<flipbook::detail::MicrosecondCount> : public std::numeric_limits<std::int64_t> {};

namespace flipbook {

/// A moment on any clock the host likes, or a length of time, in whole microseconds. It converts to and from
/// `std::chrono::microseconds`. It cannot be made from an unsigned number, such as `SDL_GetTicks()` gives.
using Time = std::chrono::duration<detail::MicrosecondCount, std::micro>;

/// With `from_milliseconds`, for a clock such as `glfwGetTime()` or `SDL_GetTicks()`. They round to a microsecond.
constexpr Time from_seconds(double seconds) {
    constexpr double longest = 9e18;
    const double rounded = seconds * 1e6 + (seconds < 0 ? -0.5 : 0.5);
    return Time(static_cast<std::int64_t>(rounded > longest    ? longest
                                          : rounded > -longest ? rounded
                                          : rounded < 0        ? -longest
                                                               : 0));
}
constexpr Time from_milliseconds(detail::Number auto milliseconds) {
    return from_seconds(static_cast<double>(milliseconds) / 1000);
}
/// For a length of time, such as a frame's. A float is too coarse for a clock that has run for hours.
constexpr float to_seconds(Time length) {
    return std::chrono::duration<float>(length).count();
}

/// The first moment of tick `count`. Use it as the clock of a fixed-step game.
constexpr Time tick_time(std::int64_t count, int ticks_per_second = 60) {
    const std::int64_t scaled = count * 1'000'000;
    return Time((scaled + (scaled > 0 ? ticks_per_second - 1 : 0)) / ticks_per_second);
}

} // namespace flipbook
