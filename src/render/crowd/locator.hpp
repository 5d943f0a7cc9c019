#pragma once

#include "render/crowd/sphere_tree.hpp"

#include <optional>

namespace flipbook::detail {

/// Answers which of a crowd's sprites are in a part of the world. Each page of the crowd is either scanned or has a
/// `SphereTree`, so sprites that move cost only their own pages, and no search has to index the whole crowd at once.
class Locator {
public:
    /// After this, a move below `count` cannot throw.
    void reserve(std::size_t count);

    void moved(std::uint32_t index) {
        Page& page = pages_[index / page_rows];
        const bool counts = page.tree ? loose_.insert(index) : index < settled_count_;
        if (counts && ++page.moves > most_moves) {
            give_up_on(index / page_rows);
        }
    }
    void moved(TableRange indices);
    /// The sprites below `count` are no longer new. A search may index as many as are new, since adding them took
    /// longer.
    void settle(std::size_t count) { settled_count_ = count; }
    void clear();
    [[nodiscard]] const RowSet& loose() const { return loose_; }

    /// Exactly those that touch the region, in order, and valid until the next call. `page_at` takes a first index.
    template <class PageAt>
    std::span<const std::uint32_t> find(std::size_t count, PageAt page_at, const WorldRegion& region) {
        std::uint32_t* const found = found_.room_for(count);
        std::size_t found_count = 0;
        rows_to_index_ = page_rows + count - std::min(std::exchange(settled_count_, count), count);
        for (std::size_t first = 0; first < count; first += page_rows) {
            found_count += find_in(page_at(first), region, found + found_count);
        }
        return {found, found_count};
    }

private:
    /// With more loose sprites than this, a scan is the quicker.
    static constexpr std::size_t most_moves = page_rows / 8;

    struct Page {
        std::optional<SphereTree> tree;
        /// Since the tree was made or given up.
        std::size_t moves = 0;
        /// What a fresh tree would have saved since then, in rows scanned. Sprites that are new get one at once.
        std::uint64_t waste = ~std::uint32_t{0};
    };

    void give_up_on(std::size_t page);
    std::size_t find_in(const SpherePage& spheres, const WorldRegion& region, std::uint32_t* found);
    std::size_t search_tree(const SphereTree& tree, const SpherePage& spheres, const WorldRegion& region,
                            std::uint32_t* found);

    std::vector<Page> pages_;
    /// Those that have changed since their page's tree was made. A search tests them one by one.
    RowSet loose_;
    std::size_t settled_count_ = 0;
    /// What is left of one search's allowance.
    std::size_t rows_to_index_ = 0;
    Scratch<SphereTree::Point> points_;
    RowSet marks_;
    std::vector<SphereTree::Group> groups_;
    std::vector<SphereTree::Row> doubtful_;
    Scratch<std::uint32_t> found_;
};

} // namespace flipbook::detail
