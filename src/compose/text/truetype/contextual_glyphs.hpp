#pragma once

#include "compose/text/truetype/harfbuzz.hpp"

#include <optional>

namespace flipbook::detail {

/// What a font's rules, other than the kerning of pairs, may do. Any other glyph keeps its shape, and its place depends
/// only on its neighbour.
struct ContextualGlyphs {
    HarfBuzz<hb_set_t> changed{hb_set_create()};
    /// Those too.
    HarfBuzz<hb_set_t> looked_at{hb_set_create()};
};

/// In text that has only the `glyphs` of ASCII. Nothing if the font's rules cannot be told.
std::optional<ContextualGlyphs> contextual_glyphs(hb_font_t* font, const hb_segment_properties_t& text,
                                                  const hb_set_t* glyphs);

} // namespace flipbook::detail
