#pragma once

#include "compose/text/font_data.hpp"

namespace flipbook::detail {

/// Where the glyphs of a text go. It keeps its memory from one text to the next.
class TextLayout {
public:
    struct Placed {
        const Glyph* glyph;
        /// From the start of its line.
        float x;
    };
    struct Line {
        /// The index after that of its last glyph.
        std::size_t end;
        float width;
    };

    void lay_out(const FontData& font, std::string_view text, const TextStyle& style);

    /// Only those that have ink.
    [[nodiscard]] std::span<const Placed> glyphs() const { return {placed_.data(), lines_.back().end}; }
    [[nodiscard]] std::span<const Line> lines() const { return lines_; }
    [[nodiscard]] Vec2 size() const { return size_; }

private:
    /// Adds a line. Returns the index of the character that the next one starts at; past the end if there is none.
    template <bool wraps>
    std::size_t fill_line(const FontData& font, std::span<const std::int32_t> text, std::size_t first,
                          const TextStyle& style);

    std::vector<std::int32_t> characters_;
    std::vector<Placed> placed_;
    std::vector<Line> lines_;
    Vec2 size_;
};

} // namespace flipbook::detail
