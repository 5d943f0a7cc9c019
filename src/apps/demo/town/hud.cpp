#include "apps/demo/town/hud.hpp"

#include "apps/shell/text.hpp"

#include <cmath>

namespace flipbook::app::town {
namespace {

using namespace std::chrono_literals;

Color health_color(float health) {
    return health < 0.35F ? Color{255, 84, 84} : health < 0.65F ? Color{255, 196, 64} : Color{120, 230, 100};
}

Vec2 floored(Vec2 point) {
    return {std::floor(point.x), std::floor(point.y)};
}

Vec2 panel_pixels_in(Size window, float panel_zoom) {
    return floored(Vec2{window.width, window.height} / panel_zoom);
}

void add_tag(SpriteList& list, const Shot& shot, const TownDog& dog, bool is_in_reach) {
    add_rectangle(list, {.position = {-10, -1}, .tint = darkest}, {20, 4});
    add_rectangle(list, {.position = {-9, 0}, .tint = health_color(dog.health)}, {18 * dog.health, 2});
    shot.art.font.add(list, {.position = {0, -11}, .tint = is_in_reach ? gold : paper},
                      is_in_reach ? message("E: feed ", dog.name) : std::string(dog.name),
                      {.anchor = {0.5, 0}, .outline = darkest});
    if (dog.fed_at && shot.now - *dog.fed_at < 2s) {
        list.add(shot.art.heart.sprite({.position = {-0.5, -16 - 10 * to_seconds(shot.now - *dog.fed_at)}}));
    }
}

/// They stand in the world, and keep the size of a panel's pixels, which is `scale`.
void add_tags(SpriteList& list, const Shot& shot, Vec2 scale) {
    const FloatRect seen = shot.camera.visible();
    const FloatRect nearby{Vec2{seen.x, seen.y} - scale * 40, Vec2{seen.width, seen.height} + scale * 80};
    const std::span<const TownDog> dogs = shot.game.dogs();
    const std::optional<std::size_t> in_reach = shot.game.dog_in_reach();
    for (std::size_t i = 0; i < dogs.size(); ++i) {
        if (const Vec2 at = dogs[i].at - Vec2{0, 20 + dogs[i].height}; nearby.contains(at)) {
            const GroupScope tag = list.group({.position = at,
                                               .scale = scale,
                                               .layer = tag_layer,
                                               .sort_y = dogs[i].at.y + (i == in_reach ? 2 * nearby.height : 0)});
            add_tag(list, shot, dogs[i], i == in_reach);
        }
    }
    if (const std::optional<Vec2> goal = shot.game.goal()) {
        add_ring(list, {.position = *goal, .scale = {scale.x, scale.y * 0.6F}, .tint = gold, .layer = tag_layer}, 7,
                 1.5);
    }
}

void add_dialogue(SpriteList& list, const Shot& shot, const Speech& speech, Vec2 screen) {
    const TextStyle style{.width = std::min(screen.x - 36, 300.0F)};
    const TextLayout words(shot.art.font, speech.words, style);
    const Vec2 size{*style.width + 24, words.size().y + 29};
    const GroupScope box = list.group({.position = floored({(screen.x - size.x) / 2, screen.y - size.y - 8})});
    shot.art.panel.add(list, {}, size);
    shot.art.font.add(list, {.position = {12, 8}, .tint = {190, 56, 72}}, speech.speaker, {.shadow = {232, 210, 168}});
    const auto typed = static_cast<std::size_t>((shot.now - speech.since) / 9ms);
    words.add(list, {.position = {12, 21}, .tint = darkest}, typed);
}

} // namespace

FloatRect Hud::inventory_place(Size window) const {
    return {{panel_pixels_in(window, panel_zoom).x - Inventory::size.x - 6, 2 * Minimap::radius + 17}, Inventory::size};
}

void Hud::add(SpriteList& list, const Shot& shot) {
    const Vec2 scale = Vec2{1, 1} * (panel_zoom / shot.camera.zoom);
    add_tags(list, shot, scale);
    if (const Walker& player = shot.game.player(); name_tag.is_open() || !name_tag.name().empty()) {
        const GroupScope tag = list.group({.position = player.at - Vec2{0, 30 + player.height},
                                           .scale = scale,
                                           .layer = tag_layer,
                                           .sort_y = std::numeric_limits<float>::max()});
        name_tag.add(list, shot);
    }
    const GroupScope screen = list.group({.position = shot.camera.to_world({}), .scale = scale, .layer = panel_layer});
    const FloatRect bag = inventory_place(shot.camera.viewport);
    {
        const GroupScope map = list.group({.position = {bag.x + bag.width / 2, Minimap::radius + 9}});
        minimap.add(list, shot, panel_zoom);
    }
    {
        const GroupScope panel = list.group({.position = {bag.x, bag.y}});
        inventory.add(list, shot);
    }
    if (const std::optional<Speech>& speech = shot.game.speech()) {
        add_dialogue(list, shot, *speech, panel_pixels_in(shot.camera.viewport, panel_zoom));
    }
}

} // namespace flipbook::app::town
