#include "apps/shell/open_sheet.hpp"

#include <algorithm>

namespace flipbook::app {
namespace {

Sheet with_warnings_printed(const Sheet& sheet) {
    for (const std::string& warning : sheet.warnings()) {
        warn(warning);
    }
    return sheet;
}

bool has_own_timing(const Sheet& sheet) {
    return std::any_of(sheet.clips().begin(), sheet.clips().end(), [](const Clip& clip) {
        return std::count(clip.durations.begin(), clip.durations.end(), FrameTime{}) < std::ssize(clip.durations);
    });
}

} // namespace

Sheet open_sheet(const SheetArguments& arguments) {
    return with_warnings_printed(Sheet::load_all(arguments.paths, arguments.options));
}

Sheet open_sheet_or(const SheetArguments& arguments, std::string_view art, const SheetOptions& layout) {
    SheetOptions options = arguments.options;
    const auto load = [&] {
        return arguments.paths.empty() ? art_sheet(art, options) : Sheet::load_all(arguments.paths, options);
    };
    const bool has_cut = layout.grid != Grid{} || !layout.rects.empty();
    std::optional<Sheet> sheet = arguments.paths.empty() ? std::nullopt : std::optional(load());
    if (!sheet || (has_cut && !arguments.cuts() && sheet->frames().size() == 1)) {
        options.grid = arguments.cuts() ? options.grid : layout.grid;
        options.rects = arguments.cuts() ? options.rects : layout.rects;
        sheet = load();
    }
    if (layout.frame_time && !options.fps && !has_own_timing(*sheet)) {
        std::vector<Clip> clips = sheet->clips();
        for (Clip& clip : clips) {
            clip.durations = {*layout.frame_time};
        }
        sheet = sheet->with_clips(std::move(clips));
    }
    return with_warnings_printed(*sheet);
}

} // namespace flipbook::app
