#pragma once

#include "sheet/picture.hpp"

#include <array>
#include <vector>

namespace flipbook::detail {

/// Linear filtering reads one texel past a tile; rounding can graze the next.
constexpr int tile_padding = 2;

/// One distinct picture's place in the atlas.
struct Tile {
    Picture picture;
    int page = 0;
    /// Of the first stored pixel, inside the padding.
    int x = 0;
    int y = 0;

    [[nodiscard]] Rect padded() const {
        return {x - tile_padding, y - tile_padding, picture.stored.width + 2 * tile_padding,
                picture.stored.height + 2 * tile_padding};
    }
};

/// The tiles of a list of pictures. Equal pictures share one, and an empty picture has none.
class TileSet {
public:
    TileSet(std::vector<Picture> pictures, bool trim);

    [[nodiscard]] const std::vector<Picture>& pictures() const { return pictures_; }
    [[nodiscard]] std::vector<Tile>& tiles() { return tiles_; }
    [[nodiscard]] const std::vector<Tile>& tiles() const { return tiles_; }
    /// -1 for an empty picture.
    [[nodiscard]] int tile_index(int picture) const { return tile_indices_[picture]; }
    [[nodiscard]] const Tile* tile_of(int picture) const {
        return tile_indices_[picture] < 0 ? nullptr : &tiles_[tile_indices_[picture]];
    }

private:
    std::vector<Picture> pictures_;
    std::vector<Tile> tiles_;
    std::vector<int> tile_indices_;
};

/// Left, top, right, bottom: whether the stored pixels reach that edge of the frame.
std::array<bool, 4> edges_reached(const Picture& p);

} // namespace flipbook::detail
