#include "apps/demo/town/hud.hpp"

#include <cmath>

namespace flipbook::app::town {
namespace {

/// Pixels of a panel for each of the world.
constexpr float map_scale = 0.125F;
constexpr Color beyond_the_town{47, 84, 62};

} // namespace

void Minimap::paint(const Shot& shot, float panel_zoom, DrawOptions options) {
    const auto side = static_cast<int>(2 * radius * panel_zoom);
    picture_.resize({side, side});
    const Shot from_above{
        shot.art, shot.game, {picture_.size(), shot.game.player().at, map_scale * panel_zoom}, 0, shot.now};
    world_.clear();
    add_world(world_, from_above);

    options.filter = Filter::smooth;
    if (options.target) {
        options.target->viewport = picture_.size();
    }
    picture_.paint(beyond_the_town, [&] { renderer_.draw(world_, from_above.camera, shot.now, options); });
}

void Minimap::add(SpriteList& list, const Shot& shot, float panel_zoom) {
    const Walker& player = shot.game.player();
    {
        const float disc_scale = 2 * radius / static_cast<float>(shot.art.disc.sheet().frames()[0].size.width);
        const GroupScope round = list.group({.mask = shot.art.disc.sprite({.scale = {disc_scale, disc_scale}})});
        list.add(picture_.sprite({.scale = Vec2{1, 1} / panel_zoom}));
        for (const TownDog& dog : shot.game.dogs()) {
            if (dog.health < 0.35F) {
                add_circle(list, {.position = (dog.at - player.at) * map_scale, .tint = {232, 36, 52}}, 1.2F);
            }
        }
    }
    constexpr std::array<Vec2, 4> arrow{{{4.5, 0}, {-3, 3.2}, {-1.4, 0}, {-3, -3.2}}};
    const float heading = std::atan2(player.heading.y, player.heading.x);
    add_polygon(list, {.scale = {1.5, 1.5}, .rotation = heading, .tint = darkest}, arrow);
    add_polygon(list, {.rotation = heading, .tint = paper}, arrow);
    add_ring(list, {.tint = darkest}, radius + 3, 4);
    add_ring(list, {.tint = {217, 147, 74}}, radius + 2, 2);
    // The rim fills with gold as the dogs are fed.
    constexpr float quarter_turn = 1.5707964F;
    add_arc(list, {.rotation = -quarter_turn, .tint = gold}, radius + 2, 2, 0,
            quarter_turn * static_cast<float>(shot.game.meals()) / 5);
}

} // namespace flipbook::app::town
