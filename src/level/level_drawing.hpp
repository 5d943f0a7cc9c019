#pragma once

#include "level/level_data.hpp"

namespace flipbook::detail {

/// Adds all of the level that touches an area of the world. `eye` is the camera's centre, if there is parallax.
void add_level(SpriteList& list, const LevelData& level, SheetId sheet, const Extent& area, std::optional<Point> eye);

} // namespace flipbook::detail
