#pragma once

#include "compose/text/glyphs/glyph_image.hpp"

#include <vector>

namespace flipbook::detail {

/// A straight piece of a glyph's contours, in texels from its pen. Contours may overlap.
struct GlyphEdge {
    Vec2 from;
    Vec2 to;
};

/// Its red and its blue hold the distance to the letter's edge, and its green that to the edge of its outline.
GlyphImage distance_field(std::span<const GlyphEdge> edges, float outline_width);

} // namespace flipbook::detail
