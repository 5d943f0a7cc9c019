#pragma once

#include "level/tiled/tilesets.hpp"

namespace flipbook::detail {

/// An object as a file gives it, before it is placed.
struct TiledObject {
    /// The points of a polygon or a polyline count from its position.
    LevelObject object{};
    Point size{};
    /// In degrees.
    double rotation = 0;
    float opacity = 1;
    TileCode tile = 0;
};

/// One of a tile's collision shapes.
LevelObject tiled_shape(LevelReading& reading, const Path& file, const Value& object);

/// Reads the objects of a map's layers, with their templates.
class TiledObjects {
public:
    TiledObjects(LevelReading& reading, TiledTilesets::Known& known, const TiledTilesets& tilesets)
        : reading_(reading), known_(known), tilesets_(tilesets) {}

    void read_layer(const Value& group, std::size_t layer);

private:
    const TiledObject& template_named(const std::string& name);
    void add(TiledObject given, Point position, std::size_t layer);

    LevelReading& reading_;
    TiledTilesets::Known& known_;
    const TiledTilesets& tilesets_;
    std::map<std::string, TiledObject> templates_;
};

} // namespace flipbook::detail
