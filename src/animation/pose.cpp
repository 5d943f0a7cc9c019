#include "animation/pose.hpp"

#include <algorithm>

namespace flipbook::detail {

std::optional<int> clip_of(const SheetData& sheet, const PlaybackState& playback) {
    const int index = playback.clip < sheet.clips.size() ? playback.clip : 0;
    if (playback.clip_id_low == 0 || sheet.clip_id(index) == clip_id_of(playback)) {
        return index;
    }
    // A playback that was saved by another run, with other art, has only its index to go by.
    const KnownClip* known = known_clip(clip_id_of(playback));
    if (known == nullptr || known->name == sheet.clips[index].name) {
        return index;
    }
    const auto found = std::partition_point(sheet.clips_by_name.begin(), sheet.clips_by_name.end(),
                                            [&](int clip) { return sheet.clips[clip].name < known->name; });
    const bool has_it = found != sheet.clips_by_name.end() && sheet.clips[*found].name == known->name;
    return has_it ? std::optional(*found) : std::nullopt;
}

Track track_of(const SheetData& sheet, const PlaybackState& playback) {
    return {sheet.timelines[clip_of(sheet, playback).value_or(0)], playback};
}

Pose pose_of(const SheetData& sheet, const PlaybackState& playback, Time now) {
    const std::optional<int> found = clip_of(sheet, playback);
    if (!found) {
        return {.pivot = sheet.frames[0].pivot, .finished = true, .missing = true};
    }
    const int row = *found;
    const Clip& clip = sheet.clips[row];
    const bool held = (playback.flags & PlaybackState::held) != 0;
    if (held) {
        // A held playback keeps its frame's index in the two halves of the range.
        const std::size_t wanted = std::size_t{playback.max_frame} << 16 | playback.min_frame;
        const int frame = static_cast<int>(std::min(wanted, sheet.frames.size() - 1));
        const int columns = sheet.grid.columns > 0 ? sheet.grid.columns : static_cast<int>(sheet.frames.size());
        return {frame, frame % columns, frame / columns, sheet.frames[frame].pivot, false};
    }
    const Track track(sheet.timelines[row], playback);
    const std::int64_t step = track.step_at(shown_position(playback, now));
    const int place = track.frame_x(step);
    const int frame = clip.frames[place];
    const bool past_end = playback.speed_thousandths < 0 ? step < 0 : step >= track.total_steps();
    return {frame, place, row, clip.pivot.value_or(sheet.frames[frame].pivot), !track.loops() && past_end};
}

} // namespace flipbook::detail
