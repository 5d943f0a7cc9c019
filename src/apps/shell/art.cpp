#include "apps/shell/open_sheet.hpp"

#include "apps/shell/text.hpp"

#ifndef __EMSCRIPTEN__
#include "embedded_art.hpp"
#endif

namespace flipbook::app {

namespace {

/// Has the options read the built-in art, and returns the folder that it is in.
Path use_built_in_art([[maybe_unused]] FileReader& read_file) {
#ifdef __EMSCRIPTEN__
    // A page has the art as files, in its working folder.
    return {};
#else
    // A folder that no disk has, so that a user's own dog.png is not taken for an input.
    static constexpr const char* folder = "(built in)";
    read_file = [](const Path& path) {
        const auto bytes = std::as_bytes(std::span(embedded_art(path.lexically_relative(folder).generic_string())));
        return bytes.empty() ? std::nullopt : std::optional(std::vector(bytes.begin(), bytes.end()));
    };
    return folder;
#endif
}

} // namespace

Level art_level(std::string_view name, LevelOptions options) {
    const Path folder = use_built_in_art(options.read_file);
    return Level::load(folder / name, options);
}

Sheet art_sheet(std::string_view name, SheetOptions options) {
    const Path folder = use_built_in_art(options.read_file);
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
