#pragma once

#include <flipbook/export.hpp>
#include <flipbook/time.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace flipbook {

/// How long a frame is shown, as an exact fraction of a second; 100 ms unless set.
/// The factories throw unless that is between a microsecond and a day.
class FLIPBOOK_API FrameTime {
public:
    FrameTime() = default;
    /// From a rate, exact to three decimals.
    static FrameTime fps(double frames_per_second);
    /// From a length, exact to three decimals.
    static FrameTime ms(double milliseconds);
    /// From a number of a fixed-step game's ticks.
    static FrameTime ticks(std::int64_t count, std::int64_t ticks_per_second = 60);

    /// Over `denominator`, the time in seconds.
    [[nodiscard]] std::int64_t numerator() const { return numerator_; }
    [[nodiscard]] std::int64_t denominator() const { return denominator_; }
    /// The same time, rounded to a double.
    [[nodiscard]] double milliseconds() const {
        return 1000.0 * static_cast<double>(numerator_) / static_cast<double>(denominator_);
    }
    bool operator==(const FrameTime&) const = default;

private:
    std::int64_t numerator_ = 1;
    std::int64_t denominator_ = 10;
};

/// The order in which a clip's frames play.
enum class Direction : std::uint8_t {
    forward,          ///< 0 1 2 0 1 2.
    reverse,          ///< 2 1 0 2 1 0.
    pingpong,         ///< 0 1 2 1 0 1: each end shows once.
    pingpong_reverse, ///< 2 1 0 1 2 1.
};

/// Raises an event with this `name` whenever the clip reaches its place `frame_x`, counted from 0.
struct Marker {
    std::string name{};
    int frame_x = 0;
    bool operator==(const Marker&) const = default;
};

/// One animation: a list of frames, and how they are timed.
struct Clip {
    /// What `Sheet::play` finds it by.
    std::string name{};
    /// Indices into the sheet's frames, in forward order.
    std::vector<int> frames{};
    /// One for each frame, one for all, or none for the sheet's rate. A sheet reports one for each.
    std::vector<FrameTime> durations{};
    /// The order of the frames.
    Direction direction = Direction::forward;
    /// Passes before the last frame is held; 0 loops. Each way of a ping-pong is a pass.
    int repeat = 0;
    /// In pixels from a frame's top left. Overrides the pivots of the frames.
    std::optional<Vec2> pivot{};
    /// The frames that raise events of their own.
    std::vector<Marker> markers{};
    bool operator==(const Clip&) const = default;
};

} // namespace flipbook
