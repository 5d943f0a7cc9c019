#include "compose/text/truetype/distance_field.hpp"

#include <cmath>

namespace flipbook::detail {
namespace {

float cross_product(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

float squared_length(Vec2 step) {
    return step.x * step.x + step.y * step.y;
}

/// The texels that come within `reach` of it.
Rect texels_near(const GlyphEdge& edge, float reach) {
    const auto left = static_cast<int>(std::floor(std::min(edge.from.x, edge.to.x) - reach));
    const auto top = static_cast<int>(std::floor(std::min(edge.from.y, edge.to.y) - reach));
    return {left, top, static_cast<int>(std::floor(std::max(edge.from.x, edge.to.x) + reach)) + 1 - left,
            static_cast<int>(std::floor(std::max(edge.from.y, edge.to.y) + reach)) + 1 - top};
}

/// Says what is inside a glyph, by the rule of winding that fonts use.
class GlyphInterior {
public:
    GlyphInterior(std::span<const GlyphEdge> edges, Rect box)
        : top_(box.y), rows_(static_cast<std::size_t>(box.height)) {
        for (const GlyphEdge& edge : edges) {
            const Rect near = texels_near(edge, 0);
            for (int y = near.y; y < near.y + near.height; ++y) {
                rows_[static_cast<std::size_t>(y - top_)].push_back(edge);
            }
        }
    }

    [[nodiscard]] std::span<const GlyphEdge> edges_in_row(int y) const {
        return rows_[static_cast<std::size_t>(y - top_)];
    }
    /// Calls `visit(x, winding)` for each edge that crosses that height.
    template <class Visit> void for_each_crossing(float y, Visit visit) const {
        for (const auto& [from, to] : edges_in_row(static_cast<int>(std::floor(y)))) {
            if ((from.y <= y) != (to.y <= y)) {
                visit(from.x + (y - from.y) / (to.y - from.y) * (to.x - from.x), to.y > from.y ? 1 : -1);
            }
        }
    }
    [[nodiscard]] bool contains(Vec2 point) const {
        int winding = 0;
        for_each_crossing(point.y, [&](float x, int turn) { winding += x < point.x ? turn : 0; });
        return winding != 0;
    }

private:
    int top_;
    std::vector<std::vector<GlyphEdge>> rows_;
};

constexpr float hair = 1.0F / 256;

/// The shares of an edge's length at which it starts, others cross it, and it ends.
void find_cuts(const GlyphEdge& edge, const GlyphInterior& interior, std::vector<float>& cuts) {
    constexpr std::size_t most_cuts = 16;
    const Vec2 along = edge.to - edge.from;
    const Rect near = texels_near(edge, 0);
    cuts = {0, 1};
    for (int y = near.y; y < near.y + near.height; ++y) {
        for (const GlyphEdge& other : interior.edges_in_row(y)) {
            const float before = cross_product(along, other.from - edge.from);
            const float after = cross_product(along, other.to - edge.from);
            if (before * after <= 0 && before != after) {
                const float at = cross_product(other.from - edge.from, other.to - other.from) / (after - before);
                if (at > hair && at < 1 - hair && cuts.size() < most_cuts && std::ranges::count(cuts, at) == 0) {
                    cuts.push_back(at);
                }
            }
        }
    }
    std::ranges::sort(cuts);
}

/// Variable fonts draw a letter as strokes that overlap. The edges that lie inside it would show as cracks.
std::vector<GlyphEdge> outer_edges(std::span<const GlyphEdge> edges, const GlyphInterior& interior) {
    std::vector<GlyphEdge> outer;
    std::vector<float> cuts;
    for (const auto& [from, to] : edges) {
        const Vec2 along = to - from;
        find_cuts({from, to}, interior, cuts);
        const Vec2 aside = Vec2{-along.y, along.x} * (hair / std::sqrt(squared_length(along)));
        for (std::size_t i = 1; i < cuts.size(); ++i) {
            const GlyphEdge piece{from + along * cuts[i - 1], from + along * cuts[i]};
            const Vec2 middle = (piece.from + piece.to) / 2;
            if (squared_length(piece.to - piece.from) > 0 &&
                interior.contains(middle + aside) != interior.contains(middle - aside)) {
                outer.push_back(piece);
            }
        }
    }
    return outer;
}

std::vector<float> squared_distances(std::span<const GlyphEdge> edges, Rect box, float reach) {
    std::vector<float> nearest(static_cast<std::size_t>(area(size_of(box))), reach * reach);
    for (const GlyphEdge& edge : edges) {
        const Vec2 along = edge.to - edge.from;
        const Vec2 unit = along / squared_length(along);
        const Rect near = intersection(texels_near(edge, reach), box);
        for (int y = near.y; y < near.y + near.height; ++y) {
            float* const row = &nearest[static_cast<std::size_t>((y - box.y) * box.width + near.x - box.x)];
            for (int x = 0; x < near.width; ++x) {
                const Vec2 point = Vec2{near.x + x, y} + (Vec2{0.5, 0.5} - edge.from);
                const float share = std::min(std::max(point.x * unit.x + point.y * unit.y, 0.0F), 1.0F);
                row[x] = std::min(row[x], squared_length(point - along * share));
            }
        }
    }
    return nearest;
}

/// Once it is multiplied by the alpha, as the atlas has it, an edge is at exactly half of that.
std::uint8_t stored_distance(float inside) {
    constexpr float half = field_alpha / 2.0F;
    const int level = (static_cast<int>(2 * (half + half * std::clamp(inside / field_range, -1.0F, 1.0F))) + 1) / 2;
    return static_cast<std::uint8_t>(level > field_alpha / 2 ? level + 1 : level);
}

} // namespace

GlyphImage distance_field(std::span<const GlyphEdge> edges, float outline_width) {
    const float reach = outline_width + field_range;
    Rect box{};
    for (const GlyphEdge& edge : edges) {
        box = bounding(box, texels_near(edge, reach));
    }
    if (is_empty(box)) {
        return {};
    }
    const GlyphInterior interior(edges, box);
    const std::vector<float> nearest = squared_distances(outer_edges(edges, interior), box, reach);
    Image image(size_of(box));
    std::vector<int> turns(static_cast<std::size_t>(box.width));
    for (int y = 0; y < box.height; ++y) {
        std::ranges::fill(turns, 0);
        interior.for_each_crossing(static_cast<float>(box.y + y) + 0.5F, [&](float x, int turn) {
            turns[static_cast<std::size_t>(static_cast<int>(std::floor(x + 0.5F)) - box.x)] += turn;
        });
        int winding = 0;
        for (int x = 0; x < box.width; ++x) {
            winding += turns[static_cast<std::size_t>(x)];
            const float distance = std::sqrt(nearest[static_cast<std::size_t>(std::int64_t{y} * box.width + x)]);
            const float inside = winding != 0 ? distance : -distance;
            const std::uint8_t letter = stored_distance(inside);
            image.at(x, y) = {letter, stored_distance(inside + outline_width), letter, field_alpha};
        }
    }
    return {picture_of(std::move(image)), box.x, box.y, Field::red};
}

} // namespace flipbook::detail
