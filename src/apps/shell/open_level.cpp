#include "apps/shell/open_level.hpp"

#include "apps/shell/output/whole_file.hpp"
#include "base/level_refusal.hpp"

namespace flipbook::app {

bool names_a_level(const SheetArguments& arguments) {
    if (arguments.paths.size() != 1) {
        return false;
    }
    const std::string ending = extension_of(arguments.paths[0]);
    if (!arguments.level.empty() || ending == ".tmx" || ending == ".tmj" || ending == ".ldtk" || ending == ".ldtkl") {
        return true;
    }
    if (ending != ".json" && ending != ".xml") {
        return false;
    }
    // These two endings are also those of atlases. With no room for pixels, an atlas fails before it decodes any.
    try {
        Sheet::load(arguments.paths[0], {.limits = {.decoded_bytes = 0}, .root = arguments.options.root});
    } catch (const Error& error) {
        return std::string_view(error.what()).ends_with(detail::level_refusal);
    }
    return false;
}

Level open_level(const SheetArguments& arguments) {
    const SheetOptions& given = arguments.options;
    if (arguments.cuts() || given.color_key || given.fps || given.premultiplied || !given.layers.empty()) {
        fail(ErrorCode::invalid_argument, arguments.paths.at(0), ": of the sheet options, a level takes only --root");
    }
    const Level level = Level::load(arguments.paths.at(0), {.level = arguments.level, .root = given.root});
    for (const std::string& warning : level.sheet().warnings()) {
        warn(warning);
    }
    return level;
}

} // namespace flipbook::app
