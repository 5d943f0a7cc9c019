#pragma once

#include "sheet/sheet_data.hpp"

#include <flipbook/sprite.hpp>
#include <flipbook/sprite_extras.hpp>

namespace flipbook::detail {

/// The frame's colour at that offset from the sprite's position; nothing if the sprite is not shown there.
std::optional<Color> texel_under(const SheetData& sheet, const Sprite& sprite, const Crop& crop, Vec2 offset, Time now);

} // namespace flipbook::detail
