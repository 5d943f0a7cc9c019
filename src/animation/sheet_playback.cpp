// The members of Sheet that deal with time.

#include "animation/pose.hpp"
#include "base/message.hpp"

namespace flipbook {

using namespace detail;

Playback Sheet::play(ClipRef clip, Time start, const PlayOptions& options) const {
    const int index = clip_index(clip);
    const int length = static_cast<int>(data_->clips[index].frames.size());
    const int last = options.max_frame.value_or(length - 1);
    if (options.min_frame < 0 || options.min_frame > last || last >= length) {
        fail(ErrorCode::invalid_argument, data_->source, ": clip \"", data_->clips[index].name, "\" has frames 0 to ",
             length - 1, ", so it cannot play ", options.min_frame, " to ", last);
    }
    if (options.repeat && (*options.repeat < 0 || *options.repeat > playback_limit)) {
        fail(ErrorCode::invalid_argument, "repeat must be 0 to ", playback_limit, ", not ", *options.repeat);
    }
    Playback playback;
    PlaybackState& state = Access::state(playback);
    set_clip(state, index, data_->clip_id(index));
    state.min_frame = static_cast<std::uint16_t>(options.min_frame);
    state.max_frame = static_cast<std::uint16_t>(options.max_frame.value_or(PlaybackState::unset));
    state.repeat = static_cast<std::uint16_t>(options.repeat.value_or(PlaybackState::unset));
    if (options.direction) {
        state.flags = static_cast<std::uint8_t>(static_cast<int>(*options.direction) << PlaybackState::direction_shift);
    }
    playback.set_speed(options.speed, start);
    set_played(state, state.speed_thousandths < 0 ? track_of(*data_, state).duration() : 0, start);
    return playback;
}

Playback Sheet::hold(int frame) const {
    require_index(*data_, "frame", frame, std::ssize(data_->frames));
    Playback playback;
    PlaybackState& state = Access::state(playback);
    state.flags |= PlaybackState::held;
    state.min_frame = static_cast<std::uint16_t>(frame & 0xFFFF);
    state.max_frame = static_cast<std::uint16_t>(frame >> 16);
    return playback;
}

Playback Sheet::hold(int frame_x, int frame_y) const {
    const Grid& cells = data_->grid;
    if (cells.columns == 0) {
        return play(frame_y, {}, {.repeat = 0, .speed = 0, .min_frame = frame_x, .max_frame = frame_x});
    }
    require_index(*data_, "column", frame_x, cells.columns);
    require_index(*data_, "row", frame_y, cells.rows);
    Playback playback = hold(frame_y * cells.columns + frame_x);
    Access::state(playback).clip_id_low = columns_in_playback(cells);
    return playback;
}

Pose Sheet::pose(const Playback& playback, Time now) const {
    return pose_of(*data_, Access::state(playback), now);
}

Events Sheet::events(const Playback& playback, Time from, Time to) const {
    return Access::events(*this, Access::state(playback), from, to);
}

Time Sheet::duration(const Playback& playback) const {
    const PlaybackState& state = Access::state(playback);
    const bool runs = (state.flags & PlaybackState::held) == 0 && clip_of(*data_, state);
    return Time(!runs ? 0 : (track_of(*data_, state).duration() + 999) / 1000);
}

} // namespace flipbook
