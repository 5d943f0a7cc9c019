#include "formats/image/grid_guess.hpp"

#include "base/pixels.hpp"

#include <map>
#include <numeric>

namespace flipbook::detail {
namespace {

constexpr int shortest_cell = 4;

/// The image seen along one axis, so that one piece of code serves both.
struct Projection {
    const Image* image;
    Color background;
    bool vertical;
    /// The ink in each line across the axis.
    std::vector<int> ink{};

    [[nodiscard]] int length() const { return vertical ? image->size.height : image->size.width; }
    [[nodiscard]] int breadth() const { return vertical ? image->size.width : image->size.height; }
    [[nodiscard]] Color at(int along, int across) const {
        const Color pixel = vertical ? image->at(across, along) : image->at(along, across);
        return pixel.a == 0 || pixel == background ? transparent : pixel;
    }
};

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

struct Cut {
    int cell = 0;
    int margin = 0;
    int spacing = 0;
};

int commonest(const std::vector<int>& values) {
    std::map<int, int> counts;
    for (const int value : values) {
        ++counts[value];
    }
    return std::max_element(counts.begin(), counts.end(),
                            [](const auto& a, const auto& b) { return a.second < b.second; })
        ->first;
}

/// Tiles: blocks of one length, full up to their edges, with equal gaps between them.
std::optional<Cut> tiles_between_gutters(const Projection& axis) {
    std::vector<std::pair<int, int>> blocks;
    for (int i = 0; i < axis.length(); ++i) {
        if (axis.ink[i] > 0 && (i == 0 || axis.ink[i - 1] == 0)) {
            blocks.emplace_back(i, 0);
        }
        if (axis.ink[i] > 0) {
            ++blocks.back().second;
        }
    }
    if (blocks.size() < 2) {
        return std::nullopt;
    }
    std::vector<int> steps;
    for (std::size_t i = 1; i < blocks.size(); ++i) {
        steps.push_back(blocks[i].first - blocks[i - 1].first);
    }
    const int period = commonest(steps);
    std::vector<int> starts;
    std::vector<int> ends;
    for (const auto& [start, length] : blocks) {
        starts.push_back(start % period);
        ends.push_back(start % period + length);
    }
    const int margin = commonest(starts);
    const int cell = commonest(ends) - margin;
    const Cut cut{cell, margin, period - cell};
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

/// The share of ink that meets the same colour `shift` further along, on a sample of the lines.
double likeness(const Projection& axis, int shift) {
    const int stride = std::max(1, static_cast<int>(area(axis.image->size) / 200'000));
    std::int64_t same = 0;
    std::int64_t inked = 1;
    for (int across = std::min(stride, axis.breadth()) / 2; across < axis.breadth(); across += stride) {
        for (int along = 0; along + shift < axis.length(); ++along) {
            const Color a = axis.at(along, across);
            const Color b = axis.at(along + shift, across);
            inked += a != transparent || b != transparent ? 2 : 0;
            same += a == transparent || b == transparent ? 0 : a == b ? 2 : 1;
        }
    }
    return static_cast<double>(same) / static_cast<double>(inked);
}

/// Figures: equal cells, most with ink in them, whose borders cut through none.
std::optional<int> figures_between_gutters(const Projection& axis) {
    for (int cell = shortest_cell; cell * 2 <= axis.length(); ++cell) {
        if (axis.length() % cell != 0) {
            continue;
        }
        int filled = 0;
        int last_filled = 0;
        bool clean = true;
        for (int start = 0; clean && start < axis.length(); start += cell) {
            clean = start == 0 || axis.ink[start - 1] == 0 || axis.ink[start] == 0;
            if (std::any_of(axis.ink.begin() + start, axis.ink.begin() + start + cell,
                            [](int ink) { return ink > 0; })) {
                ++filled;
                last_filled = start / cell + 1;
            }
        }
        if (clean && filled >= 2 && filled * 5 >= last_filled * 4) {
            return cell;
        }
    }
    return std::nullopt;
}

/// The shortest divisor of the length at which the picture is markedly more like itself than just off it.
std::optional<int> repeating_length(const Projection& axis, int longest) {
    std::vector<std::pair<int, double>> peaks;
    double best = 0;
    for (int cell = shortest_cell; cell * 2 <= longest; ++cell) {
        if (longest % cell == 0) {
            const int off = std::max(1, cell / 4);
            peaks.emplace_back(cell,
                               likeness(axis, cell) - std::max(likeness(axis, cell - off), likeness(axis, cell + off)));
            best = std::max(best, peaks.back().second);
        }
    }
    constexpr double marked = 0.05;
    for (const auto& [cell, peak] : peaks) {
        if (peak >= std::max(marked, best * 0.6)) {
            return cell;
        }
    }
    return std::nullopt;
}

int plain_cell(const Projection& axis) {
    // Figures that touch can leave gutters at only some of their borders.
    const int between_gutters = figures_between_gutters(axis).value_or(axis.length());
    return repeating_length(axis, between_gutters).value_or(between_gutters);
}

} // namespace

Grid guess_grid(const Image& image) {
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
    const std::optional<Cut> columns = tiles_between_gutters(across);
    const std::optional<Cut> rows = tiles_between_gutters(down);
    if (columns && rows && columns->margin == rows->margin &&
        std::abs(columns->spacing - rows->spacing) * 4 <= columns->spacing) {
        const int spacing = std::max(columns->spacing, rows->spacing);
        return {.cell_width = std::max(columns->cell + columns->spacing - spacing, 1),
                .cell_height = std::max(rows->cell + rows->spacing - spacing, 1),
                .margin = columns->margin,
                .spacing = spacing};
    }
    // One row or one column of tiles: the other axis is a single block inside the same margin.
    if (columns.has_value() != rows.has_value()) {
        const Cut cut = columns ? *columns : *rows;
        const Projection& other = columns ? down : across;
        const int breadth = static_cast<int>(other.length() - std::count(other.ink.begin(), other.ink.end(), 0));
        if (cut.margin + breadth <= other.length() &&
            std::all_of(other.ink.begin() + cut.margin, other.ink.begin() + cut.margin + breadth,
                        [](int ink) { return ink > 0; })) {
            return {.cell_width = columns ? cut.cell : breadth,
                    .cell_height = columns ? breadth : cut.cell,
                    .margin = cut.margin,
                    .spacing = cut.spacing};
        }
    }
    return {plain_cell(across), plain_cell(down)};
}

} // namespace flipbook::detail
