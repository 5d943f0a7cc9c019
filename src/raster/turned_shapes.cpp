#include "raster/turned_shapes.hpp"

#include <cmath>

namespace flipbook::detail {
namespace {

bool place(const CellGrid& grid, const Sprite& sprite, const FrameEntry& frame, Shape& shape, Vec2& edge) {
    const Vec2 size{frame.frame_size[0], frame.frame_size[1]};
    const Vec2 ink{frame.ink_corner[0], frame.ink_corner[1]};
    // A mipmap's ink may reach anywhere in the frame.
    const float reach = grid.smallest_texel > 0 ? size.x + size.y : grid.filter_reach;
    const Vec2 low{std::max(ink.x - reach, 0.0F), std::max(ink.y - reach, 0.0F)};
    const Vec2 high{std::min(ink.x + static_cast<float>(frame.ink_size[0]) + reach, size.x),
                    std::min(ink.y + static_cast<float>(frame.ink_size[1]) + reach, size.y)};
    const Vec2 turn{std::cos(sprite.rotation), std::sin(sprite.rotation)};
    const Vec2 across = turn * sprite.scale.x;
    const Vec2 down = Vec2{-turn.y, turn.x} * sprite.scale.y;
    const auto cell_at = [&](float x, float y) {
        const Vec2 at = (sprite.position - grid.origin) + (across * (x - frame.pivot.x) + down * (y - frame.pivot.y));
        return Vec2{at.x * grid.zoom.x, at.y * grid.zoom.y} + grid.fraction + grid.whole;
    };
    const Vec2 first = cell_at(low.x, low.y);
    const Vec2 last = cell_at(high.x, high.y);
    const Vec2 atlas = Vec2{frame.atlas_corner[0], frame.atlas_corner[1]} - ink;
    shape = {{first.x, first.y, last.x, last.y},
             {low.x + atlas.x, low.y + atlas.y, high.x + atlas.x, high.y + atlas.y}};
    edge = cell_at(high.x, low.y) - first;
    return std::isfinite(first.x + first.y + last.x + last.y + edge.x + edge.y) &&
           !bounds_of_turned(grid, shape, edge).empty();
}

} // namespace

Bounds bounds_of_turned(const CellGrid& grid, const Shape& shape, Vec2 edge) {
    const auto [x0, y0, x2, y2] = shape.corners;
    const auto [left, right] = std::minmax({x0, x0 + edge.x, x2, x2 - edge.x});
    const auto [top, bottom] = std::minmax({y0, y0 + edge.y, y2, y2 - edge.y});
    const auto within = [](float value, int start, int length) {
        return static_cast<int>(std::clamp(value, static_cast<float>(start), static_cast<float>(start + length)));
    };
    const Rect clip = grid.clip;
    const float spare = grid.overhang + sampling_slack;
    return {within(left - spare, clip.x, clip.width), within(top - spare, clip.y, clip.height),
            within(right + spare + 1, clip.x, clip.width), within(bottom + spare + 1, clip.y, clip.height)};
}

void place_turned(const CellGrid& grid, std::span<const FrameEntry> frames, Block& block) {
    for (std::size_t i = 0; i < block.count; ++i) {
        if (block.states[i] == Block::turned &&
            !place(grid, *block.sprites[i], frames[block.frames[i]], block.shapes[i], block.edges[i])) {
            block.states[i] = Block::dropped;
        }
    }
}

} // namespace flipbook::detail
