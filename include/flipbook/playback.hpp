#pragma once

#include <flipbook/clip.hpp>

#include <cstdint>
#include <iterator>
#include <memory>
#include <optional>
#include <string_view>

namespace flipbook {

namespace detail {
struct Access;
struct SheetData;

/// Not part of the API: free to change in any release.
struct PlaybackState {
    static constexpr std::uint16_t unset = 0xFFFF;
    static constexpr std::uint8_t clips_direction = 4;
    /// `rewound` has run backwards at some time; `backwards` did so when it last moved.
    static constexpr std::uint8_t paused = 1, held = 2, rewound = 4, backwards = 8;
    /// Above those flags lies a `Direction`, or `clips_direction`.
    static constexpr int direction_shift = 4;

    std::uint64_t origin = 0;
    std::int32_t speed_thousandths = 1000;
    std::uint16_t clip = 0;
    std::uint16_t clip_id_low = 0;
    std::uint16_t min_frame = 0;
    std::uint16_t max_frame = unset;
    std::uint16_t repeat = unset;
    std::uint8_t clip_id_high = 0;
    std::uint8_t flags = clips_direction << direction_shift;
    bool operator==(const PlaybackState&) const = default;
};
} // namespace detail

/// How a clip is played.
struct PlayOptions {
    /// In place of the clip's own.
    std::optional<Direction> direction{};
    /// In place of the clip's own: 0 loops, 1 plays once and holds the last frame.
    std::optional<int> repeat{};
    /// 1 is the clip's own pace. It is rounded to 0.001. A negative speed starts from the end and runs backwards.
    double speed = 1;
    /// With `max_frame`, the part of the clip to play, both ends included.
    int min_frame = 0;
    std::optional<int> max_frame{};
};

/// Which clip runs, since when and how fast. The frame follows from the time, so nothing needs
/// updating. Get one from `Sheet::play` or `Sheet::hold`; the default plays the first clip from 0.
class FLIPBOOK_API Playback {
public:
    /// Neither this nor `pause` nor `resume` makes the pose jump. A clip that has finished turns round at once.
    void set_speed(double speed, Time now);
    void pause(Time now);
    void resume(Time now);
    /// Jumps to a time within the clip.
    void seek(Time position, Time now);

    /// The speed that it has, or will have again when it resumes.
    [[nodiscard]] double speed() const { return state_.speed_thousandths / 1000.0; }
    /// Whether it is paused.
    [[nodiscard]] bool paused() const { return (state_.flags & detail::PlaybackState::paused) != 0; }
    /// The clip time played so far, over all loops.
    [[nodiscard]] Time position(Time now) const;
    bool operator==(const Playback&) const = default;

private:
    friend struct detail::Access;
    detail::PlaybackState state_{};
};

/// What a playback shows at one moment.
struct Pose {
    /// The index into the sheet's frames.
    int frame = 0;
    /// The place in the clip, and `frame_y` the clip: on a grid, the column and the row.
    int frame_x = 0;
    int frame_y = 0;
    /// The clip's pivot if it has one, else the frame's.
    Vec2 pivot{};
    /// Whether a clip that does not loop has played to its end.
    bool finished = false;
    /// The sheet lacks the playback's clip, or its held frame. The pose is then a finished frame 0, which is not drawn.
    bool missing = false;
};

/// Something that happens as a clip plays.
struct Event {
    /// Events of one moment come in this order.
    enum class Kind {
        loop,     ///< The clip starts another cycle.
        frame,    ///< It reaches a frame.
        marker,   ///< That frame has a marker.
        finished, ///< It has played to its end.
    };
    /// What happens.
    Kind kind = Kind::frame;
    /// Rounded up, so that the pose at this time shows it.
    Time at{};
    /// The place in the clip.
    int frame_x = 0;
    /// The clip's name, and in `marker` that of the marker, if this is one. Both live as long as the sheet.
    std::string_view clip{};
    std::string_view marker{};
};

/// The events of an interval, worked out one by one with no allocation. It keeps its sheet alive.
class FLIPBOOK_API Events {
public:
    /// Takes the next event, if there is one.
    [[nodiscard]] std::optional<Event> next();

    /// Only for a range-based `for`, which uses `*` and `++`. It holds its `events` and the `current` one.
    struct Iterator {
        Events* events;
        std::optional<Event> current;
        const Event& operator*() const { return *current; }
        void operator++() { current = events->next(); }
        bool operator==(std::default_sentinel_t /*end*/) const { return !current; }
    };
    /// With `end`, for a range-based `for`. It takes the events as it goes.
    [[nodiscard]] Iterator begin() { return {this, next()}; }
    [[nodiscard]] static std::default_sentinel_t end() { return {}; }

private:
    friend struct detail::Access;
    std::shared_ptr<const detail::SheetData> sheet_{};
    detail::PlaybackState playback_{};
    Time from_{};
    std::int64_t step_ = 0;
    std::int64_t steps_left_ = 0;
    std::size_t stage_ = 0;
};

} // namespace flipbook
