#pragma once

#include "formats/io/load.hpp"

namespace flipbook::detail {

using Triangle = std::array<Vec2, 3>;

/// Row by row, whether the centre of each pixel of `area` is in a triangle or on its edge.
std::vector<bool> pixels_inside(const std::vector<Triangle>& triangles, Rect area);

} // namespace flipbook::detail
