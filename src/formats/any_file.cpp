#include "formats/image/cut.hpp"
#include "formats/image/still.hpp"
#include "formats/readers.hpp"

namespace flipbook::detail {
namespace {

SheetData read_as(Load& load, const File& file, Format format) {
    switch (format) {
    case Format::animated_png:
        return read_animated_png(load, file);
#ifdef FLIPBOOK_READERS
    case Format::aseprite:
        return read_aseprite(load, file);
    case Format::gdx_atlas:
        return read_gdx_atlas(load, file);
    case Format::godot:
        return read_godot(load, file);
#endif
#ifdef FLIPBOOK_READ_GIF
    case Format::gif:
        return read_gif(load, file);
#endif
#ifdef FLIPBOOK_READ_WEBP
    case Format::animated_webp:
        return read_animated_webp(load, file);
#endif
#ifdef FLIPBOOK_READ_ZIP
    case Format::zip:
        return read_zip(load, file);
#endif
#ifdef FLIPBOOK_READ_JSON
    case Format::json:
        return read_json(load, file);
#endif
#ifdef FLIPBOOK_READ_XML
    case Format::xml:
        return read_xml(load, file);
#endif
#ifdef FLIPBOOK_READ_UNITY
    case Format::unity:
        return read_unity(load, file);
#endif
    default:
        left_out(file.path, format);
    }
}

} // namespace

bool reads_as_still(Format format, const SheetOptions& options) {
    return is_still(format) || (format == Format::animated_png && cuts(options) && !options.guess_grid);
}

SheetData read_file(Load& load, File file) {
    const SheetOptions& options = load.options();
    const Format format = sniff(file);
    if (!options.layers.empty() && format != Format::aseprite && format != Format::zip) {
        load.warn(file.path, "only an Aseprite file has layers to choose from");
    }
    if (reads_as_still(format, options)) {
        const Still still(load, std::move(file));
        plan_cut(load, still.path(), still.size(), options);
        return cut(load, still.path(), to_straight_alpha(still.decode(), options.color_key, options.premultiplied),
                   options);
    }
    SheetData sheet = read_as(load, file, format);
    if (cuts(options) && is_picture(format) && sheet.frames.size() == 1) {
        plan_cut(load, file.path, sheet.frames[0].size, options);
        return cut(load, file.path, std::make_shared<const Image>(expanded(sheet.pictures[0])), options);
    }
    if (cuts(options) && !sheet.described && format != Format::zip) {
        load.warn(file.path, "the file gives its own frames, so the grid or the rectangles were not used");
    }
    return sheet;
}

} // namespace flipbook::detail
