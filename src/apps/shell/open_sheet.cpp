#include "apps/shell/open_sheet.hpp"

#include "formats/native/description_paths.hpp"
#include "formats/native/version.hpp"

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

Sheet at_rate(const Sheet& sheet, FrameTime rate) {
    std::vector<Clip> clips = sheet.clips();
    for (Clip& clip : clips) {
        clip.durations = {rate};
    }
    return sheet.with_clips(std::move(clips));
}

bool fits(const SheetOptions& layout, Size image) {
    const Grid& grid = layout.grid;
    return std::ranges::all_of(
               layout.rects,
               [&](Rect rect) { return rect.x + rect.width <= image.width && rect.y + rect.height <= image.height; }) &&
           (grid.cell_width == 0 || (image.width % grid.cell_width == 0 && image.height % grid.cell_height == 0));
}

/// A flag overrides all that a description says, which an option in code does not.
Sheet load_as_flagged(const std::vector<Path>& paths, SheetOptions options) {
    Sheet sheet = Sheet::load_all(paths, options);
    const std::vector<Path>& read = sheet.files();
    if (options.guess_grid && paths.size() == 1 &&
        std::find(read.begin(), read.end(), detail::description_of_image(paths[0])) != read.end()) {
        options.grid = guessed_grid({paths, options});
        options.guess_grid = false;
        sheet = Sheet::load_all(paths, options);
    }
    return options.fps ? at_rate(sheet, FrameTime::fps(*options.fps)) : sheet;
}

} // namespace

Grid guessed_grid(const SheetArguments& arguments) {
    const std::string changes_nothing = message(R"({"flipbook": {"version": )", detail::description_version, "}}");
    return Sheet::load_all(arguments.paths, {.guess_grid = true,
                                             .color_key = arguments.options.color_key,
                                             .description = changes_nothing,
                                             .root = arguments.options.root})
        .grid();
}

Sheet open_sheet(const SheetArguments& arguments) {
    return with_warnings_printed(load_as_flagged(arguments.paths, arguments.options));
}

Sheet open_sheet_or(const SheetArguments& arguments, std::string_view art, const SheetOptions& layout) {
    SheetOptions options = arguments.options;
    const auto load = [&] {
        return arguments.paths.empty() ? art_sheet(art, options) : load_as_flagged(arguments.paths, options);
    };
    const bool has_cut = layout.grid != Grid{} || !layout.rects.empty();
    std::optional<Sheet> sheet = arguments.paths.empty() ? std::nullopt : std::optional(load());
    if (!sheet || (has_cut && !arguments.cuts() && sheet->frames().size() == 1)) {
        // A picture of another shape is not laid out as the scene's own.
        options.guess_grid = options.guess_grid || (sheet && !fits(layout, sheet->frames()[0].size));
        const bool takes_layout = !arguments.cuts() && !options.guess_grid;
        options.grid = takes_layout ? layout.grid : options.grid;
        options.rects = takes_layout ? layout.rects : options.rects;
        sheet = load();
    }
    if (layout.frame_time && !options.fps && !has_own_timing(*sheet)) {
        sheet = at_rate(*sheet, *layout.frame_time);
    }
    return with_warnings_printed(*sheet);
}

} // namespace flipbook::app
