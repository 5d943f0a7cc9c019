#include "formats/aseprite/timeline.hpp"

#include "formats/frame_names.hpp"

#include <map>

namespace flipbook::detail {
namespace {

void add_clips(Load& load, const Path& file, const AsepriteTimeline& timeline, SheetData& sheet) {
    const int last = static_cast<int>(sheet.frames.size()) - 1;
    std::map<std::string, int> uses;
    const auto add = [&](const Tag& tag) {
        const int count = std::min(tag.to, last) - tag.from + 1;
        load.count_entries(file, count);
        const int use = ++uses[tag.name];
        Clip& clip = sheet.clips.emplace_back(
            clip_of_range(use == 1 ? tag.name : tag.name + "#" + std::to_string(use), tag.from, count));
        clip.durations.assign(timeline.durations.begin() + tag.from, timeline.durations.begin() + tag.from + count);
        clip.direction = tag.direction;
        clip.repeat = std::min(tag.repeat, playback_limit);
    };
    for (const Tag& tag : timeline.tags) {
        const bool usable = tag.from >= 0 && tag.from <= std::min(tag.to, last);
        if (!usable || tag.to > last) {
            load.warn(file, "tag \"", tag.name, "\" names frames ", tag.from, " to ", tag.to,
                      ", but the file has 0 to ", last, usable ? "; it was cut short" : "; it was left out");
        }
        if (usable) {
            add(tag);
        }
    }
    if (sheet.clips.empty()) {
        add({default_clip, 0, last});
    }
}

void add_boxes(Load& load, const Path& file, AsepriteTimeline timeline, SheetData& sheet) {
    const int count = static_cast<int>(sheet.frames.size());
    std::vector<bool> has_pivot(sheet.frames.size());
    for (Slice& slice : timeline.slices) {
        std::stable_sort(slice.keys.begin(), slice.keys.end(),
                         [](const auto& a, const auto& b) { return a.frame < b.frame; });
        // Every box holds a copy of the name.
        load.count_entries(file, count * (1 + std::ssize(slice.name) / 64));
        for (int frame = 0; frame < count; ++frame) {
            const auto next = std::upper_bound(slice.keys.begin(), slice.keys.end(),
                                               timeline.source_frames.empty() ? frame : timeline.source_frames[frame],
                                               [](int number, const Slice::Key& key) { return number < key.frame; });
            if (next == slice.keys.begin() || is_empty(next[-1].bounds)) {
                continue;
            }
            const Slice::Key& key = next[-1];
            Box& box = sheet.frames[frame].boxes.emplace_back(Box{slice.name, key.bounds});
            if (key.middle) {
                box.borders = borders_around(*key.middle, size_of(key.bounds));
            }
            if (key.pivot && !has_pivot[frame]) {
                has_pivot[frame] = true;
                sheet.frames[frame].pivot = Vec2{key.bounds.x, key.bounds.y} + *key.pivot;
            }
        }
    }
}

} // namespace

void apply(Load& load, const Path& file, AsepriteTimeline timeline, SheetData& sheet) {
    add_clips(load, file, timeline, sheet);
    add_boxes(load, file, std::move(timeline), sheet);
}

} // namespace flipbook::detail
