#pragma once

#include <utf8proc.h>

#include <string>
#include <string_view>

namespace flipbook::app {

/// A byte that is not UTF-8 gives U+FFFD.
inline std::u32string code_points_of(std::string_view text) {
    std::u32string characters;
    while (!text.empty()) {
        utf8proc_int32_t code = 0;
        const auto length =
            utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
        characters += length > 0 ? static_cast<char32_t>(code) : U'\uFFFD';
        text.remove_prefix(length > 0 ? static_cast<std::size_t>(length) : 1);
    }
    return characters;
}

} // namespace flipbook::app
