#include "formats/io/text.hpp"

#include "formats/io/bytes.hpp"

#include <utf8proc.h>

#include <charconv>
#include <cmath>
#include <sstream>

namespace flipbook::detail {
namespace {

std::string from_utf16(const File& file) {
    const std::string_view bytes = file.chars();
    const auto unit_at = bytes[0] == '\xFF' ? little_endian_at : big_endian_at;
    std::u16string units(bytes.size() / 2, u'\0');
    for (std::size_t i = 0; i < units.size(); ++i) {
        units[i] = static_cast<char16_t>(unit_at(bytes, 2 * i, 2));
    }
    try {
        // This is the one conversion that the standard library has not deprecated.
        return utf8(Path(units));
    } catch (const std::runtime_error&) {
        not_utf8(file.path, "the text");
    }
}

} // namespace

bool is_utf8(std::string_view text) {
    // A level may be a hundred megabytes of digits, which need no decoding.
    const auto is_ascii = [](char byte) { return static_cast<unsigned char>(byte) < 0x80; };
    text.remove_prefix(static_cast<std::size_t>(std::find_if_not(text.begin(), text.end(), is_ascii) - text.begin()));
    return utf8proc_decompose(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), nullptr, 0,
                              utf8proc_option_t{}) >= 0;
}

void not_utf8(const Path& file, std::string_view what) {
    fail(ErrorCode::unsupported, file, ": ", what, " is in an encoding that flipbook does not read; save it as UTF-8");
}

std::string text_of(Load& load, const File& file) {
    load.count_text(file.path, std::ssize(file.bytes));
    const bool is_utf16 = file.chars().starts_with("\xFF\xFE") || file.chars().starts_with("\xFE\xFF");
    std::string text = is_utf16 ? from_utf16(file) : std::string(file.chars());
    // Some exporters end a file as C ends a string. No text has that character anywhere else.
    text.erase(text.find_last_not_of('\0') + 1);
    if (!is_utf8(text) || text.find('\0') != std::string::npos) {
        not_utf8(file.path, "the text");
    }
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    return text.starts_with(byte_order_mark) ? text.substr(byte_order_mark.size()) : std::move(text);
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::optional<double> number_in(std::string_view text) {
    text = trimmed(text);
    int integer = 0;
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), integer);
    if (problem == std::errc() && end == text.data() + text.size()) {
        return integer;
    }
    // Not every standard library has from_chars for doubles.
    std::istringstream stream{std::string(text)};
    stream.imbue(std::locale::classic());
    double value = 0;
    return stream >> value && stream.eof() ? std::optional(value) : std::nullopt;
}

int whole_number(Load& load, const Path& file, std::string_view what, std::string_view field, double value) {
    // Small enough that readers can add a few of them.
    constexpr double largest = 1e8;
    if (!(std::abs(value) <= largest)) {
        broken(file, what, ": ", field, " is out of range: ", value);
    }
    if (value != std::round(value)) {
        load.warn(file, what, ": ", field, " is ", value, ", and was rounded to a whole number");
    }
    return static_cast<int>(std::lround(value));
}

} // namespace flipbook::detail
