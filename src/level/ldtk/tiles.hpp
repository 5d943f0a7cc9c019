#pragma once

#include "level/level_reading.hpp"

namespace flipbook::detail {

/// Reads the tiles of LDtk's layers, and each tileset when a layer first needs it.
class LdtkTiles {
public:
    LdtkTiles(LevelReading& reading, const Value& definitions);

    /// `pivot` says where a tile that is not of its cell's size lies.
    void read_layer(const Value& layer, Point pivot, Rect cells, LayerRecord& record);

private:
    struct Cut {
        std::size_t tileset = 0;
        int side = 0;
        int padding = 0;
        int step = 0;
        Size cells{};
    };

    Cut read_tileset(const Value& definition);
    [[nodiscard]] TileCode code_at(const Cut& cut, std::array<std::int32_t, 2> source) const;

    LevelReading& reading_;
    /// Both are by uid.
    std::map<int, Value> definitions_;
    std::map<int, Cut> cuts_;
};

} // namespace flipbook::detail
