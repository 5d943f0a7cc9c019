#include "compose/text/layout.hpp"

#include "compose/text/characters.hpp"

#include <cmath>

namespace flipbook::detail {

template <bool wraps>
std::size_t TextLayout::fill_line(const FontData& font, std::span<const std::int32_t> text, std::size_t first,
                                  const TextStyle& style) {
    constexpr float spaces_a_tab = 4;
    const float spacing = style.letter_spacing;
    const Glyph* const glyphs = font.glyphs.data();
    Placed* const placed = placed_.data();
    // Spaces at the end of a line take no room.
    Line line{lines_.empty() ? 0 : lines_.back().end, 0};
    std::optional<std::pair<Line, std::size_t>> last_break;
    bool has_begun = false;
    bool after_gap = false;
    float pen = 0;
    std::uint32_t previous = FontData::invisible;
    std::size_t at = first;
    for (; at < text.size() && text[at] != '\n'; ++at) {
        const auto character = static_cast<char32_t>(text[at]);
        const std::uint32_t index = font.glyph_of(character);
        if (character == '\t') {
            const float stop = std::max(spaces_a_tab * glyphs[font.glyph_of(' ')].advance, 1.0F);
            pen = (std::floor(pen / stop) + 1) * stop;
            previous = FontData::invisible;
            after_gap = true;
            continue;
        }
        if (index == FontData::invisible) {
            after_gap = after_gap || character == U'\u200B';
            continue;
        }
        const Glyph& glyph = glyphs[index];
        pen += glyphs[previous].kerns ? font.kerning(previous, index) : 0;
        previous = index;
        if (wraps && character != ' ' && has_begun) {
            if (after_gap || may_break_between(static_cast<char32_t>(text[at - 1]), character)) {
                last_break = {line, at};
            }
            if (pen + glyph.advance > *style.width) {
                // A word that is wider than the line is broken where it must be.
                const auto [kept, next] = last_break.value_or(std::pair(line, at));
                lines_.push_back(kept);
                return next;
            }
        }
        placed[line.end] = {&glyph, pen};
        line.end += glyph.has_ink ? 1 : 0;
        after_gap = character == ' ';
        line.width = after_gap ? line.width : pen + glyph.advance;
        has_begun = has_begun || !after_gap;
        pen += glyph.advance + spacing;
    }
    lines_.push_back(line);
    return at + 1;
}

void TextLayout::lay_out(const FontData& font, std::string_view text, const TextStyle& style) {
    const std::span<const std::int32_t> characters = characters_of(text, characters_);
    placed_.resize(std::max(placed_.size(), characters.size()));
    lines_.clear();
    size_ = {};
    for (std::size_t next = 0; next <= characters.size();) {
        next = style.width ? fill_line<true>(font, characters, next, style)
                           : fill_line<false>(font, characters, next, style);
        size_.x = std::max(size_.x, lines_.back().width);
    }
    const auto count = static_cast<float>(lines_.size());
    size_.y = count * static_cast<float>(font.line_height) + (count - 1) * style.line_spacing;
}

} // namespace flipbook::detail
