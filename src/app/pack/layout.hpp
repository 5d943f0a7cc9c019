#pragma once

#include "app/commands.hpp"
#include "app/progress.hpp"
#include "formats/native/packed_atlas_writer.hpp"

namespace flipbook::app {

using detail::AtlasLayout;

AtlasLayout lay_out(const Sheet& sheet, const PackArguments& arguments, Progress& progress);
Image page_image(const AtlasLayout& layout, std::size_t page);

} // namespace flipbook::app
