#pragma once

#include "level/level_reading.hpp"

namespace flipbook::detail {

/// The tilesets that a map or a template lists, by their first global ids.
class TiledTilesets {
public:
    /// The index of each tileset that has a file of its own, which a map shares with its templates.
    using Known = std::map<Path, std::size_t>;

    /// Reads those that are not yet known.
    TiledTilesets(LevelReading& reading, Known& known, const Path& file, const std::vector<Value>& entries);

    /// Throws if no tileset has that tile.
    [[nodiscard]] TileCode code_of(std::uint32_t gid) const;
    void turn_into_codes(std::span<std::uint32_t> gids) const;

private:
    [[nodiscard]] std::map<std::uint32_t, std::size_t>::const_iterator holder_of(std::uint32_t number) const;

    const LevelData& level_;
    Path file_;
    std::map<std::uint32_t, std::size_t> by_first_gid_;
};

} // namespace flipbook::detail
