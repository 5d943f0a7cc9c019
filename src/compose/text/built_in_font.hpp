#pragma once

#include "formats/fonts/font_source.hpp"

namespace flipbook::detail {

FontSource built_in_font();

} // namespace flipbook::detail
