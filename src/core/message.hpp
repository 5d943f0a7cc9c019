#pragma once

#include <flipbook/error.hpp>
#include <flipbook/image.hpp>

#include <array>
#include <charconv>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace flipbook::detail {

inline std::string utf8(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

inline std::filesystem::path path_from(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

/// The name of a file, or of a folder even if its path ends in a slash.
inline std::filesystem::path last_name(const std::filesystem::path& path) {
    return (path.has_filename() ? path : path.parent_path()).filename();
}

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

/// As files spell them, in the order of `Direction`.
constexpr std::array<const char*, 4> direction_names{"forward", "reverse", "pingpong", "pingpong_reverse"};

template <class T> void append(std::string& out, const T& part) {
    if constexpr (std::is_same_v<T, Size>) {
        out += std::to_string(part.width) + "x" + std::to_string(part.height);
    } else if constexpr (std::is_same_v<T, Rect>) {
        append(out, Size{part.width, part.height});
        out += " at " + std::to_string(part.x) + "," + std::to_string(part.y);
    } else if constexpr (std::is_same_v<T, std::filesystem::path>) {
        out += utf8(part);
    } else if constexpr (std::is_arithmetic_v<T>) {
        std::array<char, 32> digits{};
        out.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), part).ptr);
    } else {
        out += part;
    }
}

/// Escapes control characters, so that a name from a file cannot steer a terminal.
inline std::string printable(std::string_view text) {
    std::string out;
    for (std::size_t i = 0; i < text.size(); ++i) {
        auto byte = static_cast<unsigned char>(text[i]);
        const bool high_control =
            byte == 0xC2 && i + 1 < text.size() && (static_cast<unsigned char>(text[i + 1]) & 0xE0) == 0x80;
        if (high_control) {
            byte = static_cast<unsigned char>(text[++i]);
        }
        if (high_control || byte < 0x20 || byte == 0x7F) {
            constexpr std::string_view hex = "0123456789abcdef";
            out += {'\\', 'x', hex[byte >> 4], hex[byte & 15]};
        } else {
            out += text[i];
        }
    }
    return out;
}

/// Joins the parts into one printable line.
template <class... Parts> std::string message(const Parts&... parts) {
    std::string out;
    (append(out, parts), ...);
    return printable(out);
}

template <class... Parts> [[noreturn]] void fail(ErrorCode code, const Parts&... parts) {
    throw Error(code, message(parts...));
}

} // namespace flipbook::detail
