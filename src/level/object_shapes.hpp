#pragma once

#include "level/level_data.hpp"

namespace flipbook::detail {

inline Extent extent_of(FloatRect rect) {
    return {{rect.x, rect.y}, {double{rect.x} + rect.width, double{rect.y} + rect.height}};
}

inline FloatRect rect_of(const Extent& extent) {
    return {extent.low.rounded(), (extent.high - extent.low).rounded()};
}

/// Clockwise from the top left.
std::vector<Vec2> corners_of(Point top_left, Point size);
/// Moves its position, rotation and points, and sets its bounds.
void transform_object(LevelObject& object, const Affine& by);
/// Appends the collision shapes of a tile that is drawn as that sprite.
void add_tile_shapes(std::vector<LevelObject>& shapes, const LevelData& level, const LevelTile& tile,
                     const Sprite& sprite, std::size_t layer);

} // namespace flipbook::detail
