#include "animation/pose.hpp"

#include <algorithm>

namespace flipbook::detail {

namespace {

bool is_held(const PlaybackState& playback) {
    return (playback.flags & PlaybackState::held) != 0;
}

/// A held playback keeps its frame's index in the two halves of the range. If it was asked for by column and row, it
/// keeps that grid's number of columns in place of a clip's id.
std::optional<int> held_frame(const SheetData& sheet, const PlaybackState& playback) {
    std::int64_t frame = std::int64_t{playback.max_frame} << 16 | playback.min_frame;
    if (const int columns = playback.clip_id_low; columns > 0 && sheet.grid.columns > 0) {
        frame = frame % columns < sheet.grid.columns ? frame / columns * sheet.grid.columns + frame % columns : -1;
    }
    return frame >= 0 && frame < std::ssize(sheet.frames) ? std::optional(static_cast<int>(frame)) : std::nullopt;
}

} // namespace

std::optional<int> clip_of(const SheetData& sheet, const PlaybackState& playback) {
    if (is_held(playback)) {
        return held_frame(sheet, playback) ? std::optional(0) : std::nullopt;
    }
    const int index = playback.clip < sheet.clips.size() ? playback.clip : 0;
    if (playback.clip_id_low == 0 || sheet.clip_id(index) == clip_id_of(playback)) {
        return index;
    }
    const std::optional<NameHash> known = name_of_known_clip(clip_id_of(playback));
    const NameHash name_bits = known.value_or(playback.clip_id_low) & name_bits_in_id;
    const auto bits_of = [&](int clip) { return sheet.name_hashes[clip] & name_bits_in_id; };
    const auto has_the_name = [&](int clip) {
        return known ? sheet.name_hashes[clip] == known : bits_of(clip) == name_bits;
    };
    if (has_the_name(index)) {
        return index;
    }
    const std::vector<int>& all = sheet.clips_by_name;
    for (auto clip =
             std::partition_point(all.begin(), all.end(), [&](int other) { return bits_of(other) < name_bits; });
         clip != all.end() && bits_of(*clip) == name_bits; ++clip) {
        if (has_the_name(*clip)) {
            // So that its timing can stand in for the old clip's.
            static_cast<void>(sheet.clip_id(*clip));
            return *clip;
        }
    }
    return std::nullopt;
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
    if (is_held(playback)) {
        const int frame = held_frame(sheet, playback).value_or(0);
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
