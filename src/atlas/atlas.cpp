#include "atlas/atlas.hpp"

namespace flipbook::detail {
namespace {

std::vector<Tile*> tallest_first(std::span<TileSet* const> sets) {
    std::vector<Tile*> tiles;
    for (TileSet* set : sets) {
        for (Tile& tile : set->tiles()) {
            tiles.push_back(&tile);
        }
    }
    std::stable_sort(tiles.begin(), tiles.end(),
                     [](const Tile* a, const Tile* b) { return a->picture.stored.height > b->picture.stored.height; });
    return tiles;
}

} // namespace

bool Atlas::place(Tile& tile) {
    for (std::size_t page = 0; page < pages_.size(); ++page) {
        if (const std::optional<Rect> spot = pages_[page].insert(size_of(tile.padded()))) {
            tile.page = static_cast<int>(page);
            tile.x = spot->x + tile_padding;
            tile.y = spot->y + tile_padding;
            unsent_.push_back(&tile);
            return true;
        }
    }
    return false;
}

bool Atlas::add(TileSet& set) {
    sets_.push_back(&set);
    const std::vector<Tile*> tiles = tallest_first({&sets_.back(), 1});
    if (std::all_of(tiles.begin(), tiles.end(), [&](Tile* tile) { return place(*tile); })) {
        return false;
    }
    repack();
    return true;
}

void Atlas::remove(TileSet& set) {
    std::erase(sets_, &set);
    for (const Tile& tile : set.tiles()) {
        pages_[tile.page].remove(tile.padded());
    }
    if (pages_.size() > 1) {
        // Extra pages cost draws, so go back to one as soon as all may fit.
        std::int64_t used = 0;
        for (const Tile* tile : tallest_first(sets_)) {
            used += area(size_of(tile->padded()));
        }
        if (used <= area(pages_[0].size())) {
            repack();
        }
    }
}

void Atlas::repack() {
    const std::vector<Tile*> tiles = tallest_first(sets_);
    const auto doubled = [&](int side) { return std::min(side * 2, largest_side_); };
    Size size{doubled(64), doubled(64)};
    std::int64_t used = 0;
    for (const Tile* tile : tiles) {
        const Size needed = size_of(tile->padded());
        used += area(needed);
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
    const Size largest{largest_side_, largest_side_};
    // The spare quarter keeps repacking rare.
    while (size != largest && area(size) < used + used / 4) {
        grow();
    }
    for (;; grow()) {
        pages_.assign(1, ShelfPacker(size));
        unsent_.clear();
        const bool placed = std::all_of(tiles.begin(), tiles.end(), [&](Tile* tile) {
            return place(*tile) || (size == largest && (pages_.emplace_back(size), place(*tile)));
        });
        if (placed) {
            return;
        }
    }
}

} // namespace flipbook::detail
