#pragma once

#include <flipbook/sprite_list.hpp>

namespace flipbook {

/// One white pixel, which the tint colours.
FLIPBOOK_API Sheet shape_sheet();

/// `anchor` is the point that sits on the sprite's position, as a fraction of the size.
FLIPBOOK_API void add_rectangle(SpriteList& list, const Sprite& like, Vec2 size, Vec2 anchor = {});
/// The outline lies inside the size. Its sides do not overlap, so it may be translucent.
FLIPBOOK_API void add_outline(SpriteList& list, const Sprite& like, Vec2 size, float thickness = 1, Vec2 anchor = {});
/// From the sprite's position to another point of the world. The thickness is in the world's units too.
FLIPBOOK_API void add_line(SpriteList& list, const Sprite& like, Vec2 to, float thickness = 1);

/// Shows a sprite's frame in grey, its boxes in a colour for each name, and its pivot as a cross. They are in
/// front of every layer. `shapes` is the upload of `shape_sheet`, and `thickness` is in the world's units.
FLIPBOOK_API void add_guides(SpriteList& list, SheetId shapes, const Sheet& sheet, const Sprite& sprite, Time now,
                             float thickness = 1);

} // namespace flipbook
