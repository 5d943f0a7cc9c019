#include "apps/shell/open_sheet.hpp"

#include "apps/shell/text.hpp"

#ifndef __EMSCRIPTEN__
#include "embedded_art.hpp"
#endif

namespace flipbook::app {

Sheet art_sheet(std::string_view name, SheetOptions options) {
#ifdef __EMSCRIPTEN__
    // A page has the art as files, in its working folder.
    const Path folder;
#else
    // A folder that no disk has, so that a user's own dog.png is not taken for an input.
    const Path folder = "(built in)";
    options.read_file = [&](const Path& path) {
        const auto bytes = std::as_bytes(std::span(embedded_art(path.lexically_relative(folder).generic_string())));
        return bytes.empty() ? std::nullopt : std::optional(std::vector(bytes.begin(), bytes.end()));
    };
#endif
    if (!name.starts_with("ninja/")) {
        return Sheet::load(folder / name, options);
    }
    std::vector<Path> paths;
    for (const char* prefix : {"Idle__", "Run__", "Jump__", "Slide__", "Glide_", "Climb_", "Dead__", "Attack__",
                               "Throw__", "Jump_Attack__", "Jump_Throw__"}) {
        for (int frame = 0; frame < 10; ++frame) {
            paths.push_back(folder / name / fmt::format("{}{:03}.png", prefix, frame));
        }
    }
    return Sheet::load_all(paths, options);
}

} // namespace flipbook::app
