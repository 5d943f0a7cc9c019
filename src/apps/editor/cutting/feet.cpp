#include "apps/editor/cutting/ink.hpp"

#include "apps/editor/cutting/rects.hpp"

#include <numeric>

namespace flipbook::app {
namespace {

struct Silhouette {
    /// The sum of the alpha in each column.
    std::vector<std::int64_t> columns;
    int bottom = 0;

    [[nodiscard]] int median_column() const {
        std::int64_t left = std::accumulate(columns.begin(), columns.end(), std::int64_t{0});
        const auto found =
            std::find_if(columns.begin(), columns.end(), [&](std::int64_t ink) { return (left -= 2 * ink) <= 0; });
        return static_cast<int>(found - columns.begin());
    }
};

Silhouette silhouette_of(const Image& image) {
    Silhouette shape{std::vector<std::int64_t>(image.size.width)};
    int solid_bottom = 0;
    for (int y = 0; y < image.size.height; ++y) {
        for (int x = 0; x < image.size.width; ++x) {
            const int alpha = image.at(x, y).a;
            shape.columns[x] += alpha;
            shape.bottom = alpha > 0 ? y + 1 : shape.bottom;
            solid_bottom = alpha >= 128 ? y + 1 : solid_bottom;
        }
    }
    // A soft shadow or a glow is not a foot.
    shape.bottom = solid_bottom > 0 ? solid_bottom : shape.bottom;
    return shape;
}

/// How far to the right of `model` the body of `shape` is. A thin sword or a swinging arm counts for little.
int offset_from(const Silhouette& model, const Silhouette& shape) {
    const int start = shape.median_column() - model.median_column();
    const int reach = std::min(static_cast<int>(shape.columns.size()) / 2, 256);
    std::int64_t most = -1;
    int best = start;
    // Outwards from the medians, so that the nearest of equal matches wins.
    for (int step = 0; step <= 2 * reach; ++step) {
        const int offset = start + (step % 2 == 0 ? step / 2 : -(step + 1) / 2);
        std::int64_t shared = 0;
        for (int x = std::max(-offset, 0); x < std::ssize(model.columns) && x + offset < std::ssize(shape.columns);
             ++x) {
            shared += std::min(model.columns[x], shape.columns[x + offset]);
        }
        best = shared > most ? offset : best;
        most = std::max(most, shared);
    }
    return best;
}

} // namespace

std::vector<Vec2> pivots_at_feet(const Sheet& sheet, const std::vector<int>& frames) {
    std::vector<Vec2> pivots;
    std::optional<Silhouette> model;
    for (const int index : frames) {
        if (is_empty(sheet.frames()[index].trim)) {
            pivots.push_back(sheet.frames()[index].pivot);
            continue;
        }
        const Silhouette shape = silhouette_of(sheet.image(index));
        if (!model) {
            model = shape;
        }
        pivots.emplace_back(model->median_column() + offset_from(*model, shape), shape.bottom);
    }
    return pivots;
}

} // namespace flipbook::app
