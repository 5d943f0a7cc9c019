#pragma once

#include "formats/io/json_output.hpp"

namespace flipbook::app {

using Json = detail::OutputJson;
using detail::json_number;
using detail::json_point;

/// For a report, in which a byte that is not UTF-8 may become U+FFFD.
inline std::string report_text(const Json& json) {
    const bool ascii_only = true; // So that no name can steer a terminal.
    return json.dump(-1, ' ', ascii_only, Json::error_handler_t::replace);
}

} // namespace flipbook::app
