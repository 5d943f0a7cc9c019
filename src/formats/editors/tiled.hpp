#pragma once

#include "formats/io/value.hpp"

namespace flipbook::detail {

constexpr const char* tiled_map_refusal =
    "this is a Tiled map, which flipbook does not read; open its tileset, exported as .tsx if it is embedded";

/// A tileset in the shape of Tiled's JSON. A frame's index is its tile's id.
SheetData read_tiled(Load& load, const Path& file, const Value& tileset);

} // namespace flipbook::detail
