#pragma once

#include "sheet/sheet_data.hpp"

#include <flipbook/sprite.hpp>
#include <flipbook/sprite_extras.hpp>

namespace flipbook::detail {

/// Whether the sprite is shown, and its frame at least half opaque, at a point of the world.
bool covers(const SheetData& sheet, const Sprite& sprite, const Crop& crop, Vec2 point, Time now);

} // namespace flipbook::detail
