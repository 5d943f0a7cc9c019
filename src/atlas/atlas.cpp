#include "atlas/atlas.hpp"

namespace flipbook::detail {
namespace {

void list_tiles(std::span<TileSet> sets, std::vector<Tile*>& tiles) {
    for (TileSet& set : sets) {
        for (Tile& tile : set.tiles()) {
            tiles.push_back(&tile);
        }
    }
}

void put_tallest_first(std::vector<Tile*>& tiles) {
    std::stable_sort(tiles.begin(), tiles.end(),
                     [](const Tile* a, const Tile* b) { return a->picture.stored.height > b->picture.stored.height; });
}

std::int64_t padded_area(const std::vector<Tile*>& tiles) {
    std::int64_t sum = 0;
    for (const Tile* tile : tiles) {
        sum += area(size_of(tile->padded()));
    }
    return sum;
}

} // namespace

bool Atlas::Plan::place(Tile* tile) {
    for (std::size_t page = 0; page < pages.size(); ++page) {
        if (const std::optional<Rect> padded = pages[page].insert(size_of(tile->padded()))) {
            spots.push_back({tile, static_cast<int>(page), *padded});
            return true;
        }
    }
    return false;
}

Atlas::Outcome Atlas::exchange(std::span<TileSet> leaving, std::span<TileSet> arriving) {
    const auto is_leaving = [&](std::span<TileSet> sheet) { return sheet.data() == leaving.data(); };
    std::vector<Tile*> old_tiles;
    list_tiles(leaving, old_tiles);
    std::vector<Tile*> tiles;
    list_tiles(arriving, tiles);
    put_tallest_first(tiles);
    const std::int64_t used_area = used_area_ - padded_area(old_tiles) + padded_area(tiles);

    Plan plan{pages_};
    for (const Tile* tile : old_tiles) {
        plan.pages[tile->page].remove(tile->padded());
    }
    const bool fits = std::all_of(tiles.begin(), tiles.end(), [&](Tile* tile) { return plan.place(tile); });
    const bool may_drop_pages = !leaving.empty() && pages_.size() > 1 && used_area <= area(pages_[0].size());
    bool repacks = false;
    if (!fits || may_drop_pages) {
        for (const std::span<TileSet> sheet : sheets_) {
            list_tiles(is_leaving(sheet) ? std::span<TileSet>() : sheet, tiles);
        }
        put_tallest_first(tiles);
        Plan fresh = plan_afresh(tiles);
        if (!fits && fresh.pages.size() > limits_.most_pages) {
            return Outcome::full;
        }
        repacks = !fits || fresh.pages.size() < pages_.size();
        if (repacks) {
            plan = std::move(fresh);
            unsent_.clear();
        }
    }
    if (!leaving.empty()) {
        std::erase_if(sheets_, is_leaving);
        std::sort(old_tiles.begin(), old_tiles.end());
        std::erase_if(unsent_,
                      [&](const Tile* tile) { return std::binary_search(old_tiles.begin(), old_tiles.end(), tile); });
    }
    if (!arriving.empty()) {
        sheets_.push_back(arriving);
    }
    used_area_ = used_area;
    adopt(std::move(plan));
    return repacks ? Outcome::repacked : Outcome::placed;
}

void Atlas::mark_all_unsent() {
    std::vector<Tile*> tiles;
    for (const std::span<TileSet> sheet : sheets_) {
        list_tiles(sheet, tiles);
    }
    unsent_.assign(tiles.begin(), tiles.end());
}

bool Atlas::lower_limits(AtlasLimits limits) {
    const Size page = pages_.empty() ? Size{} : pages_[0].size();
    if (pages_.size() > limits.most_pages || std::max(page.width, page.height) > limits.largest_side) {
        return false;
    }
    limits_ = limits;
    return true;
}

void Atlas::adopt(Plan plan) {
    pages_ = std::move(plan.pages);
    for (const Spot& spot : plan.spots) {
        spot.tile->page = spot.page;
        spot.tile->x = spot.padded.x + tile_padding;
        spot.tile->y = spot.padded.y + tile_padding;
        unsent_.push_back(spot.tile);
    }
}

Atlas::Plan Atlas::plan_afresh(const std::vector<Tile*>& tiles) const {
    const auto doubled = [&](int side) { return std::min(side * 2, limits_.largest_side); };
    Size size{doubled(64), doubled(64)};
    for (const Tile* tile : tiles) {
        const Size needed = size_of(tile->padded());
        while (size.width < needed.width) {
            size.width = doubled(size.width);
        }
        while (size.height < needed.height) {
            size.height = doubled(size.height);
        }
    }
    const auto grow = [&] {
        int& shorter = size.width <= size.height ? size.width : size.height;
        shorter = doubled(shorter);
    };
    const Size largest{limits_.largest_side, limits_.largest_side};
    const std::int64_t used = padded_area(tiles);
    // The spare quarter keeps repacking rare.
    while (size != largest && area(size) < used + used / 4) {
        grow();
    }
    for (;; grow()) {
        Plan plan{{ShelfPacker(size)}};
        const bool placed = std::all_of(tiles.begin(), tiles.end(), [&](Tile* tile) {
            return plan.place(tile) || (size == largest && (plan.pages.emplace_back(size), plan.place(tile)));
        });
        if (placed) {
            return plan;
        }
    }
}

} // namespace flipbook::detail
