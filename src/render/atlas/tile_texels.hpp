#pragma once

#include "render/atlas/atlas_tiles.hpp"

namespace flipbook::detail {

/// The premultiplied texels of `tile.padded()`. The padding is what a sampler clamped to the
/// untrimmed frame would find there: copies of the frame's edge, or else nothing.
void padded_texels(const Tile& tile, bool swap_red_and_blue, std::vector<Color>& out);

} // namespace flipbook::detail
