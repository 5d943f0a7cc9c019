#include "compose/text/built_in_font.hpp"

#include "compose/text/built_in_glyphs.hpp"

#include <utf8proc.h>

namespace flipbook::detail {
namespace {

/// Room round the letter for its accents.
constexpr int left_margin = 2;
constexpr int top_margin = 4;
constexpr Size canvas_size{12, 14};

Size size_of_drawing(const DrawnGlyph& drawn) {
    const auto width = static_cast<int>(std::min(drawn.rows.find(' '), drawn.rows.size()));
    return {width, (static_cast<int>(drawn.rows.size()) + 1) / (width + 1)};
}

void stamp(Image& canvas, const DrawnGlyph& drawn, int left, int top) {
    const int stride = size_of_drawing(drawn).width + 1;
    for (int i = 0; i < std::ssize(drawn.rows); ++i) {
        if (drawn.rows[i] == '#') {
            canvas.at(left_margin + left + i % stride, top_margin + top + i / stride) = {255, 255, 255, 255};
        }
    }
}

SourceGlyph glyph_from(const DrawnGlyph& letter, const DrawnGlyph* accent = nullptr) {
    Image canvas(canvas_size);
    const int letter_width = size_of_drawing(letter).width;
    const int width = std::max(letter_width, accent != nullptr ? size_of_drawing(*accent).width : 0);
    stamp(canvas, letter, (width - letter_width) / 2, letter.top_row);
    if (accent != nullptr) {
        const Size size = size_of_drawing(*accent);
        // Only a ring is three rows high, and it touches its letter.
        const int top =
            accent->top_row == above_letter ? letter.top_row - std::min(size.height + 1, 3) : accent->top_row;
        stamp(canvas, *accent, (width - size.width + 1) / 2, top);
    }
    return {picture_of(std::move(canvas)), -left_margin, 1 - top_margin, width + 1};
}

const DrawnGlyph* find_drawing(std::span<const DrawnGlyph> all, utf8proc_int32_t character) {
    const auto found = std::find_if(all.begin(), all.end(), [&](const DrawnGlyph& drawn) {
        return drawn.character == static_cast<char32_t>(character);
    });
    return found != all.end() ? &*found : nullptr;
}

} // namespace

FontSource built_in_font() {
    constexpr utf8proc_int32_t dotless_i = 0x131;
    constexpr utf8proc_int32_t last_accented = 0x21B;
    FontSource font{.line_height = 11, .baseline = 8};
    font.glyphs[U' '] = {.advance = 3};
    for (const DrawnGlyph& drawn : drawn_glyphs) {
        font.glyphs[drawn.character] = glyph_from(drawn);
    }
    for (utf8proc_int32_t character = 0xC0; character <= last_accented; ++character) {
        std::array<utf8proc_int32_t, 4> parts{};
        if (utf8proc_decompose_char(character, parts.data(), std::ssize(parts), UTF8PROC_DECOMPOSE, nullptr) != 2) {
            continue;
        }
        const DrawnGlyph* accent = find_drawing(drawn_accents, parts[1]);
        const bool loses_dot = parts[0] == 'i' && accent != nullptr && accent->top_row == above_letter;
        const DrawnGlyph* letter = find_drawing(drawn_glyphs, loses_dot ? dotless_i : parts[0]);
        if (letter != nullptr && accent != nullptr) {
            font.glyphs[static_cast<char32_t>(character)] = glyph_from(*letter, accent);
        }
    }
    return font;
}

} // namespace flipbook::detail
