#include "level/tiling.hpp"

namespace flipbook::detail {
namespace {

/// Any number will do, NaN too.
int cell_number(double value) {
    return static_cast<int>(std::floor(std::fmin(std::fmax(value, -farthest_cell), farthest_cell)));
}

} // namespace

Point Tiling::stagger_step() const {
    const auto interlocked = [&](int length) { return (length - side_length) / 2 + side_length; };
    return staggers_columns ? Point(interlocked(cell.width), cell.height) : Point(cell.width, interlocked(cell.height));
}

Point Tiling::anchor(LevelCell at) const {
    const Point size(cell.width, cell.height);
    const Point index(at.x, at.y);
    if (orientation == LevelOrientation::orthogonal) {
        return {index.x * size.x, (index.y + 1) * size.y};
    }
    if (orientation == LevelOrientation::isometric) {
        // Whole pixels across, as in Tiled.
        const std::int64_t left = (std::int64_t{at.x} - at.y) * cell.width / 2 - cell.width / 2;
        return {origin_x + static_cast<double>(left), (index.x + index.y + 2) * size.y / 2};
    }
    const Point step = stagger_step();
    const Point shift = !is_shifted(at) ? Point{} : staggers_columns ? Point{0, size.y / 2} : Point{size.x / 2, 0};
    return Point{index.x * step.x, index.y * step.y + size.y} + shift;
}

LevelCell Tiling::cell_at(Point point) const {
    if (orientation == LevelOrientation::orthogonal) {
        return {cell_number(point.x / cell.width), cell_number(point.y / cell.height)};
    }
    if (orientation == LevelOrientation::isometric) {
        const Point scaled{(point.x - origin_x) / cell.width, point.y / cell.height};
        return {cell_number(scaled.y + scaled.x), cell_number(scaled.y - scaled.x)};
    }
    // How large a cell's outline must be to reach the point: 1 on its edge.
    const auto reach = [&](LevelCell at) {
        const Point way = point - center(at);
        const Point share{std::abs(2 * way.x / cell.width), std::abs(2 * way.y / cell.height)};
        const Point turned = staggers_columns ? Point{share.y, share.x} : share;
        const double slope = 1 - static_cast<double>(side_length) / (staggers_columns ? cell.width : cell.height);
        return std::max(turned.x, turned.y + slope * turned.x);
    };
    const LevelCell guess{cell_number(point.x / stagger_step().x), cell_number(point.y / stagger_step().y)};
    LevelCell best = guess;
    for (const LevelCell other :
         {LevelCell{guess.x - 1, guess.y}, {guess.x, guess.y - 1}, {guess.x - 1, guess.y - 1}}) {
        best = reach(other) < reach(best) ? other : best;
    }
    return best;
}

Rect Tiling::cells_anchored_in(const Extent& area) const {
    if (area.is_empty()) {
        return {};
    }
    if (orientation == LevelOrientation::orthogonal) {
        const LevelCell first = cell_at(area.low);
        const LevelCell mirrored_end = cell_at(area.high * -1);
        return {first.x + 1, first.y, -mirrored_end.x - first.x - 1, -mirrored_end.y - first.y - 1};
    }
    LevelCell low{farthest_cell, farthest_cell};
    LevelCell high{-farthest_cell, -farthest_cell};
    for (const Point corner : {area.low, area.high, {area.low.x, area.high.y}, {area.high.x, area.low.y}}) {
        const LevelCell at = cell_at(corner);
        low = {std::min(low.x, at.x), std::min(low.y, at.y)};
        high = {std::max(high.x, at.x), std::max(high.y, at.y)};
    }
    // An anchor lies outside its own diamond or hexagon.
    constexpr int spare = 3;
    return {low.x - spare, low.y - spare, high.x - low.x + 2 * spare + 1, high.y - low.y + 2 * spare + 1};
}

Extent Tiling::extent_of(Rect cells) const {
    const Point size(cell.width, cell.height);
    const Point first(cells.x, cells.y);
    const Point count(cells.width, cells.height);
    if (orientation == LevelOrientation::orthogonal) {
        return {{first.x * size.x, first.y * size.y}, {(first.x + count.x) * size.x, (first.y + count.y) * size.y}};
    }
    if (orientation == LevelOrientation::isometric) {
        const auto half = [](double length) { return std::trunc(length / 2); };
        const Point low{origin_x + half((first.x - first.y - count.y) * size.x), half((first.x + first.y) * size.y)};
        return {low, low + Point{half((count.x + count.y) * size.x), half((count.x + count.y) * size.y)}};
    }
    const Point step = stagger_step();
    const Point low{first.x * step.x, first.y * step.y};
    const double tip = std::trunc(((staggers_columns ? size.x : size.y) - side_length) / 2);
    const Point overhang =
        staggers_columns ? Point{tip, count.x > 1 ? size.y / 2 : 0} : Point{count.y > 1 ? size.x / 2 : 0, tip};
    return {low, low + Point{count.x * step.x, count.y * step.y} + overhang};
}

std::int64_t Tiling::draw_rank(LevelCell at) const {
    const auto rank = [](std::int64_t row, int place) { return row * (std::int64_t{1} << 31) + place; };
    if (orientation == LevelOrientation::orthogonal) {
        return rank(draws_upward ? -at.y : at.y, draws_leftward ? -at.x : at.x);
    }
    if (orientation == LevelOrientation::isometric) {
        return rank(at.x + at.y, at.x);
    }
    return rank(2 * at.y + (staggers_columns && is_shifted(at) ? 1 : 0), at.x);
}

Affine Tiling::from_objects() const {
    const double across = 0.5 * cell.width / cell.height;
    return orientation == LevelOrientation::isometric ? Affine{{across, 0.5}, {-across, 0.5}, {origin_x, 0}} : Affine{};
}

} // namespace flipbook::detail
