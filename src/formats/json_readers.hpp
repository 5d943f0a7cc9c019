#pragma once

#include "formats/io/value.hpp"

// The readers that `read_json` chooses among.
namespace flipbook::detail {

/// TexturePacker's JSON and its dialects: PixiJS, Phaser, Aseprite and flipbook's own.
SheetData read_json_atlas(Load& load, const Path& file, Json json);
SheetData read_easel_atlas(Load& load, const Path& file, const Value& root);
SheetData read_piskel(Load& load, const Path& file, const Value& root);

/// Puts a packed atlas's frames back in their order, and restores their names, pivots, boxes and clips.
SheetData restore_packed(Load& load, const Path& file, const Value& ours, const SheetData& atlas);

} // namespace flipbook::detail
