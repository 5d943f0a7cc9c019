#include "renderer/pick.hpp"

#include "animation/hit.hpp"
#include "batch/sorter.hpp"

#include <cmath>

namespace flipbook::detail {

std::optional<std::size_t> topmost_at(const SheetStore& sheets, std::span<const Sprite> sprites, Vec2 point, Time now,
                                      Sort sort) {
    std::optional<std::size_t> top;
    const auto depth = [&](const Sprite& sprite) { return std::pair{sprite.layer, depth_key(sprite, sort)}; };
    for (std::size_t i = sprites.size(); i-- > 0;) {
        const Sprite& sprite = sprites[i];
        const UploadedSheet* uploaded = sheets.find(sprite.sheet);
        if (uploaded == nullptr || (top && depth(sprite) <= depth(sprites[*top]))) {
            continue;
        }
        const Vec2 offset = point - sprite.position;
        const float radius = uploaded->radius * std::max(std::abs(sprite.scale.x), std::abs(sprite.scale.y));
        if (std::abs(offset.x) <= radius && std::abs(offset.y) <= radius &&
            covers(Access::data(uploaded->sheet), sprite, point, now)) {
            top = i;
        }
    }
    return top;
}

} // namespace flipbook::detail
