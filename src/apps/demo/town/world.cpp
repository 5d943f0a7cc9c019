#include "apps/demo/town/shot.hpp"

#include <cmath>

namespace flipbook::app::town {
namespace {

using namespace std::chrono_literals;

constexpr float water_depth = 6;

bool wades(const Shot& shot, const Walker& walker) {
    return walker.height == 0 && shot.game.map().ground_at(walker.at) == Ground::water;
}

/// It jumps and wades, and is sorted by the ground under it.
std::pair<Sprite, SpriteExtras> figure_of(const Shot& shot, const Walker& walker, const Art& look,
                                          const Playback& playback, float scale) {
    const bool is_wet = wades(shot, walker);
    const Pose pose = look.sheet().pose(playback, shot.now);
    const Rect trim = look.sheet().frames()[pose.frame].trim;
    const auto soles = static_cast<float>(trim.y + trim.height);
    const float lift = walker.height + (soles - pose.pivot.y) * scale - (is_wet ? water_depth - 2 : 0);
    return {{.sheet = look.id(),
             .playback = playback,
             .position = walker.at - Vec2{0, lift},
             .scale = {walker.heading.x < 0 ? -scale : scale, scale}},
            {.sort_y = walker.at.y, .crop = {.bottom = is_wet ? soles - water_depth / scale : Crop::beyond}}};
}

void add_shadow(SpriteList& list, const Shot& shot, Vec2 at, Vec2 scale) {
    list.add(shot.art.blob.sprite(
        {.position = at, .scale = scale, .tint = {168, 164, 204}, .layer = shadow_layer, .blend = Blend::multiply}));
}

void add_footing(SpriteList& list, const Shot& shot, const Walker& walker) {
    if (wades(shot, walker)) {
        list.add(shot.art.ripple.sprite({.position = walker.at - Vec2{0, 2}, .layer = shadow_layer}));
    } else {
        add_shadow(list, shot, walker.at - Vec2{0, 1}, Vec2{1, 1} * (1 - walker.height / 60));
    }
}

void add_dogs(SpriteList& list, const Shot& shot) {
    const Sheet& sheet = shot.art.dog.sheet();
    const int idle = sheet.find_clip("idle").value_or(0);
    const int walk = sheet.find_clip("walk").value_or(idle);
    const int sit = sheet.find_clip("sit").value_or(idle);
    for (const TownDog& dog : shot.game.dogs()) {
        const auto index = static_cast<int>(list.size());
        const int clip = dog.moves ? walk : dog.sits && !wades(shot, dog) ? sit : idle;
        auto [sprite, extras] =
            figure_of(shot, dog, shot.art.dog, sheet.play(clip, index * -37ms, {.repeat = 0}), shot.art.dog_scale);
        extras.palette = shot.art.coats[index % shot.art.coats.size()];
        list.add(sprite, extras);
    }
    for (const TownDog& dog : shot.game.dogs()) {
        add_footing(list, shot, dog);
    }
}

void add_people(SpriteList& list, const Shot& shot) {
    const TownArt& art = shot.art;
    const Walker& player = shot.game.player();
    const int carried = shot.game.carried();
    const int view = std::abs(player.heading.x) >= std::abs(player.heading.y) ? 1 : player.heading.y > 0 ? 0 : 2;
    const int row = view + (carried > 0 ? 3 : 0);
    const int still = player.height > 0 ? 1 : 0;
    const Playback playback = player.moves && player.height == 0
                                  ? art.person.sheet().play(row, {})
                                  : art.person.sheet().play(row, {}, {.min_frame = still, .max_frame = still});
    const auto [body, extras] = figure_of(shot, player, art.person, playback, 1);
    add_doll(list, body, art.person, std::span(art.outfit).first(1 + carried), shot.now, extras);
    add_footing(list, shot, player);
    if (const std::optional<Vec2> spot = shot.game.map().stall_spot()) {
        list.add(art.person.sprite({.playback = art.person.sheet().hold(0), .position = *spot}),
                 {.palette = art.shopkeeper});
    }
}

void add_prop(SpriteList& list, const Shot& shot, const Prop& prop) {
    constexpr std::array<Vec2, prop_kinds> shadows{
        {{4.5, 2}, {2, 2}, {1.4, 1}, {0.6, 0.7}, {1, 0.5}, {3.5, 2}, {3, 2}, {1, 1}}};
    const TownArt& art = shot.art;
    const auto kind = static_cast<std::size_t>(prop.kind);
    SpriteExtras extras{.sort_y = prop.at.y};
    if (prop.kind == PropKind::house) {
        extras.palette = art.roofs[prop.roof % art.roofs.size()][shot.dusk > 0.3F ? 1 : 0];
    } else if (prop.leaves == "autumn" || prop.leaves == "blossom") {
        extras.palette = prop.leaves == "autumn" ? art.autumn : art.blossom;
    }
    list.add(prop.sprite, extras);
    add_shadow(list, shot, prop.at + Vec2{1, -2}, shadows[kind]);
}

} // namespace

void add_world(SpriteList& list, const Shot& shot) {
    add_dogs(list, shot);
    add_people(list, shot);
    shot.game.map().level().add(list, shot.camera);
    for (const Prop& prop : shot.game.map().props()) {
        add_prop(list, shot, prop);
    }
    for (const Vec2 bone : shot.game.bones()) {
        list.add(shot.art.bone.sprite({.position = bone - Vec2{0, 3}}));
        add_shadow(list, shot, bone, {0.75, 0.5});
    }
}

} // namespace flipbook::app::town
