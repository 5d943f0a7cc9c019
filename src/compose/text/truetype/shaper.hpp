#pragma once

#include "compose/text/truetype/harfbuzz.hpp"
#include "compose/text/typeface.hpp"

namespace flipbook::detail {

/// HarfBuzz's view of a font. It is for one thread at a time.
class Shaper {
public:
    /// The bytes must outlive it.
    Shaper(std::span<const std::byte> bytes, int face, std::optional<int> weight, const std::string& language);

    [[nodiscard]] hb_face_t* face() const { return hb_font_get_face(font_.get()); }
    /// 0 if it lacks the character.
    [[nodiscard]] std::uint32_t glyph_of(char32_t character) const;

    /// For what follows. Lengths are rounded to `steps_a_pixel`.
    void set_size(int size, int steps_a_pixel);
    void shape(const ShapingRun& run, std::vector<ShapedGlyph>& glyphs);
    [[nodiscard]] Typeface::AsciiGlyphs ascii_glyphs();

    /// An emoji that is stored as a PNG, with its pen on the baseline. Nothing if there is none, or it is damaged.
    [[nodiscard]] std::optional<GlyphImage> picture_of_glyph(std::uint32_t glyph);

private:
    [[nodiscard]] hb_segment_properties_t properties_for(std::uint32_t script, bool is_right_to_left) const;

    HarfBuzz<hb_font_t> font_;
    HarfBuzz<hb_buffer_t> buffer_{hb_buffer_create()};
    hb_language_t language_;
    int size_ = 0;
    float step_ = 1;
};

} // namespace flipbook::detail
