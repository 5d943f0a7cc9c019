#include "compose/text/characters.hpp"

#include <utf8proc.h>

#include <algorithm>

namespace flipbook::detail {

std::span<const std::int32_t> characters_of(std::string_view text, std::vector<std::int32_t>& room) {
    room.resize(std::max(room.size(), text.size()));
    const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
    // Labels are mostly ASCII, and are laid out in every frame.
    if (std::all_of(bytes, bytes + text.size(), [](unsigned byte) { return byte < 0x80; })) {
        std::copy_n(bytes, text.size(), room.begin());
        return {room.data(), text.size()};
    }
    utf8proc_ssize_t count = 0;
    for (utf8proc_ssize_t at = 0; at < std::ssize(text); ++count) {
        const utf8proc_ssize_t length = utf8proc_iterate(bytes + at, std::ssize(text) - at, &room[count]);
        room[count] = length > 0 ? room[count] : 0xFFFD;
        at += std::max<utf8proc_ssize_t>(length, 1);
    }
    count = utf8proc_normalize_utf32(room.data(), count,
                                     static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_STABLE));
    return {room.data(), static_cast<std::size_t>(count)};
}

bool is_invisible(char32_t character) {
    const utf8proc_property_t* property = utf8proc_get_property(static_cast<utf8proc_int32_t>(character));
    return property->category == UTF8PROC_CATEGORY_CC || property->ignorable != 0;
}

bool may_break_between(char32_t before, char32_t after) {
    const auto is_unspaced = [](char32_t character) {
        return (character >= 0x2E80 && character < 0xA000) || (character >= 0xF900 && character < 0xFB00) ||
               (character >= 0xFF00 && character < 0xFFA0) || (character >= 0x20000 && character < 0x40000);
    };
    if (!is_unspaced(before) && !is_unspaced(after)) {
        return before == '-' && (after < '0' || after > '9');
    }
    // A bracket stays with what it holds, and a stop with what it ends.
    const utf8proc_category_t next = utf8proc_category(static_cast<utf8proc_int32_t>(after));
    return utf8proc_category(static_cast<utf8proc_int32_t>(before)) != UTF8PROC_CATEGORY_PS &&
           next != UTF8PROC_CATEGORY_PE && next != UTF8PROC_CATEGORY_PO && next != UTF8PROC_CATEGORY_LM;
}

} // namespace flipbook::detail
