#include "level/object_shapes.hpp"

namespace flipbook::detail {

std::vector<Vec2> corners_of(Point top_left, Point size) {
    return {top_left.rounded(), (top_left + Point{size.x, 0}).rounded(), (top_left + size).rounded(),
            (top_left + Point{0, size.y}).rounded()};
}

void transform_object(LevelObject& object, const Affine& by) {
    const Point heading = by.step(Affine::of({}, {1, 1}, object.rotation).x_axis);
    // Adding 0 turns -0 into 0.
    object.rotation = static_cast<float>(std::atan2(heading.y, heading.x)) + 0.0F;
    object.position = by(object.position).rounded();
    Extent extent;
    for (Vec2& point : object.points) {
        point = by(point).rounded();
        extent.include(point);
    }
    object.bounds = extent.is_empty() ? FloatRect{object.position, {}} : rect_of(extent);
}

void add_tile_shapes(std::vector<LevelObject>& shapes, const LevelData& level, const LevelTile& tile,
                     const Sprite& sprite, std::size_t layer) {
    const TilesetRecord& tileset = level.tileset_records[tile.tileset];
    const auto info = tileset.infos.find(tile.id);
    if (info == tileset.infos.end()) {
        return;
    }
    const Size size = tileset.pictures[tile.id].size;
    const Affine to_world =
        Affine::of(sprite.position, {sprite.scale.x, sprite.scale.y * y_sign(level.y_axis())}, sprite.rotation) *
        (tile.flip_diagonal ? Affine{{0, 1}, {1, 0}} : Affine{}) * Affine::shift(Point(size.width, size.height) * -0.5);
    for (const LevelObject& own : info->second.shapes) {
        LevelObject& shape = shapes.emplace_back(own);
        shape.layer = layer;
        transform_object(shape, to_world);
    }
}

} // namespace flipbook::detail
