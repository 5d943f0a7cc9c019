#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// What every build knows of a character, from utf8proc.
namespace flipbook::detail {

constexpr char32_t soft_hyphen = U'\u00AD';

struct DecodedCharacter {
    char32_t character;
    std::size_t bytes;
};

/// The first of UTF-8 text that is not empty. A byte that is not UTF-8 gives U+FFFD.
DecodedCharacter first_character(std::string_view text);
/// All of them, and composed.
std::u32string characters_of(std::string_view text);
/// With each accent joined to its letter, where Unicode has one character for both. The result may be kept in `room`.
std::u32string_view compose(std::u32string_view characters, std::u32string& room);

/// Finds where one letter ends and the next begins, as UAX 29 has it. It must be given every pair in turn.
class LetterBreaks {
public:
    bool is_between(char32_t before, char32_t after);

private:
    std::int32_t state_ = 0;
};

/// Control characters, joiners and the like.
bool is_invisible(char32_t character);
bool is_control(char32_t character);
/// An ideograph, an emoji or the like.
bool is_wide(char32_t character);
/// Of any width.
bool is_space(char32_t character);
/// A space that a line may not be broken at.
bool is_no_break_space(char32_t character);
/// One that looks like ASCII's.
constexpr bool is_hyphen(char32_t character) {
    return character == U'\u2010' || character == U'\u2011';
}
constexpr bool ends_paragraph(char32_t character) {
    return character == U'\n' || character == U'\u2028' || character == U'\u2029';
}

} // namespace flipbook::detail
