#include "formats/image/projection.hpp"

#include <map>
#include <numeric>

namespace flipbook::detail {
namespace {

int commonest(const std::vector<int>& values) {
    std::map<int, int> counts;
    for (const int value : values) {
        ++counts[value];
    }
    return std::max_element(counts.begin(), counts.end(),
                            [](const auto& a, const auto& b) { return a.second < b.second; })
        ->first;
}

int commonest_step(const std::vector<std::pair<int, int>>& blocks) {
    std::vector<int> steps;
    for (std::size_t i = 1; i < blocks.size(); ++i) {
        steps.push_back(blocks[i].first - blocks[i - 1].first);
    }
    return commonest(steps);
}

/// For each line, the colour that runs unbroken along a good part of it, or else transparent.
std::vector<Color> line_colors(const Projection& axis) {
    std::vector<Color> colors(axis.length(), transparent);
    for (int along = 0; along < axis.length(); ++along) {
        const int longest = std::max(axis.breadth() * 2 / 5, 2 * shortest_cell);
        for (int across = 1, run = 1; across < axis.breadth() && axis.ink[along] > longest; ++across) {
            const Color pixel = axis.at(along, across);
            run = pixel == axis.at(along, across - 1) ? run + 1 : 1;
            if (run > longest && pixel != transparent) {
                colors[along] = pixel;
                break;
            }
        }
    }
    return colors;
}

std::optional<AxisCut> cut_by_lines(const std::vector<Color>& colors, Color line) {
    const auto lines = stretches(static_cast<int>(colors.size()), [&](int i) { return colors[i] == line; });
    if (lines.size() < 2) {
        return std::nullopt;
    }
    const int period = commonest_step(lines);
    const int thickness = lines[lines.size() / 2].second;
    const int margin = (lines[0].first + lines[0].second) % period;
    const auto in_step = std::count_if(lines.begin(), lines.end(),
                                       [&](const auto& at) { return (at.first + at.second) % period == margin; });
    // Tiles that each have an outline of their own meet in lines of twice its width.
    const bool outlined = margin * 2 == thickness && std::ssize(colors) % period == 0;
    const bool plausible = thickness * 8 <= period && margin <= 2 * thickness && in_step * 3 >= std::ssize(lines) * 2;
    return plausible && !outlined ? std::optional(AxisCut{period - thickness, margin, thickness}) : std::nullopt;
}

} // namespace

std::optional<std::pair<AxisCut, AxisCut>> cells_between_lines(const Projection& across, const Projection& down) {
    const std::vector<Color> columns = line_colors(across);
    const std::vector<Color> rows = line_colors(down);
    // The first line is at the left edge, or one cell in, so its colour is among the first few.
    constexpr int most_colors = 4;
    std::vector<Color> tried{transparent};
    for (const Color color : columns) {
        if (std::ssize(tried) > most_colors || std::find(tried.begin(), tried.end(), color) != tried.end()) {
            continue;
        }
        tried.push_back(color);
        const std::optional<AxisCut> x = cut_by_lines(columns, color);
        const std::optional<AxisCut> y = cut_by_lines(rows, color);
        if (x && y && x->spacing == y->spacing && x->margin == y->margin) {
            return std::pair{*x, *y};
        }
    }
    return std::nullopt;
}

std::optional<AxisCut> tiles_between_gutters(const Projection& axis) {
    const auto blocks = stretches(axis.length(), [&](int i) { return axis.ink[i] > 0; });
    if (blocks.size() < 2) {
        return std::nullopt;
    }
    const int period = commonest_step(blocks);
    std::vector<int> starts;
    std::vector<int> ends;
    for (const auto& [start, length] : blocks) {
        starts.push_back(start % period);
        ends.push_back(start % period + length);
    }
    const int margin = commonest(starts);
    const int cell = commonest(ends) - margin;
    const AxisCut cut{cell, margin, period - cell};
    // In a wide gutter, a soft edge or a tuft of grass may stick out.
    const int overhang = cut.spacing / 4;
    std::int64_t edges = 0;
    std::size_t regular = 0;
    for (const auto& [start, length] : blocks) {
        const int offset = (start - cut.margin + overhang) % period - overhang;
        if (offset + length > cut.cell + overhang) {
            return std::nullopt;
        }
        regular += length + overhang >= cut.cell ? 1 : 0;
        const int first = start - offset;
        if (first >= 0 && cut.cell > 0 && first + cut.cell <= axis.length()) {
            edges += std::min(axis.ink[first], axis.ink[first + cut.cell - 1]);
        }
    }
    const std::int64_t ink = std::accumulate(axis.ink.begin(), axis.ink.end(), std::int64_t{0});
    const bool full = edges * cut.cell * 2 >= ink;
    const bool plausible =
        cut.cell >= shortest_cell && cut.spacing > 0 && cut.spacing * 3 <= cut.cell && regular * 4 >= blocks.size() * 3;
    // Cells with no spacing divide the length; if these do not, the gaps must be spacing.
    return plausible && (full || axis.length() % period != 0) ? std::optional(cut) : std::nullopt;
}

} // namespace flipbook::detail
