#pragma once

#include "formats/io/value.hpp"
#include "level/level_data.hpp"

namespace flipbook::detail {

/// What the readers of one level share: the load, the level so far, and what is spent of its limits.
class LevelReading {
public:
    LevelReading(Load& source, const LevelOptions& given, const Path& path)
        : load(source), options(given), file(path) {}

    /// Returns its index. The layers come from the back, and a group before its own.
    std::size_t add_layer(LevelLayer layer, LayerRecord record);
    std::size_t add_tileset(LevelTileset tileset, TilesetRecord record);
    /// Returns an index into the level's `images`.
    std::size_t add_image(const Path& holder, const std::string& name, std::optional<Color> color_key);
    /// It is given in its layer's pixels. Returns its index.
    std::size_t add_object(LevelObject object, std::size_t layer);

    /// Before they are decoded.
    void count_cells(Size size);
    /// After each row or cell is stored: scattered ones take more memory than their number says.
    void check_blocks(const CellStore& filling) const;
    void count_blocks(const CellStore& filled) { blocks_ += static_cast<std::int64_t>(filled.block_count()); }
    /// Before properties are copied from a template or a tile, which a short file can ask for without end.
    void count_copy(const Property& properties);

    /// Adds what was being read to the message of any error.
    template <class Read> auto within(const char* kind, const std::string& name, Read read) const {
        try {
            return read();
        } catch (const Error& error) {
            fail(error.code(), error.what(), " (", kind, " \"", name, "\" of ", file.filename(), ")");
        }
    }

    Load& load;
    const LevelOptions& options;
    const Path& file;
    LevelData level;

private:
    void check_cells(std::int64_t count) const;

    std::int64_t cells_ = 0;
    std::int64_t blocks_ = 0;
    std::map<std::pair<std::string, std::uint32_t>, std::size_t> images_;
};

/// JSON, or Tiled's XML in the shape of its JSON.
Json parse_level_file(Load& load, const File& file);
/// A length in pixels, 0 if it is missing. Floats can hold sums and products of a few.
double length_in(const Value& value, double otherwise = 0);
/// From 0 to 1, which it is if it is missing.
float opacity_in(const Value& value);
/// #RRGGBB or #AARRGGBB; nothing if it is missing or empty.
std::optional<Color> level_color_in(const Value& value);
/// A file that `holder` names, as a path that can be opened.
Path file_named_in(const Path& holder, std::string_view name);
std::int64_t long_integer_in(const Value& value);

void read_tiled_map(LevelReading& reading, const Value& map);
void read_ldtk(LevelReading& reading, const Value& project);

} // namespace flipbook::detail
