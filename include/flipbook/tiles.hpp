#pragma once

#include <flipbook/camera.hpp>
#include <flipbook/sprite_list.hpp>

#include <cstdint>
#include <memory>
#include <vector>

namespace flipbook {

namespace detail {
struct TilesetData;
template <class Data> class Reloadable;
} // namespace detail

/// One cell of a map. As in Tiled, the diagonal flip swaps x and y, and comes before the other two.
struct MapTile {
    /// The `frame` of an empty cell.
    static constexpr std::uint16_t none = 0xFFFF;

    /// A frame of the tileset's source. With one that it lacks, the cell is empty.
    std::uint16_t frame = none;
    /// With `flip_y` and `flip_diagonal`, how the tile is mirrored.
    bool flip_x : 1 = false;
    bool flip_y : 1 = false;
    bool flip_diagonal : 1 = false;
    bool operator==(const MapTile&) const = default;
};

/// A grid of tiles, row by row from the top left.
class FLIPBOOK_API TileLayer {
public:
    /// Throws if a side is negative or over 32,768.
    explicit TileLayer(Size size, MapTile fill = {});

    /// In cells.
    [[nodiscard]] Size size() const { return tiles_.empty() ? Size{} : size_; }
    /// Whether the layer has that cell.
    [[nodiscard]] bool contains(int x, int y) const {
        return x >= 0 && y >= 0 && x < size().width && y < size().height;
    }
    /// Throws if the cell is outside the layer.
    [[nodiscard]] MapTile& at(int x, int y) { return tiles_[index(x, y)]; }
    [[nodiscard]] const MapTile& at(int x, int y) const { return tiles_[index(x, y)]; }

private:
    [[nodiscard]] std::size_t index(int x, int y) const;

    Size size_;
    std::vector<MapTile> tiles_;
};

/// How the frames of a sheet become tiles.
struct TilesetOptions {
    /// The step from cell to cell. If not given, it is a Tiled tileset's tile size, or else the first frame's. A larger
    /// frame stands on its cell's bottom left corner.
    Size cell{};
    /// A tile that shows the first frame of one of these plays it. All start at time 0, so they keep in step. The
    /// animations of a Tiled tileset play on their own tiles, and need not be given.
    std::vector<Clip> animations{};
};

/// The frames of a sheet, made ready to draw maps with. It is cheap to copy and safe on any thread, and frees and
/// reloads as `Art` does.
class FLIPBOOK_API Tileset {
public:
    /// Throws if the source has more than 65,535 frames.
    explicit Tileset(const Sheet& source, const TilesetOptions& options = {});

    /// The tiles.
    [[nodiscard]] const Sheet& sheet() const;
    /// Adds the tiles that the camera may see. The sprite's position is the layer's top left.
    void add(SpriteList& list, const Sprite& like, const TileLayer& layer, const Camera& camera) const;
    /// Adds a range of cells, seen or not: for a `Crowd`, or a view that is no `Camera`.
    void add_cells(SpriteList& list, const Sprite& like, const TileLayer& layer, Rect cells) const;

    // Declared so that a move copies too, and leaves no empty tileset behind.
    Tileset(const Tileset&) = default;
    Tileset& operator=(const Tileset&) = default;

private:
    std::shared_ptr<detail::Reloadable<detail::TilesetData>> cell_;
};

/// For `add_backdrop`.
struct BackdropOptions {
    /// How far it moves on the screen, beside the world: 1 with it, 0.5 as if far away, 0 not at all.
    Vec2 parallax{1, 1};
    /// Whether it repeats across; `repeat_y` is whether it does so down.
    bool repeat_x = true;
    bool repeat_y = true;
};

/// Repeats the sprite's current frame, which is of that sheet, over all that the camera sees. One copy is at the
/// sprite's position when the camera's centre is at (0, 0). Throws if that takes over 4,194,304 copies.
FLIPBOOK_API void add_backdrop(SpriteList& list, const Sprite& like, const Sheet& sheet, const Camera& camera, Time now,
                               const BackdropOptions& options = {});

} // namespace flipbook
