#include "base/message.hpp"
#include "compose/text/unicode.hpp"

#include <unicode/ubidi.h>
#include <unicode/ubrk.h>
#include <unicode/uchar.h>
#include <unicode/ustring.h>

#include <hb.h>

#include <algorithm>

namespace flipbook::detail {
namespace {

void check_icu(UErrorCode status) {
    if (status == U_MEMORY_ALLOCATION_ERROR) {
        throw std::bad_alloc();
    }
    if (U_FAILURE(status) != 0) {
        fail(ErrorCode::unsupported, "ICU cannot lay out text: ", u_errorName(status));
    }
}

std::size_t units_in(char32_t character) {
    return character > 0xFFFF ? 2 : 1;
}

std::vector<UChar> utf16_of(std::u32string_view text) {
    std::vector<UChar> units(2 * text.size() + 1);
    std::int32_t count = 0;
    UErrorCode status = U_ZERO_ERROR;
    u_strFromUTF32(units.data(), static_cast<std::int32_t>(units.size()), &count,
                   reinterpret_cast<const UChar32*>(text.data()), static_cast<std::int32_t>(text.size()), &status);
    check_icu(status);
    units.resize(static_cast<std::size_t>(count));
    return units;
}

} // namespace

std::uint8_t find_levels(std::u32string_view paragraph, TextDirection direction, std::span<std::uint8_t> levels) {
    constexpr char32_t first_hebrew = 0x590;
    if (direction != TextDirection::right_to_left && std::ranges::max(paragraph) < first_hebrew) {
        std::ranges::fill(levels, std::uint8_t{0});
        return 0;
    }
    const std::vector<UChar> units = utf16_of(paragraph);
    const std::unique_ptr<UBiDi, decltype(&ubidi_close)> bidi(ubidi_open(), ubidi_close);
    const UBiDiLevel wanted = direction == TextDirection::first_letter    ? UBIDI_DEFAULT_LTR
                              : direction == TextDirection::right_to_left ? 1
                                                                          : 0;
    UErrorCode status = U_ZERO_ERROR;
    ubidi_setPara(bidi.get(), units.data(), static_cast<std::int32_t>(units.size()), wanted, nullptr, &status);
    const UBiDiLevel* level = ubidi_getLevels(bidi.get(), &status);
    check_icu(status);
    for (std::size_t i = 0; i < paragraph.size(); level += units_in(paragraph[i++])) {
        levels[i] = *level;
    }
    return ubidi_getParaLevel(bidi.get());
}

void find_visual_order(std::span<const std::uint8_t> levels, std::span<std::int32_t> order) {
    ubidi_reorderVisual(levels.data(), static_cast<std::int32_t>(levels.size()), order.data());
}

char32_t mirrored(char32_t character) {
    return static_cast<char32_t>(u_charMirror(static_cast<UChar32>(character)));
}

std::vector<std::size_t> find_line_breaks(std::u32string_view paragraph) {
    // Opening one reads its rules, and a clone shares them. It is never closed, since text may be set at exit.
    static const UBreakIterator* const rules = [] {
        UErrorCode status = U_ZERO_ERROR;
        const UBreakIterator* const opened = ubrk_open(UBRK_LINE, "", nullptr, 0, &status);
        check_icu(status);
        return opened;
    }();
    const std::vector<UChar> units = utf16_of(paragraph);
    UErrorCode status = U_ZERO_ERROR;
    const std::unique_ptr<UBreakIterator, decltype(&ubrk_close)> finder(ubrk_clone(rules, &status), ubrk_close);
    check_icu(status);
    ubrk_setText(finder.get(), units.data(), static_cast<std::int32_t>(units.size()), &status);
    std::vector<std::size_t> breaks;
    std::size_t character = 0;
    std::size_t unit = 0;
    for (std::int32_t at = ubrk_next(finder.get()); at != UBRK_DONE; at = ubrk_next(finder.get())) {
        while (unit < static_cast<std::size_t>(at)) {
            unit += units_in(paragraph[character++]);
        }
        breaks.push_back(character);
    }
    return breaks;
}

std::uint32_t script_of(char32_t character) {
    const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
    if (script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN) {
        return 0;
    }
    // Fonts have one set of rules for both.
    return script == HB_SCRIPT_HIRAGANA ? HB_SCRIPT_KATAKANA : script;
}

bool is_cursive(char32_t character) {
    const std::int32_t joining = u_getIntPropertyValue(static_cast<UChar32>(character), UCHAR_JOINING_TYPE);
    return joining != U_JT_NON_JOINING && joining != U_JT_TRANSPARENT;
}

bool is_emoji(std::u32string_view letter) {
    constexpr char32_t as_text = U'\uFE0E';
    constexpr char32_t as_emoji = U'\uFE0F';
    return letter.find(as_text) == std::u32string_view::npos && std::ranges::any_of(letter, [](char32_t character) {
               return character == as_emoji ||
                      (character >= 0x80 &&
                       u_hasBinaryProperty(static_cast<UChar32>(character), UCHAR_EMOJI_PRESENTATION) != 0);
           });
}

} // namespace flipbook::detail
