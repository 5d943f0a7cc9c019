#pragma once

#include <flipbook/sprite_list.hpp>

#include <span>

namespace flipbook {

/// `anchor` is the point that sits on the sprite's position, as a fraction of the size. The edges are hard, as a
/// sprite's are.
FLIPBOOK_API void add_rectangle(SpriteList& list, const Sprite& like, Vec2 size, Vec2 anchor = {});
/// The outline lies inside the size. Its sides do not overlap, so it may be translucent.
FLIPBOOK_API void add_outline(SpriteList& list, const Sprite& like, Vec2 size, float thickness = 1, Vec2 anchor = {});
/// From the sprite's position to another point of the world. The thickness is in the world's units too.
FLIPBOOK_API void add_line(SpriteList& list, const Sprite& like, Vec2 to, float thickness = 1);

/// With `add_rounded_outline`, as the first two above, with round corners. These and the shapes below have smooth
/// edges.
FLIPBOOK_API void add_rounded_rectangle(SpriteList& list, const Sprite& like, Vec2 size, float corner_radius,
                                        Vec2 anchor = {});
FLIPBOOK_API void add_rounded_outline(SpriteList& list, const Sprite& like, Vec2 size, float corner_radius,
                                      float thickness = 1, Vec2 anchor = {});
/// About the sprite's position.
FLIPBOOK_API void add_circle(SpriteList& list, const Sprite& like, float radius);
/// The ring lies inside the radius.
FLIPBOOK_API void add_ring(SpriteList& list, const Sprite& like, float radius, float thickness = 1);
/// The part of that ring between two angles, in radians from +x toward +y. As thick as its radius, it is a slice of
/// pie.
FLIPBOOK_API void add_arc(SpriteList& list, const Sprite& like, float radius, float thickness, float from, float to);
/// Any outline, concave too, with points that count from the sprite's position. Where it winds round twice there is a
/// hole. This and `add_polyline` throw `over_limit` for over 65,536 points, or for a tangle in which some 1,000 edges
/// lie side by side.
FLIPBOOK_API void add_polygon(SpriteList& list, const Sprite& like, std::span<const Vec2> points);
/// A line through the points, with round ends and corners. It covers no pixel twice, so it may be translucent.
FLIPBOOK_API void add_polyline(SpriteList& list, const Sprite& like, std::span<const Vec2> points, float thickness = 1);

/// Shows a sprite's frame in grey, its boxes in a colour for each name, and its pivot as a cross. They are in
/// front of every layer. `thickness` is in the world's units.
FLIPBOOK_API void add_guides(SpriteList& list, const Sheet& sheet, const Sprite& sprite, Time now, float thickness = 1);

/// One white pixel, with its pivot at the top left: for a sprite of one colour that you keep and change, such as a bar
/// in a crowd.
FLIPBOOK_API Sheet shape_sheet();

} // namespace flipbook
