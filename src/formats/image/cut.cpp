#include "formats/image/cut.hpp"

#include "formats/frame_names.hpp"
#include "formats/image/grid_guess.hpp"
#include "formats/image/whole_grid.hpp"

namespace flipbook::detail {
namespace {

template <class... Parts> [[noreturn]] void refuse(const Path& file, const Parts&... cause) {
    fail(ErrorCode::invalid_argument, file, ": ", cause...);
}

int margin_above(const Grid& grid) {
    return grid.margin_y.value_or(grid.margin);
}

int row_spacing(const Grid& grid) {
    return grid.spacing_y.value_or(grid.spacing);
}

/// Works out whichever of a cell's length and the count of cells is 0. False if they do not fit.
bool complete_axis(int length, int margin, int spacing, int& cell, int& count) {
    const std::int64_t room = std::int64_t{length} - margin + spacing;
    if (cell == 0) {
        count = std::max(count, 1);
        // Most sheets have their margin on both sides.
        const bool framed = (room - margin) % count == 0;
        cell = static_cast<int>(std::max<std::int64_t>((framed ? room - margin : room) / count - spacing, 0));
        return cell > 0;
    }
    const std::int64_t fitting = room / (std::int64_t{cell} + spacing);
    count = count == 0 ? static_cast<int>(fitting) : count;
    return count > 0 && count <= fitting;
}

Grid completed(const Path& file, Size size, const Grid& wanted) {
    Grid grid = wanted;
    if (std::min({grid.cell_width, grid.cell_height, grid.columns, grid.rows, grid.margin, grid.spacing,
                  margin_above(grid), row_spacing(grid)}) < 0) {
        refuse(file, "a grid's numbers cannot be negative: cell ", Size{grid.cell_width, grid.cell_height}, ", ",
               counted(grid.columns, "column"), ", ", counted(grid.rows, "row"), ", margin ",
               Size{grid.margin, margin_above(grid)}, ", spacing ", Size{grid.spacing, row_spacing(grid)});
    }
    if (std::max({grid.cell_width, grid.cell_height, grid.columns, grid.rows}) == 0) {
        refuse(file, "a margin or a spacing needs a cell size or a number of columns");
    }
    if ((grid.cell_width == 0) != (grid.cell_height == 0)) {
        refuse(file, "a cell cannot be ", Size{grid.cell_width, grid.cell_height});
    }
    if (!complete_axis(size.width, grid.margin, grid.spacing, grid.cell_width, grid.columns) ||
        !complete_axis(size.height, margin_above(grid), row_spacing(grid), grid.cell_height, grid.rows)) {
        const Size counts{std::max(wanted.columns, 1), std::max(wanted.rows, 1)};
        refuse(file, "the image is ", size, ", too small for ",
               area(counts) == 1 ? "a cell" : message(counts, " cells"),
               wanted.cell_width > 0 ? message(" of ", Size{wanted.cell_width, wanted.cell_height}) : "",
               std::max(grid.margin, margin_above(grid)) > 0
                   ? message(" after a margin of ", Size{grid.margin, margin_above(grid)})
                   : "");
    }
    grid.margin_y = grid.margin_y == grid.margin ? std::nullopt : grid.margin_y;
    grid.spacing_y = grid.spacing_y == grid.spacing ? std::nullopt : grid.spacing_y;
    return grid;
}

void count_cells(Load& load, const Path& file, const Grid& grid) {
    load.count_frames(file, area({grid.columns, grid.rows}), {grid.cell_width, grid.cell_height});
}

void warn_of_leftover(Load& load, const Path& file, const Grid& grid, Size size) {
    const auto check = [&](int length, int margin, int spacing, int cell, int count, const char* line,
                           const char* side) {
        const std::int64_t left = length - margin - (std::int64_t{cell} + spacing) * count + spacing;
        if (left > std::max(margin, spacing)) {
            load.warn(file, counted(left, line), " of pixels at the ", side, left == 1 ? " belongs" : " belong",
                      " to no cell; the image is ", size, " and a cell ", Size{grid.cell_width, grid.cell_height});
        }
    };
    check(size.width, grid.margin, grid.spacing, grid.cell_width, grid.columns, "column", "right");
    check(size.height, margin_above(grid), row_spacing(grid), grid.cell_height, grid.rows, "row", "bottom");
}

/// One animation that runs on from row to row fills each row but its last. A row that ends early is a clip of its own.
bool may_be_folded(const SheetData& sheet, const Clip& all) {
    const int length = static_cast<int>(all.frames.size());
    const int columns = sheet.grid.columns;
    for (int row_end = columns - 1; row_end < length && columns > 1; row_end += columns) {
        if (is_empty(sheet.frames[row_end].trim)) {
            return false;
        }
    }
    return length > columns && std::max(length, sheet.grid.rows + 1) <= playback_limit;
}

Rect cell_at(const Grid& grid, int column, int row) {
    return {grid.margin + column * grid.cell_width + column * grid.spacing,
            margin_above(grid) + row * grid.cell_height + row * row_spacing(grid), grid.cell_width, grid.cell_height};
}

SheetData cut_grid(const std::shared_ptr<const Image>& image, const Grid& grid) {
    SheetData sheet;
    sheet.grid = grid;
    for (int row = 0; row < grid.rows; ++row) {
        int length = 1;
        for (int column = 0; column < grid.columns; ++column) {
            const Rect cell = cell_at(grid, column, row);
            const Frame& frame = sheet.add_frame(std::to_string(sheet.frames.size()), picture_of(image, cell));
            length = is_empty(frame.trim) ? length : column + 1;
        }
        sheet.clips.push_back(clip_of_range(std::to_string(row), row * grid.columns, length));
    }
    if (Clip all = whole_grid_clip(sheet.frames); may_be_folded(sheet, all)) {
        sheet.clips.push_back(std::move(all));
    }
    return sheet;
}

} // namespace

bool cuts(const SheetOptions& options) {
    return options.grid != Grid{} || options.guess_grid || !options.rects.empty();
}

std::vector<Rect> rects_of_cut(Size size, const SheetOptions& options) {
    std::vector<Rect> rects = options.rects;
    try {
        const Grid grid = rects.empty() ? completed({}, size, options.grid) : Grid{};
        const bool is_within_limit =
            area({grid.columns, grid.rows}) <= std::max(options.limits.frames, Limits{}.frames);
        for (int cell = 0; is_within_limit && cell < grid.columns * grid.rows; ++cell) {
            rects.push_back(cell_at(grid, cell % grid.columns, cell / grid.columns));
        }
        return rects;
    } catch (const Error&) {
        return {};
    }
}

void plan_cut(Load& load, const Path& file, Size size, const SheetOptions& options) {
    if ((options.grid != Grid{} ? 1 : 0) + (options.guess_grid ? 1 : 0) + (options.rects.empty() ? 0 : 1) > 1) {
        refuse(file, "give only one of a grid, a guessed grid and rectangles");
    }
    if (options.grid != Grid{}) {
        count_cells(load, file, completed(file, size, options.grid));
    } else if (!cuts(options)) {
        load.count_frames(file, 1, size);
    }
    for (const Rect& rect : options.rects) {
        if (is_empty(rect) || intersection(rect, whole(size)) != rect) {
            refuse(file, "rectangle ", &rect - options.rects.data(), ", ", rect,
                   ", is empty or not inside the image, which is ", size);
        }
        load.count_frames(file, 1, size_of(rect));
    }
}

SheetData cut(Load& load, const Path& file, const std::shared_ptr<const Image>& image, const SheetOptions& options) {
    if (options.guess_grid) {
        const std::optional<NamedStrip> named = strip_in_name(utf8(file.filename()), image->size);
        const Grid grid = completed(file, image->size, named && named->is_clear ? named->grid : guess_grids(*image)[0]);
        count_cells(load, file, grid);
        load.warn(file, "the grid is a guess: ", Size{grid.columns, grid.rows}, " cells of ",
                  Size{grid.cell_width, grid.cell_height}, ", margin ", grid.margin, ", spacing ", grid.spacing);
        return cut_grid(image, grid);
    }
    if (options.grid != Grid{}) {
        const Grid grid = completed(file, image->size, options.grid);
        warn_of_leftover(load, file, grid, image->size);
        return cut_grid(image, grid);
    }
    SheetData sheet;
    for (const Rect& rect : options.rects) {
        sheet.add_frame(std::to_string(sheet.frames.size()), picture_of(image, rect));
    }
    if (options.rects.empty()) {
        sheet.add_frame(utf8(file.filename()), picture_of(image, whole(image->size)));
    }
    sheet.clips.push_back(clip_of_range(default_clip, 0, static_cast<int>(sheet.frames.size())));
    return sheet;
}

} // namespace flipbook::detail
