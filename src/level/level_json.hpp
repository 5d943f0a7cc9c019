#pragma once

#include "formats/io/value.hpp"

#include <array>

namespace flipbook::detail {

/// An item of LDtk's "gridTiles" or "autoLayerTiles".
struct LdtkTile {
    std::array<std::int32_t, 2> at{};
    std::array<std::int32_t, 2> source{};
    std::int32_t flips = 0;
    float opacity = 1;
};

/// As `parse_json`, but the cells of layers become packed arrays: "data" and "intGridCsv" of `std::uint32_t`, and
/// LDtk's tiles of `LdtkTile`.
Json parse_level_json(Load& load, const File& file);

} // namespace flipbook::detail
