#include "base/figure.hpp"

namespace flipbook::detail {
namespace {

double length_of(Point step) {
    return std::hypot(step.x, step.y);
}

std::optional<Vec2> uv_in_triangle(const TriangleFigure& triangle, Point point) {
    const auto spanned_by = [](const std::array<Vec2, 3>& corners) {
        return Affine{Point(corners[1]) - corners[0], Point(corners[2]) - corners[0], corners[0]};
    };
    const Point shares = spanned_by(triangle.points).inverse()(point);
    const auto& [first, second, third] = triangle.colors;
    const double alpha = first.a * (1 - shares.x - shares.y) + second.a * shares.x + third.a * shares.y;
    if (!(shares.x >= 0 && shares.y >= 0 && shares.x + shares.y <= 1 && alpha >= 127.5)) {
        return std::nullopt;
    }
    const Point uv = spanned_by(triangle.uvs)(shares);
    return triangle.header.kind() == FigureKind::repeating_triangle
               ? Vec2{uv.x - std::floor(uv.x), uv.y - std::floor(uv.y)}
               : uv.rounded();
}

double distance_to(const Segment& segment, Point point) {
    const Point along = Point(segment.to) - segment.from;
    const Point offset = point - segment.from;
    const double share =
        (offset.x * along.x + offset.y * along.y) / std::max(along.x * along.x + along.y * along.y, 1e-30);
    return length_of(offset - along * std::clamp(share, 0.0, 1.0));
}

bool path_covers(const ShapeFigure& shape, std::span<const Segment> all, Point point) {
    const std::span<const Segment> segments =
        all.subspan(static_cast<std::size_t>(shape.measures[0]), static_cast<std::size_t>(shape.measures[1]));
    // The segments are stored as if the bands lay level.
    const bool is_upright = shape.measures[2] != 0;
    const Point at = is_upright ? Point{point.y, point.x} : point;
    const auto level_of = [&](Vec2 corner) { return is_upright ? corner.x : corner.y; };
    if (at.y < level_of(shape.corners[0]) || at.y > level_of(shape.corners[3])) {
        return false;
    }
    if (shape.header.kind() == FigureKind::polyline) {
        return std::any_of(segments.begin(), segments.end(),
                           [&](const Segment& segment) { return distance_to(segment, at) <= shape.thickness / 2; });
    }
    const auto is_crossed = [&](const Segment& edge) {
        return (edge.from.y > at.y) != (edge.to.y > at.y) &&
               at.x < edge.from.x + (at.y - edge.from.y) / (edge.to.y - edge.from.y) * (edge.to.x - edge.from.x);
    };
    return std::count_if(segments.begin(), segments.end(), is_crossed) % 2 == 1;
}

bool shape_covers(const ShapeFigure& shape, std::span<const Segment> segments, Point point) {
    const std::array<float, 6>& measures = shape.measures;
    const auto is_ink = [&](double distance) { return distance <= 0 && distance >= -shape.thickness; };
    if (shape.header.kind() == FigureKind::box) {
        const Point past{std::abs(point.x - measures[0]) - measures[2] + measures[4],
                         std::abs(point.y - measures[1]) - measures[3] + measures[4]};
        return is_ink(length_of({std::max(past.x, 0.0), std::max(past.y, 0.0)}) +
                      std::min(std::max(past.x, past.y), 0.0) - measures[4]);
    }
    if (shape.header.kind() == FigureKind::arc) {
        return is_ink(length_of(point) - measures[4]) &&
               point.x * measures[0] + point.y * measures[1] >= measures[2] * length_of(point);
    }
    return path_covers(shape, segments, point);
}

} // namespace

std::optional<Vec2> uv_in_figure(const Figure& figure, std::span<const Segment> segments, Point point) {
    if (figure.is_triangle()) {
        return uv_in_triangle(figure.as<TriangleFigure>(), point);
    }
    return shape_covers(figure.as<ShapeFigure>(), segments, point) ? std::optional(Vec2{0.5, 0.5}) : std::nullopt;
}

} // namespace flipbook::detail
