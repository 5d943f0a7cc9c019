#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace flipbook::detail {

/// The characters of UTF-8 text, with each accent joined to its letter where Unicode has one character for both.
/// A byte that is not UTF-8 gives U+FFFD. They are kept in `room`.
std::span<const std::int32_t> characters_of(std::string_view text, std::vector<std::int32_t>& room);

/// Control characters, joiners and the like.
bool is_invisible(char32_t character);
/// Chinese and Japanese have no spaces, and may be broken between most characters.
bool may_break_between(char32_t before, char32_t after);

} // namespace flipbook::detail
