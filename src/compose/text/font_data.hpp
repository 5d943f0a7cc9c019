#pragma once

#include "formats/fonts/font_source.hpp"

#include <flipbook/text.hpp>

#include <unordered_map>

namespace flipbook::detail {

struct Glyph {
    Playback letter{};
    Playback outline{};
    float advance = 0;
    bool has_ink = false;
    /// Whether it comes first in any kerning pair.
    bool kerns = false;
};

/// A font, ready for laying out text. Each frame's pivot is the pen at the top of the line.
struct FontData {
    /// Glyphs for a character that the font lacks, and for one that shows nothing.
    static constexpr std::uint32_t missing = 0, invisible = 1;
    /// Characters and glyphs below this are looked up in plain arrays.
    static constexpr std::uint32_t common = 128;

    FontData(Load& load, const Path& name, FontSource source, const FontOptions& options);

    [[nodiscard]] const Sheet& sheet() const { return *glyph_sheet; }

    [[nodiscard]] std::uint32_t glyph_of(char32_t character) const {
        return character < common ? common_glyphs[character] : rare_glyph_of(character);
    }
    [[nodiscard]] float kerning(std::uint32_t first, std::uint32_t second) const {
        return first < common && second < common ? common_kerning[first * common + second]
                                                 : rare_kerning_of(first, second);
    }

    int line_height;
    int baseline;
    bool has_outlines;
    std::vector<Glyph> glyphs;
    std::array<std::uint32_t, common> common_glyphs{};
    std::unordered_map<char32_t, std::uint32_t> all_glyphs;
    std::vector<std::int16_t> common_kerning;
    std::unordered_map<std::uint64_t, std::int16_t> rare_kerning;
    std::optional<Sheet> glyph_sheet;

private:
    [[nodiscard]] std::uint32_t rare_glyph_of(char32_t character) const;
    [[nodiscard]] float rare_kerning_of(std::uint32_t first, std::uint32_t second) const;
    void take_kerning(const FontSource& source);
};

} // namespace flipbook::detail
