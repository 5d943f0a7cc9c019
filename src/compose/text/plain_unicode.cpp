#include "compose/text/characters.hpp"
#include "compose/text/installed_fonts.hpp"
#include "compose/text/unicode.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <numeric>

namespace flipbook::detail {
namespace {

/// The commonest cases of UAX 14, from each character's category and width.
bool may_break_between(char32_t before, char32_t after) {
    const utf8proc_property_t& first = *utf8proc_get_property(static_cast<utf8proc_int32_t>(before));
    const utf8proc_property_t& second = *utf8proc_get_property(static_cast<utf8proc_int32_t>(after));
    const auto is_glue = [](char32_t character) {
        return is_no_break_space(character) || character == U'\u2011' || character == U'\u2060';
    };
    if (is_space(after) || is_glue(before) || is_glue(after)) {
        return false;
    }
    if (is_space(before) || before == U'\t' || before == U'\u200B' || before == soft_hyphen) {
        return true;
    }
    // A bracket or a quote stays with what it holds, and a stop with what it ends.
    if (first.category == UTF8PROC_CATEGORY_PS || first.category == UTF8PROC_CATEGORY_PI ||
        second.category == UTF8PROC_CATEGORY_PE || second.category == UTF8PROC_CATEGORY_PF ||
        second.category == UTF8PROC_CATEGORY_PO || second.category == UTF8PROC_CATEGORY_LM) {
        return false;
    }
    if (second.category == UTF8PROC_CATEGORY_PD) {
        return after == U'\u2014' && before != after;
    }
    if (first.category == UTF8PROC_CATEGORY_PD) {
        return before != U'-' || second.category != UTF8PROC_CATEGORY_ND;
    }
    // Chinese and Japanese have no spaces.
    return is_wide(before) || is_wide(after);
}

} // namespace

std::uint8_t find_levels(std::u32string_view /*paragraph*/, TextDirection /*direction*/,
                         std::span<std::uint8_t> levels) {
    std::ranges::fill(levels, std::uint8_t{0});
    return 0;
}

void find_visual_order(std::span<const std::uint8_t> /*levels*/, std::span<std::int32_t> order) {
    std::iota(order.begin(), order.end(), 0);
}

char32_t mirrored(char32_t character) {
    return character;
}

std::vector<std::size_t> find_line_breaks(std::u32string_view paragraph) {
    std::vector<std::size_t> breaks;
    for (std::size_t at = 1; at < paragraph.size(); ++at) {
        if (may_break_between(paragraph[at - 1], paragraph[at])) {
            breaks.push_back(at);
        }
    }
    return breaks;
}

std::uint32_t script_of(char32_t /*character*/) {
    return 0;
}

bool is_cursive(char32_t /*character*/) {
    return false;
}

bool is_emoji(std::u32string_view /*letter*/) {
    return false;
}

std::vector<InstalledFont> installed_fonts_with(std::u32string_view /*letter*/) {
    return {};
}

} // namespace flipbook::detail
