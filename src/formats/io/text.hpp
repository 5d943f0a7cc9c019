#pragma once

#include "formats/io/load.hpp"

namespace flipbook::detail {

bool is_utf8(std::string_view text);
/// `what` is the text, or the name, that is not.
[[noreturn]] void not_utf8(const Path& file, std::string_view what);
/// A text file as UTF-8 with no byte order mark. Throws unless it is UTF-8, or UTF-16 with such a mark.
std::string text_of(Load& load, const File& file);

std::string_view trimmed(std::string_view text);
/// Reads "4", " 4.0" and "+4e0" alike, in any locale.
std::optional<double> number_in(std::string_view text);
/// A count or a position. Warns if it has to round, and throws if it is out of range.
int whole_number(Load& load, const Path& file, std::string_view what, std::string_view field, double value);

} // namespace flipbook::detail
