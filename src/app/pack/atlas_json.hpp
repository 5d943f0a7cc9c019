#pragma once

#include "app/pack/layout.hpp"

namespace flipbook::app {

/// "out.png" for the first page, then "out-1.png" and so on.
Path page_path(const Path& output, std::size_t page, const char* extension);

/// One text a page. The first describes the whole sheet; PixiJS alone needs the others.
std::vector<std::string> atlas_texts(const Sheet& sheet, const AtlasLayout& layout, const Path& output);

} // namespace flipbook::app
