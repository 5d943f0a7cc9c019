#include "app/art.hpp"

#include "app/text.hpp"

#ifndef __EMSCRIPTEN__
#include "embedded_art.hpp"
#endif

namespace flipbook::app {

Sheet art_sheet(std::string_view name, SheetOptions options) {
    // A page has the art as files, in its working folder.
#ifndef __EMSCRIPTEN__
    options.read_file = [](const Path& path) {
        const auto bytes = std::as_bytes(std::span(embedded_art(path.generic_string())));
        return bytes.empty() ? std::nullopt : std::optional(std::vector(bytes.begin(), bytes.end()));
    };
#endif
    if (!name.starts_with("ninja/")) {
        return Sheet::load(name, options);
    }
    std::vector<Path> paths;
    for (const char* prefix : {"Idle__", "Run__", "Jump__", "Slide__", "Glide_", "Climb_", "Dead__", "Attack__",
                               "Throw__", "Jump_Attack__", "Jump_Throw__"}) {
        for (int frame = 0; frame < 10; ++frame) {
            paths.emplace_back(fmt::format("{}/{}{:03}.png", name, prefix, frame));
        }
    }
    return Sheet::load_all(paths, options);
}

} // namespace flipbook::app
