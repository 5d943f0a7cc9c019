#include "batch/cull.hpp"

#include <cmath>

namespace flipbook::detail {

void Survey::merge(const Survey& other) {
    kept += other.kept;
    skipped += other.skipped;
    rotated |= other.rotated;
    tinted |= other.tinted;
    flashed |= other.flashed;
    lowest_layer = std::min(lowest_layer, other.lowest_layer);
    highest_layer = std::max(highest_layer, other.highest_layer);
}

Survey cull(const Job& job, std::size_t begin, std::size_t end, std::uint32_t* kept) {
    Survey survey;
    const Vec2 low = job.view.world_min;
    const Vec2 high = job.view.world_max;
    for (std::size_t i = begin; i < end; ++i) {
        const Sprite& sprite = job.sprites[i];
        const Vec2 at = sprite.position;
        const Catalog::Slot* slot = job.catalog->find(sprite.sheet);
        if (slot == nullptr || !std::isfinite(at.x) || !std::isfinite(at.y) || !std::isfinite(sprite.scale.x) ||
            !std::isfinite(sprite.scale.y) || !std::isfinite(sprite.rotation)) {
            ++survey.skipped;
            continue;
        }
        const float reach = slot->reach * std::max(std::abs(sprite.scale.x), std::abs(sprite.scale.y));
        const bool near =
            at.x + reach >= low.x && at.x - reach <= high.x && at.y + reach >= low.y && at.y - reach <= high.y;
        if (!sprite.visible || (job.cull && (!near || sprite.tint.a == 0))) {
            continue;
        }
        kept[survey.kept++] = static_cast<std::uint32_t>(i);
        survey.rotated |= sprite.rotation != 0;
        survey.tinted |= sprite.tint != Color{255, 255, 255, 255} || sprite.blend != Blend::normal;
        survey.flashed |= sprite.flash.a != 0;
        survey.lowest_layer = std::min<int>(survey.lowest_layer, sprite.layer);
        survey.highest_layer = std::max<int>(survey.highest_layer, sprite.layer);
    }
    return survey;
}

} // namespace flipbook::detail
