#pragma once

#include "atlas/masks.hpp"

#include <vector>

namespace flipbook::detail {

/// Linear filtering reads one texel past a tile; rounding can graze the next.
constexpr int tile_padding = 2;

/// One distinct picture's place in the atlas.
struct Tile {
    Picture picture;
    Masks masks{};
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
    [[nodiscard]] const Tile* tile_of(int picture) const {
        return tile_indices_[picture] < 0 ? nullptr : &tiles_[tile_indices_[picture]];
    }

private:
    std::vector<Picture> pictures_;
    std::vector<Tile> tiles_;
    std::vector<int> tile_indices_;
};

/// The premultiplied texels of `tile.padded()`. The padding is what a sampler clamped to the
/// untrimmed frame would find there: copies of the frame's edge, or else nothing.
void padded_texels(const Tile& tile, bool swap_red_and_blue, std::vector<Color>& out);

/// Half the size, rounded up, each pixel the average of those it covers.
Picture halved(const Picture& picture);

} // namespace flipbook::detail
