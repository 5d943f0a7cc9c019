#pragma once

#include "level/cell_store.hpp"
#include "level/object_index.hpp"
#include "level/tiling.hpp"
#include "sheet/access.hpp"

#include <flipbook/level.hpp>

namespace flipbook::detail {

/// A placed tile. Its low bits count through all the level's tiles from 1, and 0 is an empty cell. The four flags are
/// where Tiled has them.
using TileCode = std::uint32_t;
constexpr TileCode flip_x_bit = 1U << 31, flip_y_bit = 1U << 30, diagonal_bit = 1U << 29, turn_120_bit = 1U << 28;
constexpr TileCode flag_bits = flip_x_bit | flip_y_bit | diagonal_bit | turn_120_bit;
/// With this, the low bits are an index into the layer's `stacks`.
constexpr TileCode stack_bit = 1U << 27;
constexpr TileCode number_bits = stack_bit - 1;

/// How a tile is drawn, before its flips and turns.
struct TileLook {
    Playback playback{};
    /// From the bottom left of the box that it stands in.
    Point middle{};
    Vec2 scale{1, 1};
    Point half_size{};
};

struct TilesetRecord {
    /// The number in the code of its tile 0.
    TileCode first = 0;
    /// By id. One that was deleted has no size.
    std::vector<Picture> pictures{};
    std::map<int, Clip> animations{};
    std::map<int, TileInfo> infos{};
    Point offset{};
    /// Its tiles are stretched to the cell.
    bool fills_cell = false;
    bool keeps_aspect = false;
    /// The point of a tile object that its position means, as a fraction of its size.
    std::optional<Point> object_anchor{};

    [[nodiscard]] bool has(std::int64_t id) const {
        return id >= 0 && id < std::ssize(pictures) && pictures[static_cast<std::size_t>(id)].size != Size{};
    }
};

/// One tile of a cell that has several, or has one off its grid.
struct StackedTile {
    TileCode code = 0;
    /// From the cell's anchor to its own.
    Vec2 shift{};
    float opacity = 1;
    /// Its place in the order of the whole layer.
    std::uint32_t rank = 0;
};

struct LayerImage {
    /// An index into the level's `images`.
    std::size_t picture = 0;
    Point corner{};
    Point scale{1, 1};
    bool repeats_x = false;
    bool repeats_y = false;
};

/// All of a layer that is not public. Lengths are in the editor's pixels.
struct LayerRecord {
    /// Its groups' names and its own, with slashes between.
    std::string path{};
    Tiling tiling{};
    Point offset{};
    /// Parallax shifts it by this much, and by a share of the camera's centre; and it may shrink it.
    Point parallax_shift{};
    double parallax_scale = 1;
    Blend blend = Blend::normal;
    bool is_standing = false;
    /// Nothing shows outside this, which `offset` does not move.
    std::optional<Extent> clip{};

    CellStore tiles{};
    std::vector<std::vector<StackedTile>> stacks{};
    /// Every tile is in a stack, and they are drawn by rank.
    bool is_ranked = false;
    /// What its tiles cover, from their cells' anchors.
    Extent reach{};
    CellStore values{};
    std::optional<LayerImage> image{};
    /// The objects that it draws, from the back, and where those are in the world.
    std::vector<std::size_t> drawn_objects{};
    ObjectIndex object_index{};

    /// What the game has set, which a reload keeps.
    bool has_set_visible = false;
    bool has_set_opacity = false;
    bool has_set_tint = false;
};

/// A tile object that has yet to get its sprite.
struct ObjectTile {
    std::size_t object = 0;
    TileCode code = 0;
    /// The bottom left corner of its box.
    Point anchor{};
    Point size{};
    double rotation = 0;
    float opacity = 1;
};

struct LevelData {
    std::string name;
    LevelOrientation orientation = LevelOrientation::orthogonal;
    bool is_infinite = false;
    /// In the editor's pixels.
    Extent extent;
    /// The size that a tile which fills its cell is given.
    Size cell{1, 1};
    std::optional<Color> background;
    Property properties;
    std::vector<ProjectLevel> project_levels;
    /// From the editor's pixels. It only scales, mirrors y and moves.
    Affine to_world;

    /// These two pairs run side by side.
    std::vector<LevelLayer> layers;
    std::vector<LayerRecord> layer_records;
    std::vector<LevelTileset> tilesets;
    std::vector<TilesetRecord> tileset_records;
    std::vector<Picture> images;

    std::vector<LevelObject> objects;
    /// Each layer's come in the order in which they are drawn.
    std::vector<ObjectTile> object_tiles;
    std::map<std::string, std::size_t> objects_by_id;
    /// Those whose visibility the game has set.
    std::map<std::string, bool> shown_objects;

    /// Its source, files, warnings and filter, and no frames.
    SheetData origin;
    /// It stands empty until `build_art` has run.
    Sheet sheet = Access::sheet(nullptr);
    /// The tilesets whose tiles the sheet has a second time, with x and y swapped, in the order in which it has them.
    std::vector<std::size_t> swapped_tilesets;
    /// Two for each number of a code: as it is, and swapped.
    std::vector<TileLook> looks;
    std::vector<Playback> image_playbacks;

    [[nodiscard]] bool turns_tiles() const { return orientation == LevelOrientation::hexagonal; }
    [[nodiscard]] bool is_swapped(TileCode code) const { return (code & diagonal_bit) != 0 && !turns_tiles(); }
    [[nodiscard]] const TileLook& look_of(TileCode code) const {
        return looks[2 * std::size_t{code & number_bits} + (is_swapped(code) ? 1 : 0)];
    }
    [[nodiscard]] YAxis y_axis() const { return to_world.y_axis.y < 0 ? YAxis::up : YAxis::down; }
};

} // namespace flipbook::detail
