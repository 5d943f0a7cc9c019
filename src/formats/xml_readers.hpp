#pragma once

#include "formats/io/xml.hpp"

// The readers that `read_xml` chooses among.
namespace flipbook::detail {

SheetData read_xml_atlas(Load& load, const Path& file, pugi::xml_node root);
SheetData read_plist_atlas(Load& load, const Path& file, pugi::xml_node root);
SheetData read_tiled_xml(Load& load, const Path& file, pugi::xml_node root);

} // namespace flipbook::detail
