#pragma once

#include "formats/io/value.hpp"

namespace flipbook::detail {

/// A map, a tileset or a template, in the shape of Tiled's JSON. The cells of a layer are text, or a packed array.
Json parse_tiled_xml(Load& load, const File& file);

/// Of a tileset, a tile or an image layer. The option in the load comes first.
std::optional<Color> tiled_color_key(const Load& load, const Value& holder);
/// Before Tiled 1.2 the id was the key. It is -1 if it is no number.
double tiled_id(const Value& tile);

/// A tileset in the shape of Tiled's JSON. A frame's index is its tile's id.
SheetData read_tiled(Load& load, const Path& file, const Value& tileset);

} // namespace flipbook::detail
