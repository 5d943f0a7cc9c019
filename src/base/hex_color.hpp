#pragma once

#include <flipbook/image.hpp>

#include <charconv>
#include <optional>
#include <string_view>

namespace flipbook::detail {

/// RRGGBB, with or without a # before it.
inline std::optional<Color> color_from(std::string_view text) {
    const std::string_view hex = text.substr(text.starts_with('#') ? 1 : 0);
    unsigned rgb = 0;
    if (hex.size() != 6 || std::from_chars(hex.data(), hex.data() + 6, rgb, 16).ptr != hex.data() + 6) {
        return std::nullopt;
    }
    return Color{static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
                 static_cast<std::uint8_t>(rgb)};
}

} // namespace flipbook::detail
