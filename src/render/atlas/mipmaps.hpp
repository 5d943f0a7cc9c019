#pragma once

#include "render/atlas/atlas_tiles.hpp"

namespace flipbook::detail {

/// Half the size, rounded up, each pixel the average of those it covers.
Picture halved(const Picture& picture);

/// The pictures at full size, then halved again and again until all are one pixel.
std::vector<AtlasTiles> mip_levels_of(const std::vector<Picture>& pictures, bool trim);

} // namespace flipbook::detail
