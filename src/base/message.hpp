#pragma once

#include "base/paths.hpp"

#include <flipbook/error.hpp>
#include <flipbook/geometry.hpp>

#include <algorithm>
#include <array>
#include <functional>
#include <limits>
#include <locale>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

namespace flipbook::detail {

template <class T> void append(std::string& out, const T& part) {
    if constexpr (std::is_same_v<T, Size>) {
        out += std::to_string(part.width) + "x" + std::to_string(part.height);
    } else if constexpr (std::is_same_v<T, Rect>) {
        append(out, Size{part.width, part.height});
        out += " at " + std::to_string(part.x) + "," + std::to_string(part.y);
    } else if constexpr (std::is_same_v<T, std::filesystem::path>) {
        out += utf8(part);
    } else if constexpr (std::is_integral_v<T>) {
        out += std::to_string(part);
    } else if constexpr (std::is_floating_point_v<T>) {
        // Not std::to_chars, which for these needs macOS 13.3.
        std::ostringstream digits;
        digits.imbue(std::locale::classic());
        digits.precision(std::numeric_limits<T>::digits10);
        digits << part;
        out += digits.str();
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

/// "1 frame", "2 frames".
template <class Number> std::string counted(Number count, const char* noun) {
    return message(count, " ", noun, count == 1 ? "" : "s");
}

/// The first few, for a message.
template <class Named, class NameOf> std::string list_names(const std::vector<Named>& all, NameOf name_of) {
    constexpr std::size_t most = 40;
    std::string names;
    for (std::size_t i = 0; i < std::min(all.size(), most); ++i) {
        names.append(i == 0 ? "" : ", ").append(std::invoke(name_of, all[i]));
    }
    return all.size() > most ? message(names, " and ", all.size() - most, " more") : names;
}

template <class... Parts> [[noreturn]] void fail(ErrorCode code, const Parts&... parts) {
    throw Error(code, message(parts...));
}

/// Hands it to the host's `LogCallback`.
void log_warning(std::string_view warning);

/// What a public object's pointer leads to. Throws if the object was moved from.
template <class Pointer> auto& live(const Pointer& state) {
    if (!state) {
        fail(ErrorCode::invalid_argument, "this object was moved from: it may only be assigned to or destroyed");
    }
    return *state;
}

} // namespace flipbook::detail
