#include "render/nodes/guests.hpp"

namespace flipbook::detail {

void make_stand_in(const ArrangedList& list, const SpriteRun& run, const DrawJob& job, Sprite& sprite,
                   SpriteExtras& extras) {
    const UploadedSheet* const sheet = job.sheets->find(sprite.sheet);
    if (sheet == nullptr || !is_finite(sprite.position) || !is_finite(sprite.scale) ||
        !list.is_sound(run.group, *job.sheets, job.now)) {
        sprite.rotation = NAN;
        return;
    }
    const float radius = sheet->radius_of(Access::state(sprite.playback));
    double reach = double{run.first_figure != no_node ? run.reach : radius + job.margin_reach()} *
                   std::max(std::abs(sprite.scale.x), std::abs(sprite.scale.y));
    if (run.group != no_node) {
        const GroupNode& group = list.nodes->groups[run.group];
        const GroupNode& root = list.nodes->groups[group.root];
        const Affine to_world = group.sprites_to_world();
        const Point from_anchor = to_world(sprite.position) - root.own.position;
        reach = reach * to_world.most_stretch() + std::abs(from_anchor.x) + std::abs(from_anchor.y);
        sprite.position = root.own.position;
        sprite.layer = root.own.layer;
        extras.sort_y = root.sorting_point().y != root.own.position.y ? root.own.sort_y : std::nullopt;
    }
    sprite.scale = Vec2{1, 1} * static_cast<float>(std::min(reach / radius, 1e30));
}

} // namespace flipbook::detail
