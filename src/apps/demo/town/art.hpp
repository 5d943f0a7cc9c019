#pragma once

#include "apps/demo/town/map.hpp"

#include <flipbook/compose.hpp>
#include <flipbook/renderer.hpp>

namespace flipbook::app::town {

/// A sheet and its upload.
struct Uploaded {
    Sheet sheet;
    SheetId id;
};

/// All that the town is drawn with, in one renderer.
struct Art {
    Art(Renderer& renderer, const Map& map, const Sheet& dog_sheet);

    Font font;
    Tileset tileset;
    NineSlice panel;
    SheetId letters, tiles, panel_pieces, shapes, overview;
    SheetId bone, heart, blob, glow, ripple;
    std::array<SheetId, prop_kinds> props;
    Uploaded dog;
    /// It brings any sheet to the size of the town's own dogs.
    float dog_scale;
    /// Its clips are "down", "side" and "up", and the same three with raised arms.
    Uploaded person;
    /// The hat, and then each bone that can be carried.
    std::vector<DollPart> outfit;

    std::vector<PaletteId> coats;
    /// For each roof: by day, and with the windows lit.
    std::vector<std::array<PaletteId, 2>> roofs;
    PaletteId autumn, blossom, shopkeeper;
};

} // namespace flipbook::app::town
