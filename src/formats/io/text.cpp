#include "formats/io/text.hpp"

#include "formats/io/encoding.hpp"

#include <charconv>
#include <cmath>
#include <sstream>

namespace flipbook::detail {

std::string text_of(Load& load, const File& file) {
    load.count_text(file.path, std::ssize(file.bytes));
    DecodedText decoded = decode_text(file.chars());
    if (decoded.guessed) {
        load.warn(file.path, "the text is neither UTF-8 nor UTF-16, so it was read as Latin-1");
    }
    return std::move(decoded.text);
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
