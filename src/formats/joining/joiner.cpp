#include "formats/joining/joiner.hpp"

#include "formats/sheet_wide.hpp"

namespace flipbook::detail {

Clip Joiner::with_a_free_name(WaitingClip waiting) {
    Clip& clip = waiting.clip;
    clip.name = clip.name == default_clip ? waiting.file_stem : clip.name;
    if (!clip_names_.insert(clip.name).second) {
        clip.name = waiting.file_stem + "/" + clip.name;
    }
    return std::move(clip);
}

void Joiner::add(SheetData part, const std::string& name, Turn turn) {
    apply_sheet_wide(options_, part);
    const int base = static_cast<int>(sheet_.frames.size());
    if (part.frames.size() == 1 && part.clips.size() == 1 && part.clips[0].name == default_clip) {
        part.frames[0].name = name;
        lone_frames_.push_back({name, base});
        part.clips.clear();
    }
    for (Clip& clip : part.clips) {
        if (clip.durations.empty() && part.described) {
            clip.durations = {part.frame_time};
        }
        for (int& frame : clip.frames) {
            frame += base;
        }
        WaitingClip waiting{std::move(clip), without_extension(name)};
        if (turn == Turn::early) {
            sheet_.clips.push_back(with_a_free_name(std::move(waiting)));
        } else {
            late_clips_.push_back(std::move(waiting));
        }
    }
    std::move(part.frames.begin(), part.frames.end(), std::back_inserter(sheet_.frames));
    std::move(part.pictures.begin(), part.pictures.end(), std::back_inserter(sheet_.pictures));
}

SheetData Joiner::finish(Load& load, const Path& source) {
    std::vector<Clip> named = clips_from_names(load, source, lone_frames_, NamesOf::files);
    const std::optional<FrameTime> rate = rate_of(options_);
    for (Clip& clip : named) {
        clip_names_.insert(clip.name);
        clip.durations = rate ? std::vector{*rate} : clip.durations;
    }
    sheet_.has_sheet_wide_options = true;
    // The late clips still come before the single pictures, so that the first clip is one that moves.
    const auto pictures =
        std::find_if(named.rbegin(), named.rend(), [](const Clip& clip) { return clip.frames.size() > 1; }).base();
    std::move(named.begin(), pictures, std::back_inserter(sheet_.clips));
    for (WaitingClip& waiting : late_clips_) {
        sheet_.clips.push_back(with_a_free_name(std::move(waiting)));
    }
    std::move(pictures, named.end(), std::back_inserter(sheet_.clips));
    return std::move(sheet_);
}

} // namespace flipbook::detail
