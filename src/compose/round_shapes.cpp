// The shapes whose distance has a formula: rounded rectangles, circles and arcs.

#include "compose/figure_run.hpp"
#include "compose/placer.hpp"

#include <flipbook/shapes.hpp>

#include <numbers>

namespace flipbook {

using namespace detail;

namespace {

constexpr float filled = std::numeric_limits<float>::max();

/// The box round it has that middle and half that size.
void add_shape(SpriteList& list, const Sprite& like, FigureKind kind, Vec2 middle, Vec2 half,
               const std::array<float, 6>& measures, float thickness) {
    const bool is_sound = std::isfinite(thickness) && std::all_of(measures.begin(), measures.end(),
                                                                  [](float number) { return std::isfinite(number); });
    if (is_sound && (half.x <= 0 || half.y <= 0 || thickness <= 0)) {
        return;
    }
    // Ink that reaches the middle is as thick as the whole shape, which is what one thinner than a pixel then covers.
    const float to_middle = std::min(half.x, half.y);
    const ShapeFigure shape{
        {middle - half, middle + Vec2{half.x, -half.y}, middle + Vec2{-half.x, half.y}, middle + half},
        measures,
        thickness < to_middle ? thickness : 2 * to_middle,
        FigureHeader::of(kind, ShapeFigure::all_sides)};
    FigureRun(list, in_plain_color(like)).add(shape, shape.corners, is_sound);
}

void add_box(SpriteList& list, const Sprite& like, Vec2 middle, Vec2 half, float corner_radius, float thickness) {
    const float radius =
        std::isnan(corner_radius) ? corner_radius : std::max(std::min({corner_radius, half.x, half.y}), 0.0F);
    add_shape(list, like, FigureKind::box, middle, half, {middle.x, middle.y, half.x, half.y, radius}, thickness);
}

} // namespace

void add_rounded_outline(SpriteList& list, const Sprite& like, Vec2 size, float corner_radius, float thickness,
                         Vec2 anchor) {
    const Vec2 middle = product(size, Vec2{0.5, 0.5} - anchor);
    detail::Access::nodes(list).has_layout = true;
    add_box(list, like, {middle.x, middle.y * y_sign(list.y_axis())}, size / 2, corner_radius, thickness);
}

void add_rounded_rectangle(SpriteList& list, const Sprite& like, Vec2 size, float corner_radius, Vec2 anchor) {
    add_rounded_outline(list, like, size, corner_radius, filled, anchor);
}

void add_ring(SpriteList& list, const Sprite& like, float radius, float thickness) {
    add_box(list, like, {}, {radius, radius}, radius, thickness);
}

void add_circle(SpriteList& list, const Sprite& like, float radius) {
    add_ring(list, like, radius, filled);
}

void add_arc(SpriteList& list, const Sprite& like, float radius, float thickness, float from, float to) {
    const float half_angle = std::abs(to - from) / 2;
    const float middle = (from + to) / 2;
    if (half_angle >= std::numbers::pi_v<float> && std::isfinite(half_angle)) {
        add_ring(list, like, radius, thickness);
    } else if (half_angle != 0) {
        add_shape(list, like, FigureKind::arc, {}, {radius, radius},
                  {std::cos(middle), std::sin(middle), std::cos(half_angle), std::sin(half_angle), radius}, thickness);
    }
}

} // namespace flipbook
