#pragma once

#include "formats/io/value.hpp"

namespace flipbook::detail {

Json parse_json(Load& load, const File& file);
/// `text` is from that file, and is already counted.
Json parse_json(Load& load, const Path& file, std::string_view text);

} // namespace flipbook::detail
