#pragma once

#include "formats/io/json_output.hpp"

namespace flipbook::app {

using Json = detail::OutputJson;
using detail::json_number;
using detail::json_point;
using detail::json_safe;

} // namespace flipbook::app
