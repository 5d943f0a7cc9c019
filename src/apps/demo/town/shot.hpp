#pragma once

#include "apps/demo/town/art.hpp"
#include "apps/demo/town/game.hpp"

namespace flipbook::app::town {

/// From the back. The level's own layers lie on both sides of the first two. The light falls on all below `glow_layer`.
enum Layer : std::int16_t { shadow_layer = -1, standing_layer, glow_layer = 10'000, tag_layer, panel_layer };

/// All that one frame is made from.
struct Shot {
    const TownArt& art;
    const Game& game;
    Camera camera;
    /// From 0 by day to 1 at night.
    float dusk = 0;
    Time now{};
};

/// The dogs come first, in the game's order, so that a picked sprite's index is its dog's.
void add_world(SpriteList& list, const Shot& shot);
/// Adds the glow round each lamp, and fills `lights`, which the result refers to. By day there is none.
std::optional<Lighting> add_lamplight(SpriteList& list, const Shot& shot, std::vector<Light>& lights);

} // namespace flipbook::app::town
