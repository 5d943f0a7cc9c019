#pragma once

#include <flipbook/text.hpp>

#include <vector>

// Unicode's rules for whole paragraphs. With FLIPBOOK_FREETYPE they are ICU's, in truetype/icu.cpp. Without it they are
// in plain_unicode.cpp, where all text runs from left to right.
namespace flipbook::detail {

/// Gives each character its level of UAX 9: an odd one runs from right to left. Returns the paragraph's.
std::uint8_t find_levels(std::u32string_view paragraph, TextDirection direction, std::span<std::uint8_t> levels);
/// From the levels of a line, its indices from left to right.
void find_visual_order(std::span<const std::uint8_t> levels, std::span<std::int32_t> order);
/// What it looks like in text that runs from right to left: ")" for "(".
char32_t mirrored(char32_t character);

/// The indices of the characters that may start a line, in order.
std::vector<std::size_t> find_line_breaks(std::u32string_view paragraph);

/// Its tag of ISO 15924, or 0 for one that all scripts use.
std::uint32_t script_of(char32_t character);
/// Whether its letters join, so that no room may be put between them.
bool is_cursive(char32_t character);
/// Whether the letter is meant to be a colourful picture.
bool is_emoji(std::u32string_view letter);

} // namespace flipbook::detail
