#pragma once

#include "atlas/shelf_packer.hpp"
#include "atlas/tile_set.hpp"

#include <vector>

namespace flipbook::detail {

struct AtlasLimits {
    int largest_side = 0;
    /// The most pages that one draw can sample.
    std::size_t most_pages = 1;
};

/// Gives every tile a place. There is one page until that outgrows the largest texture.
class Atlas {
public:
    explicit Atlas(AtlasLimits limits) : limits_(limits) {}

    enum class Outcome { placed, repacked, full };

    /// Takes one sheet's tiles out and puts another's in; either list may be empty. Sets must stay where they
    /// are until they leave. `repacked` means that all tiles may have moved, and `full` that nothing changed.
    Outcome exchange(std::span<TileSet> leaving, std::span<TileSet> arriving);

    [[nodiscard]] AtlasLimits limits() const { return limits_; }
    [[nodiscard]] const std::vector<ShelfPacker>& pages() const { return pages_; }
    /// The tiles whose texels have yet to be sent to their places. The sender clears it.
    [[nodiscard]] std::vector<const Tile*>& unsent() { return unsent_; }
    void mark_all_unsent();
    /// Returns false, and changes nothing, if the pages are already past them.
    [[nodiscard]] bool lower_limits(AtlasLimits limits);

private:
    struct Spot {
        Tile* tile;
        int page;
        Rect padded;
    };
    struct Plan {
        std::vector<ShelfPacker> pages;
        std::vector<Spot> spots{};

        bool place(Tile* tile);
    };

    [[nodiscard]] Plan plan_afresh(const std::vector<Tile*>& tiles) const;
    void adopt(Plan plan);

    AtlasLimits limits_;
    std::vector<ShelfPacker> pages_;
    /// The mipmap levels of each sheet.
    std::vector<std::span<TileSet>> sheets_;
    std::int64_t used_area_ = 0;
    std::vector<const Tile*> unsent_;
};

} // namespace flipbook::detail
