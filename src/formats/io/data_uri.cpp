#include "formats/io/base64.hpp"
#include "formats/io/linked_file.hpp"

namespace flipbook::detail {
namespace {

/// -1 for any other letter. Base64 has two spellings of its last two digits.
constexpr int base64_digit(char letter) {
    return letter >= 'A' && letter <= 'Z'   ? letter - 'A'
           : letter >= 'a' && letter <= 'z' ? letter - 'a' + 26
           : letter >= '0' && letter <= '9' ? letter - '0' + 52
           : letter == '+' || letter == '-' ? 62
           : letter == '/' || letter == '_' ? 63
                                            : -1;
}

} // namespace

std::optional<std::vector<std::byte>> from_base64(std::string_view text) {
    std::vector<std::byte> bytes;
    bytes.reserve(text.size() / 4 * 3);
    unsigned bits = 0;
    int count = 0;
    for (const char letter : text) {
        const int digit = base64_digit(letter);
        if (digit >= 0) {
            bits = (bits & 0xFF) << 6 | static_cast<unsigned>(digit);
            count += 6;
        } else if (std::string_view("= \t\r\n").find(letter) == std::string_view::npos) {
            return std::nullopt;
        }
        if (count >= 8) {
            count -= 8;
            bytes.push_back(static_cast<std::byte>(bits >> count));
        }
    }
    return bytes;
}

File read_data_uri(const Path& holder, std::string_view uri) {
    const std::size_t comma = uri.find(',');
    if (comma == std::string_view::npos || !uri.substr(0, comma).ends_with(";base64")) {
        broken(holder, "an embedded image should be a data URI in base64");
    }
    std::optional<std::vector<std::byte>> bytes = from_base64(uri.substr(comma + 1));
    if (!bytes) {
        broken(holder, "an embedded image is not valid base64");
    }
    return {Path(holder) += " (embedded image)", std::move(*bytes)};
}

} // namespace flipbook::detail
