#include "formats/image/projection.hpp"

#include <cmath>
#include <map>
#include <numeric>

namespace flipbook::detail {
namespace {

// The weights were set on public sheets: see docs/editor.md.
constexpr double likeness_weight = 2;
constexpr double evidence_for_one_cell = 0.45;
/// Twice the true length has the same borders, so a length loses by the evidence for its parts.
constexpr double cost_of_finer_cells = 0.5;
constexpr double cost_of_leftover = 0.25;
constexpr double smallest_usual_cell = 20;

/// Large images are judged on a sample of their lines.
template <class Visit> void for_sampled_lines(const Projection& axis, Visit visit) {
    const int stride = std::max(1, static_cast<int>(area(axis.image->size) / 100'000));
    for (int across = std::min(stride, axis.breadth()) / 2; across < axis.breadth(); across += stride) {
        visit(across);
    }
}

int difference(Color a, Color b) {
    const Color p = premultiplied(a);
    const Color q = premultiplied(b);
    return std::abs(p.r - q.r) + std::abs(p.g - q.g) + std::abs(p.b - q.b) + std::abs(p.a - q.a);
}

class Evidence {
public:
    explicit Evidence(const Projection& axis) : axis_(axis), weight_(axis.length()), change_(axis.length()) {
        for (int across = 0; across < axis.breadth(); ++across) {
            for (int along = 0; along < axis.length(); ++along) {
                weight_[along] += axis.at(along, across).a;
            }
        }
        for_sampled_lines(axis, [&](int across) {
            for (int along = 0; along < axis.length(); ++along) {
                samples_.push_back(axis.at(along, across));
                change_[along] += along > 0 ? difference(samples_.back(), samples_[samples_.size() - 2]) : 0;
            }
        });
        const auto last = std::find_if(weight_.rbegin(), weight_.rend(), [](double weight) { return weight > 0; });
        end_ = static_cast<int>(weight_.rend() - last);
    }

    /// Where the ink stops.
    [[nodiscard]] int end() const { return end_; }

    [[nodiscard]] double for_cells_of(int cell) const {
        const int off = std::max(1, cell / 4);
        const double peak = likeness(cell) - std::max(likeness(cell - off), likeness(cell + off));
        return std::max(valleys(cell), seams(cell)) + likeness_weight * std::clamp(peak, -0.1, 0.3);
    }

    /// How well the ink's profile matches itself `shift` further along, from 0 to 1.
    [[nodiscard]] double profile_match(int shift) const {
        double shared = 0;
        double all = 1;
        for (int along = 0; along + shift < end_; ++along) {
            shared += std::min(weight_[along], weight_[along + shift]);
            all += std::max(weight_[along], weight_[along + shift]);
        }
        return shared / all;
    }

    /// How much thinner the ink is at the borders than in the cells on both sides.
    [[nodiscard]] double valleys(int cell) const {
        const auto thickest = [&](int start) {
            return *std::max_element(weight_.begin() + start, weight_.begin() + std::min(start + cell, end_));
        };
        double worst = 1;
        const double mean = mean_over_borders(cell, [&](int border) {
            const double beside = std::min(thickest(border - cell), thickest(border));
            const double crossing = std::min(weight_[border - 1], weight_[border]);
            const double depth = beside > 0 ? 1 - std::sqrt(std::min(crossing / beside, 1.0)) : 0;
            worst = beside > 0 ? std::min(worst, depth) : worst;
            return depth;
        });
        return mean * (0.6 + 0.4 * worst);
    }

private:
    template <class Measure> [[nodiscard]] double mean_over_borders(int cell, Measure measure) const {
        double sum = 0;
        int count = 0;
        for (int border = cell; border < end_; border += cell, ++count) {
            sum += measure(border);
        }
        // One border may be chance.
        return sum / (count + 0.2);
    }

    /// How much more the colour changes at the borders than a little off them.
    [[nodiscard]] double seams(int cell) const {
        return mean_over_borders(cell, [&](int border) {
            double nearby = 0;
            for (const int off : {-3, -2, 2, 3}) {
                nearby += change_[std::clamp(border + off, 1, axis_.length() - 1)] / 4;
            }
            return change_[border] > nearby ? 1 - nearby / change_[border] : 0;
        });
    }

    /// The share of ink that meets a like colour `shift` further along.
    [[nodiscard]] double likeness(int shift) const {
        double same = 0;
        double inked = 1;
        for (std::size_t line = 0; line < samples_.size(); line += axis_.length()) {
            for (int along = 0; along + shift < end_; ++along) {
                const Color a = samples_[line + along];
                const Color b = samples_[line + along + shift];
                inked += std::max(a.a, b.a);
                same += std::min(a.a, b.a) * (a == b ? 1 : std::max(1 - difference(a, b) / 150.0, 0.3) * 0.8);
            }
        }
        return same / inked;
    }

    const Projection& axis_;
    /// The sum of the alpha in each line.
    std::vector<double> weight_;
    /// How much each line differs from the one before it.
    std::vector<double> change_;
    std::vector<Color> samples_;
    int end_ = 0;
};

/// Sheets are padded to a power of two, or lose a last few pixels. Only the best few such lengths are worth a look.
std::vector<int> lengths_with_leftover(const Projection& axis, const Evidence& evidence) {
    constexpr int longest = 1024;
    constexpr std::size_t most = 4;
    std::vector<std::pair<double, int>> found;
    std::array<double, 3> match{0, evidence.profile_match(shortest_cell * 2 - 1),
                                evidence.profile_match(shortest_cell * 2)};
    for (int cell = shortest_cell * 2; cell <= std::min(axis.length() / 2, longest); ++cell) {
        match = {match[1], match[2], evidence.profile_match(cell + 1)};
        const int leftover = axis.length() % cell;
        const bool is_blank = axis.length() - leftover >= evidence.end();
        if (leftover > 0 && cell < evidence.end() &&
            ((is_blank && match[1] >= std::max(match[0], match[2])) || (leftover <= 2 && cell % 8 == 0))) {
            found.emplace_back(-match[1] - evidence.valleys(cell), cell);
        }
    }
    std::sort(found.begin(), found.end());
    std::vector<int> lengths(std::min(found.size(), most));
    std::transform(found.begin(), found.begin() + std::ssize(lengths), lengths.begin(),
                   [](const auto& entry) { return entry.second; });
    return lengths;
}

} // namespace

std::vector<Period> likely_periods(const Projection& axis) {
    const Evidence evidence(axis);
    std::map<int, double> found{{axis.length(), evidence_for_one_cell}};
    for (int cell = shortest_cell; cell * 2 <= axis.length(); ++cell) {
        if (axis.length() % cell == 0 && cell < evidence.end()) {
            found[cell] = evidence.for_cells_of(cell) * std::min(1.0, std::sqrt(cell / smallest_usual_cell));
        }
    }
    for (const int cell : lengths_with_leftover(axis, evidence)) {
        found[cell] = evidence.for_cells_of(cell) - cost_of_leftover;
    }
    std::vector<Period> periods;
    for (const auto& [cell, own] : found) {
        double finer = 0;
        for (const auto& [part, parts_own] : found) {
            finer = part < cell && (cell % part == 0 || cell == axis.length()) ? std::max(finer, parts_own) : finer;
        }
        periods.push_back({cell, own - cost_of_finer_cells * finer});
    }
    std::stable_sort(periods.begin(), periods.end(), [](Period a, Period b) { return a.score > b.score; });
    return periods;
}

} // namespace flipbook::detail
