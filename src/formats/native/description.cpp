#include "formats/native/description.hpp"

#include "formats/image/cut.hpp"
#include "formats/image/still.hpp"
#include "formats/io/folder_listing.hpp"
#include "formats/io/linked_file.hpp"
#include "formats/native/edits.hpp"
#include "formats/native/fields.hpp"
#include "formats/readers.hpp"
#include "formats/sheet_wide.hpp"

namespace flipbook::detail {
namespace {

SheetOptions own_cut(const Value& ours) {
    const Value grid = ours["grid"];
    SheetOptions cut{.grid = {grid["cell_width"].integer_or(0), grid["cell_height"].integer_or(0),
                              grid["columns"].integer_or(0), grid["rows"].integer_or(0), grid["margin"].integer_or(0),
                              grid["spacing"].integer_or(0)}};
    for (auto [key, field] : {std::pair{"margin_y", &cut.grid.margin_y}, {"spacing_y", &cut.grid.spacing_y}}) {
        *field = grid[key] ? std::optional(grid[key].integer()) : std::nullopt;
    }
    if (grid && cut.grid == Grid{}) {
        grid.refuse("needs cell_width and cell_height, or columns");
    }
    for (const Value& rect : ours["rects"].items()) {
        cut.rects.push_back(rect.rect());
    }
    return cut;
}

/// The caller's grid or rectangles win over the description's, and those win over a guess.
bool takes_callers_cut(const SheetOptions& options, const SheetOptions& own) {
    return options.grid != Grid{} || !options.rects.empty() || !cuts(own);
}

std::string spelled_cut(const SheetOptions& cut) {
    const Grid& grid = cut.grid;
    return !cut.rects.empty() ? message(cut.rects.size(), " rectangles")
           : grid.cell_width > 0
               ? message("cells of ", Size{grid.cell_width, grid.cell_height}, ", margin ", grid.margin, ", spacing ",
                         grid.spacing)
               : message(counted(grid.columns, "column"), " and ", counted(std::max(grid.rows, 1), "row"));
}

/// Whether the description's frames are those that the options cut. `image` is the size of a plain one.
bool check_cuts_agree(Load& load, const Path& file, const SheetOptions& own, std::optional<Size> image) {
    const SheetOptions& given = load.options();
    if (!cuts(own) || !takes_callers_cut(given, own) || (given.grid == own.grid && given.rects == own.rects) ||
        (image && rects_of_cut(*image, given) == rects_of_cut(*image, own))) {
        return true;
    }
    load.warn(file, "its grid differs from the one that was given: it has ", spelled_cut(own), ", and not ",
              spelled_cut(given), "; its frames and clips were not used, so give the same grid or none");
    return false;
}

SheetOptions cutting_options(const Value& ours, const SheetOptions& own, SheetOptions options) {
    if (!takes_callers_cut(options, own)) {
        options.grid = own.grid;
        options.rects = own.rects;
        options.guess_grid = false;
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
    const SheetOptions own = own_cut(ours);
    SheetOptions options = cutting_options(ours, own, load.options());
    const Still still(load, std::move(image));
    if (!takes_callers_cut(load.options(), own)) {
        fit_rects(load, file, options.rects, still.size());
    }
    plan_cut(load, file, still.size(), options);
    SheetData sheet =
        cut(load, still.path(), to_straight_alpha(still.decode(), options.color_key, options.premultiplied), options);
    sheet.described = check_cuts_agree(load, file, own, still.size());
    return sheet;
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
        const Path named = path_in_data_file(name.text());
        // A single file that is out of reach may still lie beside the description.
        if (!may_name(load, file, named)) {
            if (names.size() > 1) {
                out_of_reach(file, name.text());
            }
            return read_file(load, read_linked(load, file, name.text(), false));
        }
        paths.push_back((file.parent_path() / named).lexically_normal());
    }
    if (paths.size() > 1) {
        return read_several(load, paths);
    }
    return is_folder(load, paths[0]) ? read_listed_folder(load, paths[0], art_files_under(load, paths[0]))
                                     : read_file(load, read_linked(load, file, names[0].text(), false));
}

SheetData read_source(Load& load, const Path& file, const Value& ours, GivenArt art) {
    const SheetOptions own = own_cut(ours);
    const bool cuts_agree = check_cuts_agree(load, file, own, std::nullopt);
    SheetOptions options = cutting_options(ours, own, load.options());
    if (options.layers.empty()) {
        for (const Value& layer : ours["layers"].items()) {
            options.layers.push_back(layer.text());
        }
    }
    const auto swapped = load.with_options(options);
    SheetData sheet = art.file          ? read_file(load, std::move(*art.file))
                      : art.read_joined ? art.read_joined()
                                        : read_named_source(load, file, ours["source"]);
    sheet.described = cuts_agree;
    return sheet;
}

void apply_defaults(const Value& ours, const SheetOptions& options, SheetData& sheet) {
    apply_sheet_wide(options, sheet);
    if (const std::optional<FrameTime> rate = rate_in(ours); rate && !rate_of(options)) {
        set_rate(sheet, *rate);
    }
    for (Clip& clip : sheet.clips) {
        clip.durations = clip.durations.empty() ? std::vector{sheet.frame_time} : clip.durations;
    }
    if (ours["anchor"] && !options.anchor) {
        set_anchor(sheet, ours["anchor"].point());
    }
}

} // namespace

SheetData read_description(Load& load, const Path& file, const Value& ours, GivenArt art) {
    const auto pixels = load.with_pixels_as_stored(ours["as_stored"].flag());
    const auto is_image = [](Format format) { return is_still(format) || format == Format::animated_png; };
    const bool of_image = !ours["source"] && !art.read_joined && (!art.file || is_image(sniff(*art.file)));
    SheetData sheet =
        of_image ? read_image(load, file, ours,
                              art.file ? std::move(*art.file) : read_linked(load, file, ours["image"].text(), true))
                 : read_source(load, file, ours, std::move(art));
    apply_defaults(ours, load.options(), sheet);
    if (!sheet.described) {
        return sheet;
    }
    EditedSheet edited = apply_edits(load, file, ours, std::move(sheet.frames), sheet.clips, sheet.grid);
    sheet.frames = std::move(edited.frames);
    sheet.clips = std::move(edited.clips);
    for (const Misfit& misfit : edited.misfits) {
        load.warn(file, misfit.cause);
    }
    return sheet;
}

} // namespace flipbook::detail
