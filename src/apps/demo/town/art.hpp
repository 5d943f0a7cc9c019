#pragma once

#include <flipbook/compose.hpp>
#include <flipbook/renderer.hpp>

namespace flipbook::app::town {

/// All that the town is drawn with.
struct TownArt {
    TownArt(Renderer& renderer, const Sheet& dog_sheet);

    Font font;
    NineSlice panel;
    Art bone, heart, blob, glow, ripple;
    /// The minimap's mask.
    Art disc;
    Art dog;
    /// It brings any sheet to the size of the town's own dogs.
    float dog_scale;
    /// Its clips are "down", "side" and "up", and the same three with raised arms.
    Art person;
    /// The hat, and then each bone that can be carried.
    std::vector<DollPart> outfit;

    std::vector<PaletteId> coats;
    /// For each roof: by day, and with the windows lit.
    std::vector<std::array<PaletteId, 2>> roofs;
    PaletteId autumn, blossom, shopkeeper;
};

} // namespace flipbook::app::town
