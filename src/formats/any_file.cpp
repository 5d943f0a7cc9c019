#include "formats/image/cut.hpp"
#include "formats/image/still.hpp"
#include "formats/readers.hpp"

namespace flipbook::detail {
namespace {

SheetData read_as(Load& load, const File& file, Format format) {
    static constexpr auto readers =
        column_of_formats([](const FormatRow& row) { return row.signs.option.is_on ? row.read : nullptr; });
    if (!signs_of(format).option.is_on) {
        left_out(file.path, format);
    }
    return readers[static_cast<std::size_t>(format)](load, file);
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
