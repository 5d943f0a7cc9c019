#pragma once

#include "formats/io/load.hpp"

namespace flipbook::detail {

constexpr bool is_data_uri(std::string_view name) {
    return name.starts_with("data:");
}

/// The file that a data URI in `holder` spells out in base64.
File read_data_uri(const Path& holder, std::string_view uri);

} // namespace flipbook::detail
