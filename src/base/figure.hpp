#pragma once

#include "base/affine.hpp"

#include <flipbook/image.hpp>

#include <bit>
#include <optional>
#include <span>

namespace flipbook::detail {

// A figure is what a sprite is drawn as in place of its frame's rectangle: a triangle, or a shape with smooth edges.
// Lengths are in the sprite's own pixels. shaders/lib/figures.glsl and shapes.glsl read these.

enum class FigureKind : std::uint32_t { triangle, repeating_triangle, box, arc, polygon, polyline };

/// The last word of a figure: its kind, then `ShapeFigure::Side`s, and then what a draw adds.
struct FigureHeader {
    static constexpr int sides_shift = 3;
    static constexpr int group_shift = 7;

    std::uint32_t bits = 0;

    static FigureHeader of(FigureKind kind, std::uint32_t sides = 0) {
        return {static_cast<std::uint32_t>(kind) | sides << sides_shift};
    }
    [[nodiscard]] FigureKind kind() const { return static_cast<FigureKind>(bits & ((1U << sides_shift) - 1)); }
};

struct TriangleFigure {
    std::array<Vec2, 3> points{};
    std::array<Vec2, 3> uvs{};
    std::array<Color, 3> colors{};
    FigureHeader header{};
};

/// A quad in which the fragment shader measures the distance to an outline.
struct ShapeFigure {
    /// The sides of the quad that are moved out by a pixel, to hold the smooth edge.
    enum Side : std::uint32_t { left = 1, top = 2, right = 4, bottom = 8, all_sides = 15 };

    /// Top left, top right, bottom left, bottom right.
    std::array<Vec2, 4> corners{};
    /// A box: its middle, half its size, and its corners' radius. An arc: the direction of its middle, the cosine and
    /// sine of half its angle, and its radius. A path: its first segment, their count, and 1 if its bands are upright.
    std::array<float, 6> measures{};
    /// How far the ink reaches in from the outline.
    float thickness = 0;
    FigureHeader header{};
};

/// Either of those two.
struct Figure {
    std::array<std::uint32_t, 15> words{};
    FigureHeader header{};

    template <class Kind> [[nodiscard]] Kind as() const { return std::bit_cast<Kind>(*this); }
    [[nodiscard]] bool is_triangle() const { return header.kind() <= FigureKind::repeating_triangle; }
    [[nodiscard]] bool is_path() const { return header.kind() >= FigureKind::polygon; }
};

/// An edge of a polygon, or a piece of a polyline.
struct Segment {
    Vec2 from;
    Vec2 to;
};

/// The point of the frame, from 0 to 1, that the figure shows at a point; nothing where it is less than half opaque.
std::optional<Vec2> uv_in_figure(const Figure& figure, std::span<const Segment> segments, Point point);

} // namespace flipbook::detail
