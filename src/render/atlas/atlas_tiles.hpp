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
    /// Tells its owner which sheet a moved tile is of.
    std::uint32_t sheet_slot = 0;
    /// Of the `PageLayout`.
    std::size_t part = 0;
    int page = 0;
    /// Of the first stored pixel, inside the padding.
    int x = 0;
    int y = 0;

    /// A long, upright picture is stored with x and y swapped. Beside a long, flat one it would need a square page.
    [[nodiscard]] bool is_transposed() const {
        return picture.stored.height > 512 && picture.stored.height >= 3 * picture.stored.width;
    }
    /// On the page.
    [[nodiscard]] Rect padded() const {
        const Size size{picture.stored.width + 2 * tile_padding, picture.stored.height + 2 * tile_padding};
        return is_transposed() ? Rect{x - tile_padding, y - tile_padding, size.height, size.width}
                               : Rect{x - tile_padding, y - tile_padding, size.width, size.height};
    }
};

/// The tiles of a list of pictures. Equal pictures share one, and an empty picture has none.
class AtlasTiles {
public:
    AtlasTiles(std::vector<Picture> pictures, bool trim);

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
