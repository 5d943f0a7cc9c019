#pragma once

#include "formats/io/load.hpp"

namespace flipbook::detail {

/// The images in a folder and in all below it, as paths from it, in no order. Links to folders are followed, unless
/// they lead back. Hidden files are left out.
std::vector<Path> images_under(Load& load, const Path& folder);

} // namespace flipbook::detail
