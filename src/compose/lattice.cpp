#include "compose/lattice.hpp"

#include <algorithm>

namespace flipbook::detail {

Vec2 with_few_bits(Vec2 origin, Vec2 across) {
    const double grain = std::ldexp(1.0, std::ilogb(std::max(std::hypot(across.x, across.y), 1e-20F)) - 8);
    return {std::round(origin.x / grain) * grain, std::round(origin.y / grain) * grain};
}

bool is_round_scale(double scale) {
    int exponent = 0;
    const double digits = std::ldexp(std::frexp(scale, &exponent), 5);
    return digits == std::round(digits);
}

void fit_edges(Sprite& sprite, Point corner, Point opposite, Point texel, Point pivot) {
    const auto fit = [](float& position, float& scale, double from, double to, double unit, double share) {
        // Two bits short of a float's, so that the middle of two edges is one too.
        const auto with_spare_bits = [&](double edge) {
            const double grain =
                std::ldexp(1.0, std::ilogb(std::max(std::abs(edge) * 0x1p-21, std::abs(unit) * 0x1p-9)));
            return std::round(edge / grain) * grain;
        };
        if (from != to && unit != 0 && std::isfinite(from + to + unit)) {
            const double low = with_spare_bits(from);
            const double high = with_spare_bits(to);
            position = static_cast<float>(low + (high - low) * share);
            scale = static_cast<float>(scale * (high - low) / (to - from));
        }
    };
    fit(sprite.position.x, sprite.scale.x, corner.x, opposite.x, texel.x, pivot.x);
    fit(sprite.position.y, sprite.scale.y, corner.y, opposite.y, texel.y, pivot.y);
}

Lattice::Lattice(const Sprite& like, Size cell)
    : cell_(cell), across_(Placer({.scale = like.scale, .rotation = like.rotation})({cell.width, 0})),
      down_(Placer({.scale = like.scale, .rotation = like.rotation})({0, cell.height})),
      origin_(with_few_bits(like.position, across_)),
      joints_({.position = origin_, .scale = like.scale, .rotation = like.rotation}),
      needs_fitting_(like.rotation == 0 && !(is_round_scale(like.scale.x) && is_round_scale(like.scale.y))) {}

void Lattice::fit(Sprite& piece, double left, double top, double right, double bottom, Point pivot) const {
    const auto at = [&](double x, double y) { return Point(origin_) + Point{across_.x * x, down_.y * y}; };
    fit_edges(piece, at(left, top), at(right, bottom),
              {double{across_.x} / cell_.width, double{down_.y} / cell_.height}, pivot);
}

std::array<CellRange, 2> Lattice::seen_by(const Camera& camera, const Affine& to_world) const {
    const Affine to_group = to_world.inverse();
    // For snapping.
    constexpr int spare = 1;
    const double area = double{across_.x} * down_.y - double{across_.y} * down_.x;
    std::array<CellRange, 2> seen{{{HUGE_VAL, -HUGE_VAL}, {HUGE_VAL, -HUGE_VAL}}};
    for (const int x : {-spare, camera.viewport.width + spare}) {
        for (const int y : {-spare, camera.viewport.height + spare}) {
            const Point point = to_group(camera.to_world({x, y})) - origin_;
            const std::array cell{(point.x * down_.y - point.y * down_.x) / area,
                                  (point.y * across_.x - point.x * across_.y) / area};
            if (!std::isfinite(cell[0] + cell[1])) {
                return {};
            }
            for (std::size_t axis = 0; axis < 2; ++axis) {
                seen[axis] = {std::min(seen[axis].first, std::floor(cell[axis])),
                              std::max(seen[axis].end, std::floor(cell[axis]) + 1)};
            }
        }
    }
    return seen;
}

} // namespace flipbook::detail
