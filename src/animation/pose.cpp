#include "animation/pose.hpp"

#include <algorithm>

namespace flipbook::detail {

int clip_of(const SheetData& sheet, const PlaybackState& playback) {
    const int index = playback.clip < sheet.clips.size() ? playback.clip : 0;
    if (playback.name_tag == 0 || sheet.timelines[index].name_tag == playback.name_tag) {
        return index;
    }
    const auto found =
        std::lower_bound(sheet.clips_by_tag.begin(), sheet.clips_by_tag.end(), std::pair{playback.name_tag, 0});
    return found != sheet.clips_by_tag.end() && found->first == playback.name_tag ? found->second : index;
}

Track track_of(const SheetData& sheet, const PlaybackState& playback) {
    const int clip = clip_of(sheet, playback);
    return {sheet.clips[clip], sheet.timelines[clip], playback};
}

Pose pose_of(const SheetData& sheet, const PlaybackState& playback, Time now) {
    const int row = clip_of(sheet, playback);
    const Clip& clip = sheet.clips[row];
    const bool held = (playback.flags & PlaybackState::held) != 0;
    if (held) {
        // A held playback keeps its frame's index in the two halves of the range.
        const std::size_t wanted = std::size_t{playback.max_frame} << 16 | playback.min_frame;
        const int frame = static_cast<int>(std::min(wanted, sheet.frames.size() - 1));
        const int columns = sheet.grid.columns > 0 ? sheet.grid.columns : static_cast<int>(sheet.frames.size());
        return {frame, frame % columns, frame / columns, sheet.frames[frame].pivot, false};
    }
    const Track track(clip, sheet.timelines[row], playback);
    const std::int64_t step = track.step_at(shown_position(playback, now));
    const int place = track.frame_x(step);
    const int frame = clip.frames[place];
    const bool past_end = playback.speed_thousandths < 0 ? step < 0 : step >= track.total_steps();
    return {frame, place, row, clip.pivot.value_or(sheet.frames[frame].pivot), !track.loops() && past_end};
}

} // namespace flipbook::detail
