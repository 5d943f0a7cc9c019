#pragma once

#include "apps/shell/commands.hpp"
#include "apps/shell/text.hpp"
#include "formats/native/packed_atlas_writer.hpp"

namespace flipbook::app {

using detail::AtlasLayout;

AtlasLayout lay_out(const Sheet& sheet, const PackArguments& arguments, Progress& progress);
Image page_image(const AtlasLayout& layout, std::size_t page);

} // namespace flipbook::app
