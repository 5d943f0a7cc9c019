#pragma once

#include "formats/io/load.hpp"

namespace flipbook::detail {

/// A text file as UTF-8 with no byte order mark, from UTF-8, UTF-16 or Latin-1.
std::string text_of(Load& load, const File& file);

std::string_view trimmed(std::string_view text);
/// Reads "4", " 4.0" and "+4e0" alike, in any locale.
std::optional<double> number_in(std::string_view text);
/// A count or a position. Warns if it has to round, and throws if it is out of range.
int whole_number(Load& load, const Path& file, std::string_view what, std::string_view field, double value);

} // namespace flipbook::detail
