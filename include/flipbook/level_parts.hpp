#pragma once

#include <flipbook/property.hpp>
#include <flipbook/sprite.hpp>

#include <optional>

namespace flipbook {

/// How a level's cells are laid out.
enum class LevelOrientation : std::uint8_t {
    orthogonal, ///< Rectangles in rows.
    isometric,  ///< Diamonds, with x running down to the right and y down to the left.
    staggered,  ///< Diamonds, with every other row or column shifted.
    hexagonal,  ///< Hexagons, likewise.
};

/// A cell's `x` and `y`, as the editor counts them.
struct LevelCell {
    int x = 0;
    int y = 0;
    bool operator==(const LevelCell&) const = default;
};

/// A tile as it is placed.
struct LevelTile {
    /// An index into `Level::tilesets`.
    int tileset = 0;
    /// Its number in that tileset, as the editor shows it.
    int id = 0;
    /// With `flip_y` and `flip_diagonal`, how it is mirrored. The diagonal flip swaps x and y, and comes first.
    bool flip_x = false;
    bool flip_y = false;
    bool flip_diagonal = false;
    /// A hexagonal level has this in place of the diagonal flip: 0 to 3 turns of 60 degrees, clockwise on the screen.
    int turns = 0;
    bool operator==(const LevelTile&) const = default;
};

/// An object of Tiled's, an entity of LDtk's, or one of a tile's collision shapes.
struct LevelObject {
    /// What its `points` mean.
    enum class Shape : std::uint8_t {
        rectangle, ///< Its four corners, clockwise from the top left. An entity is one.
        ellipse,   ///< The corners of the box that it fits.
        capsule,   ///< Likewise.
        tile,      ///< Likewise.
        text,      ///< Likewise.
        point,     ///< That one point.
        polygon,   ///< Its corners.
        polyline,  ///< Its points, which are not joined up at the end.
    };

    /// It stays the same when the level is edited.
    ObjectId id{};
    /// An entity has its identifier as this and as its `class_name`.
    std::string name{};
    /// Its own, or else its template's or its tile's.
    std::string class_name{};
    /// An index into `Level::layers`.
    std::size_t layer = 0;
    /// What kind it is.
    Shape shape = Shape::rectangle;
    /// The point that the editor places and turns it by.
    Vec2 position{};
    /// In radians, from +x toward +y.
    float rotation = 0;
    /// After its rotation and the level's orientation.
    std::vector<Vec2> points{};
    /// The rectangle round those.
    FloatRect bounds{};
    /// Its own setting, whatever its layer's is.
    bool visible = true;
    /// What a tile object shows.
    std::optional<LevelTile> tile{};
    /// That tile in its place, for a game that moves or draws the object itself.
    std::optional<Sprite> sprite{};
    /// A text object's words.
    std::string text{};
    /// Its own, over its template's, over its tile's.
    Property properties{};
};

/// What a tileset says of one tile.
struct TileInfo {
    /// Tiled's class.
    std::string class_name{};
    /// From LDtk, the tile's custom text is "data", and each of its enum tags is a flag.
    Property properties{};
    /// Its collision shapes, in its own pixels from its top left.
    std::vector<LevelObject> shapes{};
};

/// One of a level's tilesets.
struct LevelTileset {
    /// With `class_name` and `properties`, as in the editor.
    std::string name{};
    std::string class_name{};
    Property properties{};
    /// In pixels; for a collection of images, the largest.
    Size tile_size{};
    /// One more than its highest id.
    int tile_count = 0;
};

/// What a number in an IntGrid layer stands for: its `value`, `name` and `color`.
struct GridValue {
    int value = 0;
    std::string name{};
    Color color{};
};

/// One of a level's layers.
struct LevelLayer {
    /// What it holds.
    enum class Kind : std::uint8_t {
        tiles,   ///< Cells: a tile, auto or IntGrid layer.
        objects, ///< Objects or entities.
        image,   ///< One picture, which may repeat. LDtk's background is one, named "Background".
        group,   ///< The layers that have it as their `parent`.
    };

    /// With `class_name` and `properties`, as in the editor.
    std::string name{};
    std::string class_name{};
    Property properties{};
    /// What it holds.
    Kind kind = Kind::tiles;
    /// The index of its group.
    std::optional<std::size_t> parent{};
    /// With `opacity` and `tint`, its own setting. Those of its groups apply as well.
    bool visible = true;
    float opacity = 1;
    Color tint{255, 255, 255, 255};
    /// How far it and its groups are shifted, in the world. Cells and objects already include that.
    Vec2 offset{};
    /// With its groups', as in `BackdropOptions`.
    Vec2 parallax{1, 1};
    /// The cells that it has. In an infinite level, those round all its tiles.
    Rect cells{};
    /// In the editor's pixels.
    Size cell_size{};
    /// The `layer` of its sprites. They are two apart, so that yours can go between any two.
    std::int16_t sprite_layer = 0;
    /// Those that an IntGrid layer defines.
    std::vector<GridValue> values{};
};

/// A level of an LDtk project: its `name`, that of its `world`, and its `place` there in pixels, with y down.
struct ProjectLevel {
    std::string name{};
    std::string world{};
    Rect place{};
};

} // namespace flipbook
