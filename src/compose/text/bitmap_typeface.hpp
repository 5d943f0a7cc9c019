#pragma once

#include "compose/text/typeface.hpp"
#include "formats/fonts/font_source.hpp"

namespace flipbook::detail {

/// The built-in font, a BMFont or a grid: a picture for each character, and pairs that kern.
class BitmapTypeface final : public Typeface {
public:
    BitmapTypeface(FontSource source, int outline_width);

    [[nodiscard]] std::vector<DrawnGlyphImage> all_glyphs() const;

    [[nodiscard]] int own_size() const override { return size_; }
    [[nodiscard]] int outline_texels() const override { return outline_width_; }
    [[nodiscard]] bool is_scalable() const override { return false; }
    [[nodiscard]] bool may_kern() const override { return !kerning_.empty(); }
    [[nodiscard]] bool has_color_emoji() const override { return false; }
    [[nodiscard]] bool has(char32_t character) const override { return by_character_.contains(character); }
    [[nodiscard]] Strike strike(float size) const override;
    void shape(const ShapingRun& run, std::vector<ShapedGlyph>& glyphs) const override;
    [[nodiscard]] GlyphImage draw(const GlyphKey& key) const override { return glyphs_[key.glyph].image; }

    [[nodiscard]] AsciiGlyphs ascii_glyphs() const override;

private:
    struct Glyph {
        GlyphImage image;
        int advance = 0;
    };

    /// For a character that the font lacks, and for one that shows nothing.
    static constexpr std::uint32_t missing = 0, blank = 1;

    [[nodiscard]] std::uint32_t glyph_of(char32_t character) const;
    [[nodiscard]] int kerning(std::uint32_t first, std::uint32_t second) const;
    [[nodiscard]] int width_of_space(char32_t character) const;

    int size_;
    int line_height_;
    int baseline_;
    int outline_width_;
    std::vector<Glyph> glyphs_;
    std::unordered_map<char32_t, std::uint32_t> by_character_;
    std::unordered_map<std::uint64_t, int> kerning_;
};

} // namespace flipbook::detail
