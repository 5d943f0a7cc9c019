#include "compose/text/characters.hpp"

#include <flipbook/text.hpp>

#include <utf8proc.h>

#include <array>
#include <vector>

std::string flipbook::to_utf8(char32_t character) {
    const auto code = static_cast<utf8proc_int32_t>(character);
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto written = utf8proc_encode_char(utf8proc_codepoint_valid(code) ? code : 0xFFFD, bytes.data());
    return {bytes.begin(), bytes.begin() + written};
}

namespace flipbook::detail {
namespace {

const utf8proc_property_t& property_of(char32_t character) {
    return *utf8proc_get_property(static_cast<utf8proc_int32_t>(character));
}

} // namespace

DecodedCharacter first_character(std::string_view text) {
    utf8proc_int32_t character = 0;
    const utf8proc_ssize_t length =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &character);
    return length > 0 ? DecodedCharacter{static_cast<char32_t>(character), static_cast<std::size_t>(length)}
                      : DecodedCharacter{U'\uFFFD', 1};
}

std::u32string characters_of(std::string_view text) {
    std::u32string characters;
    while (!text.empty()) {
        const auto [character, bytes] = first_character(text);
        characters += character;
        text.remove_prefix(bytes);
    }
    std::u32string room;
    return std::u32string(compose(characters, room));
}

std::u32string_view compose(std::u32string_view characters, std::u32string& room) {
    if (characters.size() < 2) {
        return characters;
    }
    std::vector<utf8proc_int32_t> codes(characters.begin(), characters.end());
    const utf8proc_ssize_t count = utf8proc_normalize_utf32(
        codes.data(), std::ssize(codes), static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_STABLE));
    return room.assign(codes.begin(), codes.begin() + count);
}

bool LetterBreaks::is_between(char32_t before, char32_t after) {
    if (before < 0x80 && after < 0x80) {
        state_ = 0;
        return before != U'\r' || after != U'\n';
    }
    return utf8proc_grapheme_break_stateful(static_cast<utf8proc_int32_t>(before), static_cast<utf8proc_int32_t>(after),
                                            &state_);
}

bool is_control(char32_t character) {
    return property_of(character).category == UTF8PROC_CATEGORY_CC;
}

bool is_invisible(char32_t character) {
    return is_control(character) || property_of(character).ignorable != 0;
}

bool is_wide(char32_t character) {
    return property_of(character).charwidth == 2;
}

bool is_space(char32_t character) {
    return property_of(character).category == UTF8PROC_CATEGORY_ZS;
}

bool is_no_break_space(char32_t character) {
    return is_space(character) && property_of(character).decomp_type == UTF8PROC_DECOMP_TYPE_NOBREAK;
}

} // namespace flipbook::detail
