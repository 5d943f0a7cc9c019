#pragma once

#include "atlas/shelf_packer.hpp"
#include "atlas/tiles.hpp"

#include <vector>

namespace flipbook::detail {

/// Gives every tile a place. There is one page until that outgrows the largest texture.
class Atlas {
public:
    explicit Atlas(int largest_side) : largest_side_(largest_side) {}

    /// The set must stay where it is until it is removed. True if older tiles had to move.
    bool add(TileSet& set);
    void remove(TileSet& set);

    [[nodiscard]] int largest_side() const { return largest_side_; }
    [[nodiscard]] const std::vector<ShelfPacker>& pages() const { return pages_; }
    /// The tiles whose texels have yet to be sent to their places. The sender clears it.
    [[nodiscard]] std::vector<const Tile*>& unsent() { return unsent_; }

private:
    bool place(Tile& tile);
    void repack();

    int largest_side_;
    std::vector<ShelfPacker> pages_;
    std::vector<TileSet*> sets_;
    std::vector<const Tile*> unsent_;
};

} // namespace flipbook::detail
