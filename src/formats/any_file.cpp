#include "formats/image/cut.hpp"
#include "formats/image/still.hpp"
#include "formats/io/sniff.hpp"
#include "formats/readers.hpp"

namespace flipbook::detail {
namespace {

#ifdef FLIPBOOK_READERS
SheetData read_as(Load& load, const File& file, Format format) {
    switch (format) {
    case Format::gif:
        return read_gif(load, file);
    case Format::aseprite:
        return read_aseprite(load, file);
    case Format::json:
        return read_json(load, file);
    case Format::xml:
        return read_xml_atlas(load, file);
    default:
        return read_gdx_atlas(load, file);
    }
}
#else
SheetData read_as(Load& /*load*/, const File& file, Format format) {
    fail(ErrorCode::unsupported, file.path, ": this build has no ", name_of(format),
         " reader; configure with -DFLIPBOOK_READERS=ON");
}
#endif

} // namespace

std::optional<File> description_of([[maybe_unused]] Load& load, [[maybe_unused]] const File& file) {
#ifdef FLIPBOOK_READERS
    if (!cuts(load.options()) && is_still(sniff(file))) {
        return load.try_read(Path(file.path).replace_extension(".flipbook.json"));
    }
#endif
    return std::nullopt;
}

SheetData read_described(Load& load, const Path& image, File description) {
    load.describe(image);
    SheetData sheet = read_file(load, std::move(description));
    load.describe({});
    return sheet;
}

SheetData read_file(Load& load, File file) {
    const SheetOptions& options = load.options();
    const Format format = sniff(file);
    if (!options.layers.empty() && format != Format::aseprite) {
        load.warn(file.path, "only an Aseprite file has layers to choose from");
    }
    if (is_still(format)) {
        const Still still(load, std::move(file));
        plan_cut(load, still.path(), still.size(), options);
        return cut(load, still.path(), prepared(still.decode(), options.color_key, options.premultiplied), options);
    }
    SheetData sheet = read_as(load, file, format);
    const bool is_picture = format == Format::gif || format == Format::aseprite;
    if (cuts(options) && is_picture && sheet.frames.size() == 1) {
        plan_cut(load, file.path, sheet.frames[0].size, options);
        return cut(load, file.path, std::make_shared<const Image>(expanded(sheet.pictures[0])), options);
    }
    if (cuts(options) && !sheet.described) {
        load.warn(file.path, "the file gives its own frames, so the grid or the rectangles were not used");
    }
    return sheet;
}

} // namespace flipbook::detail
