#pragma once

#include "base/pixels.hpp"

#include <optional>

namespace flipbook::detail {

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

/// The start and length of each stretch of lines that pass the test.
template <class Test> std::vector<std::pair<int, int>> stretches(int length, Test passes) {
    std::vector<std::pair<int, int>> found;
    for (int i = 0; i < length; ++i) {
        if (passes(i) && (i == 0 || !passes(i - 1))) {
            found.emplace_back(i, 0);
        }
        if (passes(i)) {
            ++found.back().second;
        }
    }
    return found;
}

/// A grid along one axis.
struct AxisCut {
    int cell = 0;
    int margin = 0;
    int spacing = 0;
};

/// Tiles: blocks of one length, full up to their edges, with equal gaps between them.
std::optional<AxisCut> tiles_between_gutters(const Projection& axis);
/// Cells between thin lines of one colour: across, and then down.
std::optional<std::pair<AxisCut, AxisCut>> cells_between_lines(const Projection& across, const Projection& down);

/// Figures of about one size that sit unevenly in their cells: the cut whose borders all lie in the gaps.
/// Nothing if cells of the length `to_beat` do as well: they cut no figure, and hold one each.
std::optional<AxisCut> cells_round_figures(const Projection& axis, int to_beat);
/// Opaque tiles of a usual size that just fill the image, with thin gaps of any colours, and seams at those.
/// The seams must be plainer than those of touching cells of the size `to_beat`, if that is given.
std::optional<AxisCut> spaced_opaque_tiles(const Projection& across, const Projection& down,
                                           std::optional<Size> to_beat);

struct Period {
    int cell = 0;
    /// About 1 for plain evidence, and 0 for none.
    double score = 0;
};

/// Lengths of cells with nothing between them, the likeliest first. The whole length is always among them.
std::vector<Period> likely_periods(const Projection& axis);

} // namespace flipbook::detail
