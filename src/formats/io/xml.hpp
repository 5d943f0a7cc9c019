#pragma once

#include "formats/io/load.hpp"

#include <pugixml.hpp>

namespace flipbook::detail {

pugi::xml_document parse_xml(Load& load, const File& file);
/// In any letter case.
std::optional<std::string_view> attribute(pugi::xml_node node, std::string_view lower_name);

} // namespace flipbook::detail
