#include "base/message.hpp"
#include "sheet/access.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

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
        refuse("has ", counted(clip.frames.size(), "frame"), " but ", counted(clip.durations.size(), "duration"));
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

void require_index(const SheetData& sheet, const char* what, int index, std::int64_t count) {
    if (index < 0 || index >= count) {
        fail(ErrorCode::not_found, sheet.source, ": there is no ", what, " ", index, "; they run from 0 to ",
             count - 1);
    }
}

Sheet validated(SheetData data, ErrorCode blame) {
    if (data.frames.empty() || data.clips.empty()) {
        fail(blame, data.source, data.frames.empty() ? ": there are no frames" : ": a sheet needs at least one clip");
    }
    if (data.filter > Filter::smooth) {
        fail(ErrorCode::invalid_argument, data.source, ": there is no filter ", static_cast<int>(*data.filter));
    }
    if (std::ssize(data.clips) > playback_limit) {
        fail(ErrorCode::over_limit, data.source, ": ", data.clips.size(), " clips, and the limit is ", playback_limit);
    }
    std::set<std::string_view> box_names;
    for (const Frame& frame : data.frames) {
        if (!is_usable(frame.pivot)) {
            fail(blame, data.source, ": frame \"", frame.name, "\" has a pivot that is out of range");
        }
        for (const Box& box : frame.boxes) {
            if (box.rect.width < 0 || box.rect.height < 0) {
                fail(blame, data.source, ": box \"", box.name, "\" of frame \"", frame.name, "\" has a negative size");
            }
            box_names.insert(box.name);
        }
    }
    data.box_names = {box_names.begin(), box_names.end()};
    data.timelines.clear();
    data.name_hashes.clear();
    data.clip_ids = std::vector<LazyClipId>(data.clips.size());
    data.clips_by_name.resize(data.clips.size());
    for (Clip& clip : data.clips) {
        complete_clip(clip, data, blame);
        data.timelines.push_back(timeline_of(clip));
        data.name_hashes.push_back(hash_of_name(clip.name));
    }
    std::iota(data.clips_by_name.begin(), data.clips_by_name.end(), 0);
    std::stable_sort(data.clips_by_name.begin(), data.clips_by_name.end(), [&](int a, int b) {
        return (data.name_hashes[a] & name_bits_in_id) < (data.name_hashes[b] & name_bits_in_id);
    });
    return Access::sheet(std::make_shared<const SheetData>(std::move(data)));
}

} // namespace flipbook::detail
