#pragma once

#include <utf8proc.h>

#include <array>
#include <string>
#include <string_view>

// Inline, because the editor reads descriptions too and a shared library does not export this.
namespace flipbook::detail {

struct DecodedText {
    std::string text;
    /// Whether the bytes were not Unicode, and were taken for Latin-1.
    bool guessed = false;
};

inline void append_utf8(std::string& out, int code) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto length = utf8proc_encode_char(utf8proc_codepoint_valid(code) ? code : 0xFFFD, bytes.data());
    out.append(bytes.begin(), bytes.begin() + length);
}

inline bool is_utf8(std::string_view text) {
    while (!text.empty()) {
        utf8proc_int32_t code = 0;
        const auto length =
            static_cast<unsigned char>(text[0]) < 0x80
                ? 1
                : utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
        if (length < 0) {
            return false;
        }
        text.remove_prefix(static_cast<std::size_t>(length));
    }
    return true;
}

inline std::string from_utf16(std::string_view bytes, bool little_endian) {
    const auto unit = [&](std::size_t at) {
        const int first = static_cast<unsigned char>(bytes[at]);
        const int second = static_cast<unsigned char>(bytes[at + 1]);
        return little_endian ? second << 8 | first : first << 8 | second;
    };
    std::string text;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        int code = unit(at);
        if ((code & 0xFC00) == 0xD800 && at + 3 < bytes.size() && (unit(at + 2) & 0xFC00) == 0xDC00) {
            at += 2;
            code = 0x10000 + ((code & 0x3FF) << 10 | (unit(at) & 0x3FF));
        }
        append_utf8(text, code);
    }
    return text;
}

inline DecodedText decode_text(std::string_view bytes) {
    DecodedText decoded;
    const bool little_endian = bytes.starts_with("\xFF\xFE") || (bytes.size() > 1 && bytes[1] == 0);
    if (little_endian || bytes.starts_with("\xFE\xFF") || bytes.starts_with('\0')) {
        decoded.text = from_utf16(bytes, little_endian);
    } else if (is_utf8(bytes)) {
        decoded.text = bytes;
    } else {
        decoded.guessed = true;
        for (const char byte : bytes) {
            append_utf8(decoded.text, static_cast<unsigned char>(byte));
        }
    }
    if (decoded.text.starts_with("\xEF\xBB\xBF")) {
        decoded.text.erase(0, 3);
    }
    return decoded;
}

/// A file's name, which is never UTF-16.
inline std::string decode_name(const std::string& name) {
    return is_utf8(name) ? name : decode_text("  " + name).text.substr(2);
}

} // namespace flipbook::detail
