// Grids that are found by fitting them to the whole image.

#include "formats/image/projection.hpp"

#include <cmath>

namespace flipbook::detail {
namespace {

double mean_change(const Projection& axis, int line, int other) {
    const int stride = std::max(axis.breadth() / 512, 1);
    double sum = 0;
    for (int across = 0; across < axis.breadth(); across += stride) {
        const Color a = axis.vertical ? axis.image->at(across, line) : axis.image->at(line, across);
        const Color b = axis.vertical ? axis.image->at(across, other) : axis.image->at(other, across);
        sum += std::abs(a.r - b.r) + std::abs(a.g - b.g) + std::abs(a.b - b.b);
    }
    return sum * stride / axis.breadth();
}

/// How many times as much the colour changes from one cell to the next as over the same distance inside a cell.
double seam_strength(const Projection& axis, AxisCut cut) {
    constexpr double noise = 4;
    double at_seams = 0;
    double inside = 0;
    for (int next = cut.margin + cut.cell + cut.spacing; next + cut.cell <= axis.length();
         next += cut.cell + cut.spacing) {
        const int step = cut.spacing + 1;
        at_seams += std::max(mean_change(axis, next - step, next), mean_change(axis, next - 1, next));
        inside += noise + mean_change(axis, next + cut.cell / 2 - step, next + cut.cell / 2);
    }
    return inside > 0 ? at_seams / inside : 0;
}

double strength_to_beat(const Projection& across, const Projection& down, Size cell) {
    constexpr double least = 1.5;
    // Touching cells as long as the pitch have the same seams.
    const bool may_be_the_pitch = cell.width == cell.height && cell.width % 8 > 0 && cell.width % 8 <= 2;
    return may_be_the_pitch
               ? least
               : std::max(least, std::min(seam_strength(across, {cell.width}), seam_strength(down, {cell.height})));
}

bool just_fills(int length, AxisCut cut) {
    const int pitch = cut.cell + cut.spacing;
    // Some tools leave a gap after the last tile, and some no margin there.
    const int rest = (length - cut.margin + cut.spacing) % pitch;
    return length >= 2 * pitch - cut.spacing && (rest == 0 || rest == cut.margin || rest == cut.spacing);
}

bool cuts_ink(const Projection& axis, int cell) {
    for (int border = cell; border < axis.length(); border += cell) {
        if (axis.ink[border - 1] > 0 && axis.ink[border] > 0) {
            return true;
        }
    }
    return false;
}

} // namespace

std::optional<AxisCut> cells_round_figures(const Projection& axis, int to_beat) {
    const auto blocks = stretches(axis.length(), [&](int i) { return axis.ink[i] > 0; });
    const auto count = static_cast<int>(blocks.size());
    const auto [narrowest, widest] = std::ranges::minmax_element(blocks, {}, &std::pair<int, int>::second);
    if (count < 2 || narrowest->second < shortest_cell || 2 * narrowest->second < widest->second) {
        return std::nullopt;
    }
    // The largest cell leaves least of the image over.
    for (int cell = axis.length() / count; cell >= widest->second; --cell) {
        int least_margin = 0;
        int most_margin = axis.length() - count * cell;
        for (int i = 0; i < count; ++i) {
            least_margin = std::max(least_margin, blocks[i].first + blocks[i].second - (i + 1) * cell);
            most_margin = std::min(most_margin, blocks[i].first - i * cell);
        }
        if (least_margin <= most_margin) {
            const bool is_better = cuts_ink(axis, to_beat) || 2 * to_beat > 3 * cell;
            return is_better ? std::optional(AxisCut{cell, least_margin}) : std::nullopt;
        }
    }
    return std::nullopt;
}

std::optional<AxisCut> spaced_opaque_tiles(const Projection& across, const Projection& down,
                                           std::optional<Size> to_beat) {
    const std::vector<Color>& pixels = across.image->pixels;
    if (4 * std::ranges::count_if(pixels, [](Color pixel) { return pixel.a == 255; }) < 3 * std::ssize(pixels)) {
        return std::nullopt;
    }
    double best = to_beat ? strength_to_beat(across, down, *to_beat) : 0;
    std::optional<AxisCut> found;
    for (const int cell : {8, 16, 24, 32, 48, 64, 128}) {
        for (const auto& [margin, spacing] : {std::pair{0, 1}, {1, 1}, {1, 2}, {0, 2}, {2, 2}}) {
            const AxisCut cut{cell, margin, spacing};
            const double strength = just_fills(across.length(), cut) && just_fills(down.length(), cut)
                                        ? std::min(seam_strength(across, cut), seam_strength(down, cut))
                                        : 0;
            // Of two that fit, the one with an equal margin on both sides is the likelier.
            const bool is_centred = (across.length() - 2 * margin + spacing) % (cell + spacing) == 0;
            if (strength * (is_centred ? 1 : 0.7) > best) {
                best = strength * (is_centred ? 1 : 0.7);
                found = cut;
            }
        }
    }
    return found;
}

} // namespace flipbook::detail
