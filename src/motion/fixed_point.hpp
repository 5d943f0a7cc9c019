#pragma once

#include <flipbook/time.hpp>

#include <array>
#include <cstdint>

namespace flipbook::detail {

constexpr double seconds_a_micro = 1e-6;

/// Microseconds from `start` to `now`. It wraps as the shaders' sums do, so the clock may start at any date.
constexpr std::int64_t micros_between(Time start, Time now) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(now.count()) -
                                     static_cast<std::uint64_t>(start.count()));
}

/// Turns a microsecond, in units of 2^-64, with the lowest word first.
using FixedRate = std::array<std::uint32_t, 3>;

/// The turns made in that time: the whole ones, which wrap, and then the fraction in units of 2^-32.
struct FixedTurns {
    std::uint32_t whole = 0;
    std::uint32_t fraction = 0;
};

/// As `middle_of_product` in shaders/lib/int64.glsl.
constexpr FixedTurns turns_after(std::int64_t micros, const FixedRate& rate) {
    const auto time = static_cast<std::uint64_t>(micros);
    const std::uint64_t low = time & UINT32_MAX;
    const auto high = static_cast<std::uint64_t>(micros >> 32);
    const std::uint64_t sum = (low * rate[0] >> 32) + high * rate[0] + time * (std::uint64_t{rate[2]} << 32 | rate[1]);
    return {static_cast<std::uint32_t>(sum >> 32), static_cast<std::uint32_t>(sum)};
}

} // namespace flipbook::detail
