#include "apps/demo/town/shot.hpp"

#include <cmath>

namespace flipbook::app::town {

std::optional<Lighting> add_lamplight(SpriteList& list, const Shot& shot, std::vector<Light>& lights) {
    constexpr Color noon{255, 255, 255}, evening{206, 172, 180}, night{50, 56, 112};
    if (shot.dusk == 0) {
        return std::nullopt;
    }
    // They come up as the daylight goes, so that the two together stay short of white.
    const float lit = shot.dusk * shot.dusk;
    const Color flame = Color{255, 180, 84}.with_opacity(lit);
    const auto add_glow = [&](Vec2 at, float size, float strength) {
        list.add(shot.art.glow.sprite({.position = at,
                                       .scale = {size, size},
                                       .tint = flame.with_opacity(shot.dusk * strength),
                                       .layer = glow_layer,
                                       .blend = Blend::additive}));
    };
    lights.clear();
    for (const Prop& prop : shot.game.map().props()) {
        if (prop.kind == PropKind::lamp) {
            add_glow(prop.at - Vec2{0, 30}, 0.3F, 0.55F);
            lights.push_back({.position = prop.at - Vec2{0, 12}, .radius = 74, .color = flame, .intensity = 0.85F});
        } else if (prop.kind == PropKind::house) {
            for (const float side : {-18.5F, 18.5F}) {
                add_glow(prop.at + Vec2{side, -18}, 0.25F, 0.3F);
                lights.push_back({.position = prop.at + Vec2{side, -15}, .radius = 27, .color = flame});
            }
        }
    }
    // The player's torch.
    const Walker& player = shot.game.player();
    const Color beam = Color{255, 244, 200}.with_opacity(lit);
    const Vec2 hand = player.at - Vec2{0, 10 + player.height};
    lights.push_back({.position = hand, .radius = 26, .color = beam, .intensity = 0.7F});
    lights.push_back({.position = hand,
                      .radius = 120,
                      .color = beam,
                      .direction = std::atan2(player.heading.y, player.heading.x),
                      .spread = 1.1F,
                      .softness = 0.5F});
    return Lighting{.ambient =
                        shot.dusk < 0.5F ? mix(noon, evening, shot.dusk * 2) : mix(evening, night, shot.dusk * 2 - 1),
                    .lights = lights,
                    .highest_layer = glow_layer - 1};
}

} // namespace flipbook::app::town
