#pragma once

#include "render/atlas/atlas_tiles.hpp"
#include "render/atlas/page_layout.hpp"

#include <functional>

namespace flipbook::detail {

/// Gives every tile a place. Tiles move only to give memory back, a few at a time, or when nothing else makes room.
class Atlas {
public:
    /// Gives the pages a shape, and keeps the texels that lie in both the old and the new. If it returns false, the
    /// pages are as they were.
    using Resize = std::function<bool(PageShape)>;
    enum class Outcome { placed, full, refused };

    Atlas(AtlasLimits limits, Resize resize) : limits_(limits), resize_(std::move(resize)) {}

    /// Takes one sheet's tiles out and puts another's in; either list may be empty. Sets must stay where they
    /// are until they leave. Unless the outcome is `placed`, nothing has changed.
    Outcome exchange(std::span<AtlasTiles> leaving, std::span<AtlasTiles> arriving);

    [[nodiscard]] AtlasLimits limits() const { return limits_; }
    [[nodiscard]] PageShape pages() const { return layout_.shape(); }
    /// The tiles whose texels have yet to be sent to their places. The sender clears it.
    [[nodiscard]] std::vector<const Tile*>& unsent() { return unsent_; }
    void mark_all_unsent();
    /// Returns false, and changes nothing, if the pages are already past them.
    [[nodiscard]] bool lower_limits(AtlasLimits limits);

private:
    using Tiles = std::vector<Tile*>;
    using Placements = std::vector<PageLayout::Placement>;
    /// The tiles of one part, tallest first.
    using Tenants = std::map<std::array<int, 3>, Tile*>;

    [[nodiscard]] Tiles all_tiles() const;
    void settle(Tile* tile, PageLayout::Placement placement);
    void forget(const Tiles& tiles);
    void adopt(PageLayout layout, const Tiles& tiles, const Placements& placements);
    [[nodiscard]] Outcome exchange_in_place(const Tiles& leaving, const Tiles& arriving);
    [[nodiscard]] Outcome exchange_by_repacking(const Tiles& leaving, const Tiles& arriving);
    void give_back(std::int64_t freed);
    [[nodiscard]] bool repack_below(std::int64_t texels);
    /// Moves tiles into the parts before it, until that has cost `budget`.
    void vacate(std::size_t part, std::int64_t& budget);

    AtlasLimits limits_;
    Resize resize_;
    PageLayout layout_;
    std::vector<Tenants> tenants_;
    std::int64_t used_texels_ = 0;
    /// The texels that may be sent again, which releases earn.
    std::int64_t credit_ = 0;
    bool has_shrunk_ = false;
    /// The most texels that were in use when the pages grew after they had shrunk; 0 once few of those are left.
    std::int64_t regrown_for_ = 0;
    std::vector<const Tile*> unsent_;
};

} // namespace flipbook::detail
