#include "render/pick.hpp"

#include "animation/hit.hpp"

#include <cmath>

namespace flipbook::detail {

void Picker::offer(std::size_t index, const Sprite& sprite, const SpriteExtras& extras) {
    if (sprite.layer < options_.lowest_layer || sprite.layer > options_.highest_layer) {
        return;
    }
    const UploadedSheet* uploaded = sheets_.find(sprite.sheet);
    const std::pair depth{sprite.layer, depth_key(sorting_y(extras, sprite.position.y), options_.sort)};
    if (uploaded == nullptr || (topmost_ && depth <= topmost_depth_)) {
        return;
    }
    const Vec2 offset = point_ - sprite.position;
    const float radius = uploaded->radius * std::max(std::abs(sprite.scale.x), std::abs(sprite.scale.y));
    if (std::abs(offset.x) <= radius && std::abs(offset.y) <= radius &&
        covers(Access::data(uploaded->sheet), sprite, CropColumn::pack(extras, 0), point_, now_)) {
        topmost_ = index;
        topmost_depth_ = depth;
    }
}

} // namespace flipbook::detail
