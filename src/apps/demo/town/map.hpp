#pragma once

#include <flipbook/tiles.hpp>

namespace flipbook::app::town {

constexpr int tile_side = 16;
constexpr Size map_cells{80, 56};
constexpr Vec2 map_size{map_cells.width * tile_side, map_cells.height* tile_side};
constexpr Vec2 stall_spot{606, 424};

enum class PropKind : std::uint8_t { house, tree, bush, lamp, fence, stall, fountain };
constexpr std::size_t prop_kinds = 7;

struct Prop {
    PropKind kind;
    /// The middle of its foot.
    Vec2 at;
    int variant = 0;
};

/// What is underfoot. A jump clears a hurdle, and nothing passes a wall.
enum class Ground : std::uint8_t { grass, road, paving, water, hurdle, wall };

/// The town as it is built: all that never moves.
class Map {
public:
    Map();

    /// From the lowest up.
    [[nodiscard]] std::span<const TileLayer> layers() const { return layers_; }
    [[nodiscard]] std::span<const Prop> props() const { return props_; }
    /// A wall outside the map.
    [[nodiscard]] Ground ground_at(Vec2 point) const;

    /// The water's, for the tiles of town/tiles.png.
    static TilesetOptions tile_animations();

private:
    void lay_tiles();
    void build();
    void plant();
    void place(const Prop& prop);

    std::vector<TileLayer> layers_;
    std::vector<Prop> props_;
    /// In squares that are smaller than a tile.
    std::vector<Ground> ground_;
};

} // namespace flipbook::app::town
