#include "animation/pose.hpp"

#include <cstdlib>

namespace flipbook {

using namespace detail;

Events Access::events(const Sheet& sheet, const PlaybackState& playback, Time from, Time to) {
    Events events;
    const std::int32_t speed = running_speed(playback);
    if (speed == 0 || to <= from || (playback.flags & PlaybackState::held) != 0 || !clip_of(data(sheet), playback)) {
        return events;
    }
    // Bounds in clip time, not clock time, so that intervals still join up across a change of speed.
    const Track track = track_of(data(sheet), playback);
    const int way = speed > 0 ? 1 : -1;
    std::int64_t first = track.step_at(shown_position(playback, from) - way) + way;
    std::int64_t last = track.step_at(shown_position(playback, to) - way);
    if (!track.loops()) {
        first = way > 0 ? std::max<std::int64_t>(first, 0) : std::min(first, track.total_steps() - 1);
        last = way > 0 ? std::min(last, track.total_steps()) : std::max<std::int64_t>(last, -1);
    } else if ((playback.flags & PlaybackState::rewound) == 0) {
        first = std::max<std::int64_t>(first, 0);
    }
    events.playback_ = playback;
    events.from_ = from;
    events.step_ = first;
    events.steps_left_ = (last - first) * way + 1;
    // Most intervals have no event, and need not touch the shared count.
    if (events.steps_left_ > 0) {
        give_sheet(events, sheet);
    }
    return events;
}

std::optional<Event> Events::next() {
    if (steps_left_ <= 0 || !sheet_) {
        return std::nullopt;
    }
    const Clip& clip = sheet_->clips[clip_of(*sheet_, playback_).value_or(0)];
    const Track track = track_of(*sheet_, playback_);
    const std::int32_t speed = running_speed(playback_);
    const int way = speed > 0 ? 1 : -1;
    for (; steps_left_ > 0; --steps_left_, step_ += way, stage_ = 0) {
        const std::int64_t boundary = way > 0 ? step_ : step_ + 1;
        const Nanos distance = (track.start_of(boundary) - played(playback_, from_)) * way;
        Event event{Event::Kind::frame, from_ + Time(-floor_div(-distance, std::abs(speed))), track.frame_x(step_),
                    clip.name};
        if (!track.loops() && (step_ < 0 || step_ >= track.total_steps())) {
            steps_left_ = 0;
            event.kind = Event::Kind::finished;
            return event;
        }
        if (stage_ == 0) {
            ++stage_;
            const std::int64_t beginning = way > 0 ? 0 : track.loops() ? track.cycle_steps() : track.total_steps();
            const bool came_round = way > 0 && (playback_.flags & PlaybackState::rewound) != 0 && track.loops();
            if (boundary % track.cycle_steps() == 0 && (boundary != beginning || came_round)) {
                event.kind = Event::Kind::loop;
                return event;
            }
        }
        if (stage_ == 1) {
            ++stage_;
            return event;
        }
        while (stage_ - 2 < clip.markers.size()) {
            const Marker& marker = clip.markers[stage_++ - 2];
            if (marker.frame_x == event.frame_x) {
                event.kind = Event::Kind::marker;
                event.marker = marker.name;
                return event;
            }
        }
    }
    return std::nullopt;
}

} // namespace flipbook
