#pragma once

#include "apps/demo/town/art.hpp"
#include "apps/demo/town/game.hpp"

namespace flipbook::app::town {

/// From the back. Tiles take one for each of their layers, from `tile_layer` up.
enum Layer : std::int16_t {
    tile_layer = -10,
    shadow_layer = -1,
    standing_layer,
    dusk_layer,
    light_layer,
    tag_layer,
    panel_layer,
    writing_layer
};

/// All that one frame is made from.
struct Shot {
    const Art& art;
    const Game& game;
    Camera camera;
    /// Pixels of the screen for each pixel of a panel or a letter.
    float panel_zoom = 1;
    /// From 0 by day to 1 at night.
    float dusk = 0;
    Time now{};
};

/// The dogs come first, in the game's order, so that a picked sprite's index is its dog's.
void add_world(SpriteList& list, const Shot& shot);
void add_hud(SpriteList& list, const Shot& shot);

} // namespace flipbook::app::town
