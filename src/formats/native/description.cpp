#include "formats/native/description.hpp"

#include "formats/image/cut.hpp"
#include "formats/image/still.hpp"
#include "formats/io/folder_listing.hpp"
#include "formats/io/linked_file.hpp"
#include "formats/native/edits.hpp"
#include "formats/native/fields.hpp"
#include "formats/native/version.hpp"
#include "formats/readers.hpp"

namespace flipbook::detail {
namespace {

SheetOptions cutting_options(const Value& ours, SheetOptions options) {
    if (!cuts(options)) {
        const Value grid = ours["grid"];
        options.grid = {grid["cell_width"].integer_or(0), grid["cell_height"].integer_or(0),
                        grid["columns"].integer_or(0),    grid["rows"].integer_or(0),
                        grid["margin"].integer_or(0),     grid["spacing"].integer_or(0)};
        for (auto [key, field] :
             {std::pair{"margin_y", &options.grid.margin_y}, {"spacing_y", &options.grid.spacing_y}}) {
            *field = grid[key] ? std::optional(grid[key].integer()) : std::nullopt;
        }
        if (grid && options.grid == Grid{}) {
            grid.refuse("needs cell_width and cell_height, or columns");
        }
        for (const Value& rect : ours["rects"].items()) {
            options.rects.push_back(rect.rect());
        }
    }
    if (!options.color_key && ours["color_key"]) {
        options.color_key = color_in(ours["color_key"]);
    }
    options.premultiplied |= ours["premultiplied"].flag();
    return options;
}

/// A rectangle that the image has shrunk away from keeps its number, so that all the others do.
void fit_rects(Load& load, const Path& file, std::vector<Rect>& rects, Size size) {
    for (Rect& rect : rects) {
        if (const Rect inside = intersection(rect, whole(size)); inside != rect && !is_empty(rect)) {
            load.warn(file, "rectangle ", &rect - rects.data(), ", ", rect, ", no longer fits the image, which is ",
                      size);
            rect = is_empty(inside) ? Rect{size.width - 1, size.height - 1, 1, 1} : inside;
        }
    }
}

SheetData read_image(Load& load, const Path& file, const Value& ours, File image) {
    SheetOptions options = cutting_options(ours, load.options());
    const Still still(load, std::move(image));
    if (ours["version"].integer() > 1 && !cuts(load.options())) {
        fit_rects(load, file, options.rects, still.size());
    }
    plan_cut(load, file, still.size(), options);
    return cut(load, still.path(), to_straight_alpha(still.decode(), options.color_key, options.premultiplied),
               options);
}

SheetData read_named_source(Load& load, const Path& file, const Value& source) {
    if (load.is_within_art()) {
        not_a_sheet(file, "this description has a \"source\", so it cannot be part of other art");
    }
    const auto within = load.within_art();
    const std::vector<Value> names = source.kind() == Json::Kind::array ? source.items() : std::vector{source};
    if (names.empty()) {
        source.refuse("names no file");
    }
    std::vector<Path> paths;
    for (const Value& name : names) {
        load.count_link(file);
        paths.push_back((file.parent_path() / path_in_data_file(name.text())).lexically_normal());
    }
    if (paths.size() > 1) {
        return read_several(load, paths);
    }
    return is_folder(load, paths[0]) ? read_listed_folder(load, paths[0], art_files_under(load, paths[0]))
                                     : read_file(load, read_linked(load, file, names[0].text(), false));
}

SheetData read_source(Load& load, const Path& file, const Value& ours, GivenArt art) {
    SheetOptions options = cutting_options(ours, load.options());
    if (options.layers.empty()) {
        for (const Value& layer : ours["layers"].items()) {
            options.layers.push_back(layer.text());
        }
    }
    const auto swapped = load.with_options(options);
    return art.file          ? read_file(load, std::move(*art.file))
           : art.read_joined ? art.read_joined()
                             : read_named_source(load, file, ours["source"]);
}

void apply_defaults(const Value& ours, SheetData& sheet) {
    const std::optional<FrameTime> rate = rate_in(ours);
    sheet.frame_time = rate.value_or(sheet.frame_time);
    for (Clip& clip : sheet.clips) {
        if (rate || clip.durations.empty()) {
            clip.durations = {sheet.frame_time};
        }
    }
    if (ours["anchor"]) {
        const Vec2 anchor = ours["anchor"].point();
        for (Frame& frame : sheet.frames) {
            frame.pivot = pivot_at(anchor, frame.size);
        }
    }
}

} // namespace

SheetData read_description(Load& load, const Path& file, const Value& ours, GivenArt art) {
    const bool names_source = version_in(file, ours, description_version) > 1 && ours["source"];
    const auto is_image = [](Format format) { return is_still(format) || format == Format::animated_png; };
    const bool of_image = !names_source && !art.read_joined && (!art.file || is_image(sniff(*art.file)));
    SheetData sheet =
        of_image ? read_image(load, file, ours,
                              art.file ? std::move(*art.file) : read_linked(load, file, ours["image"].text(), true))
                 : read_source(load, file, ours, std::move(art));
    sheet.described = true;
    apply_defaults(ours, sheet);
    EditedSheet edited = apply_edits(load, file, ours, std::move(sheet.frames), sheet.clips, sheet.grid);
    sheet.frames = std::move(edited.frames);
    sheet.clips = std::move(edited.clips);
    for (const Misfit& misfit : edited.misfits) {
        load.warn(file, misfit.cause);
    }
    return sheet;
}

} // namespace flipbook::detail
