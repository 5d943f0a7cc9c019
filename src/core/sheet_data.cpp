#include "core/access.hpp"
#include "core/message.hpp"

#include <algorithm>
#include <cmath>

namespace flipbook::detail {
namespace {

bool is_usable(Vec2 pivot) {
    constexpr float farthest = 1e7F;
    return std::abs(pivot.x) <= farthest && std::abs(pivot.y) <= farthest;
}

void complete_clip(Clip& clip, const SheetData& sheet, ErrorCode blame) {
    const auto refuse = [&](const auto&... cause) {
        fail(blame, sheet.source, ": clip \"", clip.name, "\" ", cause...);
    };
    if (clip.frames.empty()) {
        refuse("has no frames");
    }
    if (std::ssize(clip.frames) > playback_limit) {
        fail(ErrorCode::over_limit, sheet.source, ": clip \"", clip.name, "\" has ", clip.frames.size(),
             " frames, and the limit is ", playback_limit);
    }
    for (const int frame : clip.frames) {
        if (frame < 0 || frame >= std::ssize(sheet.frames)) {
            refuse("names frame ", frame, ", but the frames are 0 to ", sheet.frames.size() - 1);
        }
    }
    if (clip.durations.size() <= 1) {
        const FrameTime each = clip.durations.empty() ? sheet.frame_time : clip.durations[0];
        clip.durations.assign(clip.frames.size(), each);
    }
    if (clip.durations.size() != clip.frames.size()) {
        refuse("has ", clip.frames.size(), " frames but ", clip.durations.size(), " durations");
    }
    if (clip.repeat < 0 || clip.repeat > playback_limit) {
        refuse("repeats ", clip.repeat, " times; use 0 to ", playback_limit);
    }
    if (clip.pivot && !is_usable(*clip.pivot)) {
        refuse("has a pivot that is out of range");
    }
    for (const Marker& marker : clip.markers) {
        if (marker.frame_x < 0 || marker.frame_x >= std::ssize(clip.frames)) {
            refuse("has marker \"", marker.name, "\" on frame ", marker.frame_x, ", but its frames are 0 to ",
                   clip.frames.size() - 1);
        }
    }
}

} // namespace

Frame& SheetData::add_frame(std::string name, Picture picture) {
    const Picture& kept = pictures.emplace_back(trimmed(std::move(picture)));
    return frames.emplace_back(Frame{std::move(name), kept.size, kept.stored, pivot_at({0.5, 0.5}, kept.size)});
}

int SheetData::clip_of(const PlaybackState& playback) const {
    const int index = playback.clip < clips.size() ? playback.clip : 0;
    if (playback.name_tag == 0 || timelines[index].name_tag == playback.name_tag) {
        return index;
    }
    const auto found = std::lower_bound(clips_by_tag.begin(), clips_by_tag.end(), std::pair{playback.name_tag, 0});
    return found != clips_by_tag.end() && found->first == playback.name_tag ? found->second : index;
}

Track SheetData::track_of(const PlaybackState& playback) const {
    const int clip = clip_of(playback);
    return {clips[clip], timelines[clip], playback};
}

Pose SheetData::pose(const PlaybackState& playback, Time now) const {
    const int row = clip_of(playback);
    const Clip& clip = clips[row];
    const bool held = (playback.flags & PlaybackState::held) != 0;
    if (held) {
        // A held playback keeps its frame's index in the two halves of the range.
        const std::size_t wanted = std::size_t{playback.max_frame} << 16 | playback.min_frame;
        const int frame = static_cast<int>(std::min(wanted, frames.size() - 1));
        const int columns = grid.columns > 0 ? grid.columns : static_cast<int>(frames.size());
        return {frame, frame % columns, frame / columns, frames[frame].pivot, false};
    }
    const Track track(clip, timelines[row], playback);
    const std::int64_t step = track.step_at(shown_position(playback, now));
    const int place = track.frame_x(step);
    const int frame = clip.frames[place];
    const bool past_end = playback.speed_thousandths < 0 ? step < 0 : step >= track.total_steps();
    return {frame, place, row, clip.pivot.value_or(frames[frame].pivot), !track.loops() && past_end};
}

Sheet validated(SheetData data, ErrorCode blame) {
    if (data.frames.empty() || data.clips.empty()) {
        fail(blame, data.source, data.frames.empty() ? ": there are no frames" : ": a sheet needs at least one clip");
    }
    if (std::ssize(data.clips) > playback_limit) {
        fail(ErrorCode::over_limit, data.source, ": ", data.clips.size(), " clips, and the limit is ", playback_limit);
    }
    for (const Frame& frame : data.frames) {
        if (!is_usable(frame.pivot)) {
            fail(blame, data.source, ": frame \"", frame.name, "\" has a pivot that is out of range");
        }
        for (const Box& box : frame.boxes) {
            if (box.rect.width < 0 || box.rect.height < 0) {
                fail(blame, data.source, ": box \"", box.name, "\" of frame \"", frame.name, "\" has a negative size");
            }
        }
    }
    data.timelines.clear();
    data.clips_by_tag.clear();
    for (Clip& clip : data.clips) {
        complete_clip(clip, data, blame);
        data.timelines.push_back(timeline_of(clip));
        data.clips_by_tag.emplace_back(data.timelines.back().name_tag, static_cast<int>(data.clips_by_tag.size()));
    }
    std::sort(data.clips_by_tag.begin(), data.clips_by_tag.end());
    return Access::sheet(std::make_shared<const SheetData>(std::move(data)));
}

} // namespace flipbook::detail
