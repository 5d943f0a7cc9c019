#include "formats/image/grid_guess.hpp"

#include "formats/image/projection.hpp"

#include <cmath>

namespace flipbook::detail {
namespace {

/// An opaque sheet's gutters have one colour: that of the first uniform row or column.
Color background_of(const Image& image) {
    if (std::any_of(image.pixels.begin(), image.pixels.end(), [](Color pixel) { return pixel.a == 0; })) {
        return transparent;
    }
    for (const bool vertical : {false, true}) {
        const Projection axis{&image, transparent, vertical};
        for (int along = 0; along < axis.length(); ++along) {
            int across = 1;
            while (across < axis.breadth() && axis.at(along, across) == axis.at(along, 0)) {
                ++across;
            }
            if (across == axis.breadth()) {
                return axis.at(along, 0);
            }
        }
    }
    return transparent;
}

Grid grid_of(AxisCut across, AxisCut down) {
    return {.cell_width = std::max(across.cell, 1),
            .cell_height = std::max(down.cell, 1),
            .margin = across.margin,
            .spacing = across.spacing,
            .margin_y = down.margin != across.margin ? std::optional(down.margin) : std::nullopt,
            .spacing_y = down.spacing != across.spacing ? std::optional(down.spacing) : std::nullopt};
}

/// Tiles whose gaps are the same both ways, or that lie in one row or column.
std::optional<Grid> evenly_spaced(const Projection& across, std::optional<AxisCut> columns, const Projection& down,
                                  std::optional<AxisCut> rows) {
    if (columns && rows && columns->margin == rows->margin &&
        std::abs(columns->spacing - rows->spacing) * 4 <= columns->spacing) {
        const int spacing = std::max(columns->spacing, rows->spacing);
        return grid_of({columns->cell + columns->spacing - spacing, columns->margin, spacing},
                       {rows->cell + rows->spacing - spacing, rows->margin, spacing});
    }
    if (columns.has_value() == rows.has_value()) {
        return std::nullopt;
    }
    // The other axis is a single block inside the same margin.
    const AxisCut cut = columns ? *columns : *rows;
    const Projection& other = columns ? down : across;
    const int breadth = static_cast<int>(other.length() - std::count(other.ink.begin(), other.ink.end(), 0));
    if (cut.margin + breadth > other.length() ||
        std::count(other.ink.begin() + cut.margin, other.ink.begin() + cut.margin + breadth, 0) > 0) {
        return std::nullopt;
    }
    const AxisCut block{breadth, cut.margin, cut.spacing};
    return columns ? grid_of(cut, block) : grid_of(block, cut);
}

/// Cells are often square, and seldom long and thin.
std::vector<Grid> touching_cells(const Projection& across, const Projection& down) {
    std::vector<std::pair<double, Grid>> scored;
    const std::vector<Period> rows = likely_periods(down);
    for (const Period column : likely_periods(across)) {
        for (const Period row : rows) {
            const double thinness = std::abs(std::log2(static_cast<double>(column.cell) / row.cell));
            const double shape = column.cell == row.cell ? 0.15 : -0.2 * std::max(thinness - 0.5, 0.0);
            scored.emplace_back(column.score + row.score + shape, Grid{column.cell, row.cell});
        }
    }
    std::stable_sort(scored.begin(), scored.end(), [](const auto& a, const auto& b) { return a.first > b.first; });
    std::vector<Grid> grids(scored.size());
    std::transform(scored.begin(), scored.end(), grids.begin(), [](const auto& entry) { return entry.second; });
    return grids;
}

} // namespace

std::vector<Grid> guess_grids(const Image& image) {
    const Color background = background_of(image);
    Projection across{&image, background, false, std::vector<int>(image.size.width)};
    Projection down{&image, background, true, std::vector<int>(image.size.height)};
    for (int y = 0; y < image.size.height; ++y) {
        for (int x = 0; x < image.size.width; ++x) {
            const int ink = across.at(x, y) != transparent ? 1 : 0;
            across.ink[x] += ink;
            down.ink[y] += ink;
        }
    }
    constexpr std::size_t most = 6;
    std::vector<Grid> grids;
    const auto offer = [&](const Grid& grid) {
        const bool fits = grid.margin + grid.cell_width <= image.size.width &&
                          grid.margin_y.value_or(grid.margin) + grid.cell_height <= image.size.height;
        if (fits && grids.size() < most && std::find(grids.begin(), grids.end(), grid) == grids.end()) {
            grids.push_back(grid);
        }
    };
    const std::optional<AxisCut> columns = tiles_between_gutters(across);
    const std::optional<AxisCut> rows = tiles_between_gutters(down);
    if (const auto lined = cells_between_lines(across, down)) {
        offer(grid_of(lined->first, lined->second));
    }
    if (const std::optional<Grid> spaced = evenly_spaced(across, columns, down, rows)) {
        offer(*spaced);
    }
    const std::vector<Grid> touching = touching_cells(across, down);
    const Size likeliest{touching[0].cell_width, touching[0].cell_height};
    if (const std::optional<AxisCut> tile = spaced_opaque_tiles(across, down, likeliest)) {
        offer(grid_of(*tile, *tile));
    }
    const std::optional<AxisCut> round_columns = cells_round_figures(across, likeliest.width);
    const std::optional<AxisCut> round_rows = cells_round_figures(down, likeliest.height);
    // Two blocks of ink may be anything, but three of a size are figures.
    if ((round_columns && 3 * round_columns->cell <= across.length()) ||
        (round_rows && 3 * round_rows->cell <= down.length())) {
        offer(
            grid_of(round_columns.value_or(AxisCut{likeliest.width}), round_rows.value_or(AxisCut{likeliest.height})));
    }
    // Gaps that differ across and down may only be the room round equal figures, unless no cell divides the image.
    const bool divides = image.size.width % touching[0].cell_width == 0 &&
                         image.size.height % touching[0].cell_height == 0 &&
                         touching[0].cell_width < image.size.width && touching[0].cell_height < image.size.height;
    if (divides) {
        offer(touching[0]);
    }
    if (columns && rows) {
        offer(grid_of(*columns, *rows));
    }
    // Seamless tiles show only in the image's size, so they are a runner-up.
    if (const auto tile = likeliest == image.size ? spaced_opaque_tiles(across, down, {}) : std::nullopt) {
        offer(touching[0]);
        offer(grid_of(*tile, *tile));
    }
    std::for_each(touching.begin(), touching.end(), offer);
    return grids;
}

} // namespace flipbook::detail
