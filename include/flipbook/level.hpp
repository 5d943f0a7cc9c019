#pragma once

#include <flipbook/camera.hpp>
#include <flipbook/level_parts.hpp>
#include <flipbook/sprite_list.hpp>

#include <memory>

namespace flipbook {

namespace detail {
class SharedLevel;
}

/// For `Level::load`.
struct LevelOptions {
    /// Which level of an LDtk project: its name, "World/Level" or its `iid`. Empty means the first.
    std::string level{};
    /// The layers, or groups, that characters stand among. Under `Sort::y` their tiles and tile objects sort by their
    /// feet, as do those of any layers between them.
    std::vector<std::string> standing{};
    /// The `layer` of your characters, which the standing layers share. With none, the whole level is behind it.
    std::int16_t sprite_layer = 0;
    /// Where in the world the editor's origin goes.
    Vec2 position{};
    /// World units for each of the editor's pixels.
    float scale = 1;
    /// Which way the world's y points. The level looks the same in both.
    YAxis y_axis = YAxis::down;
    /// The most cells that all its layers may have together: eight layers of 4096×4096.
    std::int64_t most_cells = std::int64_t{1} << 27;
    /// With `read_file`, `root` and `filter`, as in `SheetOptions`. Each tile counts as a frame.
    Limits limits{.file_bytes = std::int64_t{512} << 20,
                  .text_bytes = std::int64_t{256} << 20,
                  .frames = 250'000,
                  .linked_files = 16'384};
    FileReader read_file{};
    std::filesystem::path root{};
    std::optional<Filter> filter{};
};

/// A layer by its index, by its name, or as "Group/Layer". Meant only as a parameter.
class LayerRef {
public:
    /// From an index or a name. It does not copy the name.
    LayerRef(std::integral auto index) : index_(static_cast<std::int64_t>(index)) {}
    LayerRef(const char* name) : name_(name) {}
    LayerRef(std::string_view name) : name_(name) {}
    LayerRef(const std::string& name) : name_(name) {}

private:
    friend class Level;
    std::optional<std::int64_t> index_{};
    std::string_view name_{};
};

/// A map from Tiled or a level from LDtk, with its art. It needs no OpenGL, and frees and reloads as `Art` does. Copies
/// are cheap and share it, changes too. Any threads may read it while none changes it. Its positions are in the world.
/// The references and pointers that it gives last until it reloads.
class FLIPBOOK_API Level {
public:
    /// A `.tmx`, `.tmj` or `.ldtk` file, told by its content.
    static Level load(const std::filesystem::path& path, const LevelOptions& options = {});

    /// Adds all that the camera may see. Throws if the list's y axis is not the level's.
    void add(SpriteList& list, const Camera& camera) const;
    /// Adds all that touches a part of the world, with no parallax: for a `Crowd`, or a view that is no `Camera`.
    void add_area(SpriteList& list, FloatRect area) const;

    /// The level's own, or for a Tiled map the file's name without its ending.
    [[nodiscard]] const std::string& name() const;
    /// How its cells are laid out.
    [[nodiscard]] LevelOrientation orientation() const;
    /// The rectangle round its cells as it was loaded, for `Camera::bounds`.
    [[nodiscard]] FloatRect bounds() const;
    /// The colour that the editor shows behind it. It is not drawn: clear to it.
    [[nodiscard]] std::optional<Color> background() const;
    /// The map's properties, or the level's fields.
    [[nodiscard]] const Property& properties() const;
    /// Every level of its LDtk project; none for a Tiled map.
    [[nodiscard]] std::span<const ProjectLevel> project_levels() const;
    /// All its art. The sheet's `warnings` and `files` are the level's.
    [[nodiscard]] const Sheet& sheet() const;
    /// How often it has reloaded. When this grows, rebuild what you have made from it.
    [[nodiscard]] int reloads() const;

    /// From the back to the front. A group comes before its layers.
    [[nodiscard]] std::span<const LevelLayer> layers() const;
    /// The first layer of that name, if there is one.
    [[nodiscard]] std::optional<std::size_t> find_layer(std::string_view name) const;
    /// With `layer`, and all else that takes a `LayerRef`, this throws an error that lists the layers.
    [[nodiscard]] std::size_t layer_index(LayerRef layer) const;
    [[nodiscard]] const LevelLayer& layer(LayerRef layer) const { return layers()[layer_index(layer)]; }
    /// With `set_opacity` and `set_tint`, changes a layer or a group. Every change to a level outlasts a reload.
    void set_visible(LayerRef layer, bool visible);
    void set_opacity(LayerRef layer, float opacity);
    void set_tint(LayerRef layer, Color tint);

    /// Those of all layers, hidden ones too.
    [[nodiscard]] std::span<const LevelObject> objects() const;
    /// The first object of that name, or the one with that id; null if there is none.
    [[nodiscard]] const LevelObject* find_object(std::string_view name) const;
    [[nodiscard]] const LevelObject* find_object(const ObjectId& id) const;
    /// All the objects of that class.
    [[nodiscard]] std::vector<const LevelObject*> objects_of(std::string_view class_name) const;
    /// Shows or hides a tile object. Throws if there is no such object.
    void set_visible(const ObjectId& id, bool visible);

    /// From LDtk, only those that the level's layers use.
    [[nodiscard]] std::span<const LevelTileset> tilesets() const;
    /// Throws an error that lists the tilesets.
    [[nodiscard]] int tileset_index(std::string_view name) const;
    /// With `sprite`, this throws if there is no such tile.
    [[nodiscard]] const TileInfo& info(const LevelTile& tile) const;
    /// A copy of `like` that shows the tile, about its middle, and animates in step with the level.
    [[nodiscard]] Sprite sprite(const LevelTile& tile, const Sprite& like = {}) const;

    /// The cell of a layer that holds a point. It may lie outside the layer.
    [[nodiscard]] LevelCell cell_at(LayerRef layer, Vec2 point) const;
    /// The middle of a cell.
    [[nodiscard]] Vec2 cell_center(LayerRef layer, LevelCell cell) const;
    /// The tile in a cell, or the top one of a stack. A cell outside the layer has none.
    [[nodiscard]] std::optional<LevelTile> tile(LayerRef layer, LevelCell cell) const;
    /// The whole stack, from the bottom.
    [[nodiscard]] std::vector<LevelTile> tiles(LayerRef layer, LevelCell cell) const;
    /// Replaces all that is in a cell; `std::nullopt` empties it. Throws if there is no such cell or tile.
    void set_tile(LayerRef layer, LevelCell cell, const std::optional<LevelTile>& tile);
    /// An IntGrid's number; 0 in an empty cell, and outside the layer.
    [[nodiscard]] int value(LayerRef layer, LevelCell cell) const;
    /// It changes no tiles. Throws if the layer has no such cell, or the value is negative.
    void set_value(LayerRef layer, LevelCell cell, int value);
    /// The collision shapes of the tiles in a cell, or of a tile object: flipped, turned and scaled with the tile, in
    /// the world.
    [[nodiscard]] std::vector<LevelObject> shapes(LayerRef layer, LevelCell cell) const;
    [[nodiscard]] std::vector<LevelObject> shapes(const LevelObject& object) const;

    // Declared so that a move copies too, and leaves no empty level behind.
    Level(const Level&) = default;
    Level& operator=(const Level&) = default;

private:
    explicit Level(std::shared_ptr<detail::SharedLevel> shared) : shared_(std::move(shared)) {}
    std::shared_ptr<detail::SharedLevel> shared_;
};

} // namespace flipbook
