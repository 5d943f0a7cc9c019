#include "apps/editor/cutting/rects.hpp"

#include <numeric>

namespace flipbook::app {

std::vector<std::vector<int>> in_rows(const std::vector<Rect>& rects) {
    std::vector<int> order(rects.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(),
                     [&](int a, int b) { return rects[a].y + bottom_of(rects[a]) < rects[b].y + bottom_of(rects[b]); });
    std::vector<std::vector<int>> rows;
    double tops = 0;
    double bottoms = 0;
    for (const int index : order) {
        // Against the row's mean, so that one tall frame does not pull the next row in.
        const Rect rect = rects[index];
        const double count = rows.empty() ? 1 : static_cast<double>(rows.back().size());
        const double shared =
            std::min<double>(bottom_of(rect), bottoms / count) - std::max<double>(rect.y, tops / count);
        if (rows.empty() || shared * 3 < std::min<double>(rect.height, (bottoms - tops) / count)) {
            rows.emplace_back();
            tops = bottoms = 0;
        }
        rows.back().push_back(index);
        tops += rect.y;
        bottoms += bottom_of(rect);
    }
    for (std::vector<int>& row : rows) {
        std::stable_sort(row.begin(), row.end(), [&](int a, int b) { return rects[a].x < rects[b].x; });
    }
    return rows;
}

std::vector<Rect> cells_of(const Grid& grid, Size image) {
    const Size pitch{grid.cell_width + grid.spacing, grid.cell_height + grid.spacing_y.value_or(grid.spacing)};
    std::vector<Rect> cells;
    for (int row = 0, y = grid.margin_y.value_or(grid.margin);
         grid.rows > 0 ? row < grid.rows : y + grid.cell_height <= image.height; ++row, y += pitch.height) {
        for (int column = 0, x = grid.margin;
             grid.columns > 0 ? column < grid.columns : x + grid.cell_width <= image.width;
             ++column, x += pitch.width) {
            cells.push_back({x, y, grid.cell_width, grid.cell_height});
        }
    }
    return cells;
}

std::vector<std::vector<int>> overlapping(const std::vector<Rect>& before, const std::vector<Rect>& after) {
    std::vector<int> by_top(after.size());
    std::iota(by_top.begin(), by_top.end(), 0);
    std::stable_sort(by_top.begin(), by_top.end(), [&](int a, int b) { return after[a].y < after[b].y; });
    const int tallest =
        std::accumulate(after.begin(), after.end(), 0, [](int most, Rect rect) { return std::max(most, rect.height); });
    std::vector<std::vector<int>> found;
    for (const Rect& old : before) {
        std::vector<int>& successors = found.emplace_back();
        const auto is_above = [&](int index) { return after[index].y + tallest <= old.y; };
        for (auto next = std::partition_point(by_top.begin(), by_top.end(), is_above);
             next != by_top.end() && after[*next].y < bottom_of(old); ++next) {
            const Rect rect = after[*next];
            if (area(size_of(intersection(old, rect))) * 2 > std::min(area(size_of(old)), area(size_of(rect)))) {
                successors.push_back(*next);
            }
        }
        std::sort(successors.begin(), successors.end());
    }
    return found;
}

} // namespace flipbook::app
