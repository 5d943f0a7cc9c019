#pragma once

#include "sheet/sheet_data.hpp"

// The options that concern every frame or clip. They beat the art, and a description's edit to one frame or clip beats
// them. So they are applied once to each part of a sheet: before its edits, if it has any.
namespace flipbook::detail {

inline std::optional<FrameTime> rate_of(const SheetOptions& options) {
    return options.fps ? FrameTime::fps(*options.fps) : options.frame_time;
}

inline void set_rate(SheetData& sheet, FrameTime rate) {
    sheet.frame_time = rate;
    for (Clip& clip : sheet.clips) {
        clip.durations = {rate};
    }
}

inline void set_anchor(SheetData& sheet, Vec2 anchor) {
    for (Frame& frame : sheet.frames) {
        frame.pivot = pivot_at(anchor, frame.size);
    }
}

inline void apply_sheet_wide(const SheetOptions& options, SheetData& sheet) {
    if (std::exchange(sheet.has_sheet_wide_options, true)) {
        return;
    }
    if (const std::optional<FrameTime> rate = rate_of(options)) {
        set_rate(sheet, *rate);
    }
    if (options.anchor) {
        set_anchor(sheet, *options.anchor);
        for (Clip& clip : sheet.clips) {
            clip.pivot.reset();
        }
    }
}

} // namespace flipbook::detail
