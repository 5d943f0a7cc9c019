#pragma once

#include "sheet/sheet_data.hpp"

#include <flipbook/sprite.hpp>

namespace flipbook::detail {

/// Whether the sprite is shown, and its frame at least half opaque, at a point of the world.
bool covers(const SheetData& sheet, const Sprite& sprite, Vec2 point, Time now);

} // namespace flipbook::detail
