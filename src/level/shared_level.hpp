#pragma once

#include "level/level_data.hpp"
#include "sheet/art_cell.hpp"

namespace flipbook::detail {

/// What the copies of a `Level` share: its data, with the changes that the game has made, which a reload keeps.
class SharedLevel final : public ArtCell {
public:
    static std::shared_ptr<SharedLevel> load(const Path& path, const LevelOptions& options);
    SharedLevel(const Path& path, LevelOptions options);

    [[nodiscard]] const Sheet& sheet() const override { return data.sheet; }
    void set_tile(std::size_t layer, LevelCell cell, TileCode code);

    LevelData data;
    int reloads = 0;

private:
    void remake(const Accept& accept) override;
    void own_sprites(LevelData& level) const;

    Path path_;
    LevelOptions options_;
};

/// Whether a game may change that cell.
bool has_cell(const LevelData& level, std::size_t layer, LevelCell cell);
std::optional<std::size_t> layer_named(const LevelData& level, std::string_view name);
/// Throws an error that lists the layers.
[[noreturn]] void no_such_layer(const LevelData& level, std::string_view which);

/// Reads the files, and makes all that drawing needs. Its objects' sprites have no sheet yet.
LevelData read_level(const Path& path, const LevelOptions& options);

} // namespace flipbook::detail
