#include "render/atlas/atlas.hpp"

namespace flipbook::detail {
namespace {

/// For each texel that a release frees, this many may be sent again.
constexpr std::int64_t resent_per_freed = 2;
/// Pages that are this many times their art shrink, even if they may have to grow again.
constexpr std::int64_t most_waste = 8;

void put_tallest_first(std::vector<Tile*>& tiles) {
    std::stable_sort(tiles.begin(), tiles.end(),
                     [](const Tile* a, const Tile* b) { return a->padded().height > b->padded().height; });
}

std::vector<Tile*> tiles_of(std::span<AtlasTiles> sets) {
    std::vector<Tile*> tiles;
    for (AtlasTiles& set : sets) {
        for (Tile& tile : set.tiles()) {
            tiles.push_back(&tile);
        }
    }
    put_tallest_first(tiles);
    return tiles;
}

std::vector<Size> padded_sizes(const std::vector<Tile*>& tiles) {
    std::vector<Size> sizes(tiles.size());
    std::transform(tiles.begin(), tiles.end(), sizes.begin(), [](const Tile* tile) { return size_of(tile->padded()); });
    return sizes;
}

std::int64_t padded_area(const std::vector<Tile*>& tiles) {
    std::int64_t sum = 0;
    for (const Tile* tile : tiles) {
        sum += area(size_of(tile->padded()));
    }
    return sum;
}

PageLayout::Placement spot_of(const Tile* tile) {
    return {tile->part, tile->padded()};
}

std::array<int, 3> tenant_key(const Tile* tile) {
    return {-tile->padded().height, tile->y, tile->x};
}

template <class Pointer> void erase_tiles(std::vector<Pointer>& from, std::vector<Tile*> tiles) {
    std::sort(tiles.begin(), tiles.end());
    std::erase_if(from, [&](const Tile* tile) { return std::binary_search(tiles.begin(), tiles.end(), tile); });
}

} // namespace

Atlas::Tiles Atlas::all_tiles() const {
    Tiles tiles;
    for (const Tenants& tenants : tenants_) {
        for (const auto& tenant : tenants) {
            tiles.push_back(tenant.second);
        }
    }
    return tiles;
}

void Atlas::settle(Tile* tile, PageLayout::Placement placement) {
    tile->part = placement.part;
    tile->page = layout_.page_of(placement.part);
    tile->x = placement.rect.x + tile_padding;
    tile->y = placement.rect.y + tile_padding;
    tenants_[placement.part].emplace(tenant_key(tile), tile);
    unsent_.push_back(tile);
}

void Atlas::forget(const Tiles& tiles) {
    for (const Tile* tile : tiles) {
        tenants_[tile->part].erase(tenant_key(tile));
    }
    if (!tiles.empty()) {
        erase_tiles(unsent_, tiles);
    }
}

void Atlas::adopt(PageLayout layout, const Tiles& tiles, const Placements& placements) {
    layout_ = std::move(layout);
    tenants_.assign(layout_.part_count(), {});
    unsent_.clear();
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        settle(tiles[i], placements[i]);
    }
}

Atlas::Outcome Atlas::exchange_in_place(const Tiles& leaving, const Tiles& arriving) {
    std::vector<int> shelf_heights(leaving.size());
    std::transform(leaving.begin(), leaving.end(), shelf_heights.begin(),
                   [&](const Tile* tile) { return layout_.remove(spot_of(tile)); });
    const std::optional<Placements> placements = layout_.place(padded_sizes(arriving), limits_);
    if (placements && (layout_.part_count() == tenants_.size() || resize_(pages()))) {
        forget(leaving);
        tenants_.resize(layout_.part_count());
        for (std::size_t i = 0; i < arriving.size(); ++i) {
            settle(arriving[i], (*placements)[i]);
        }
        return Outcome::placed;
    }
    for (const PageLayout::Placement& placement : placements.value_or(Placements{})) {
        layout_.remove(placement);
    }
    layout_.keep_parts(tenants_.size());
    for (std::size_t i = 0; i < leaving.size(); ++i) {
        layout_.put_back(spot_of(leaving[i]), shelf_heights[i]);
    }
    return placements ? Outcome::refused : Outcome::full;
}

Atlas::Outcome Atlas::exchange_by_repacking(const Tiles& leaving, const Tiles& arriving) {
    Tiles tiles = all_tiles();
    erase_tiles(tiles, leaving);
    tiles.insert(tiles.end(), arriving.begin(), arriving.end());
    put_tallest_first(tiles);
    PageLayout fresh;
    const std::optional<Placements> placements = fresh.place(padded_sizes(tiles), limits_);
    if (!placements || !resize_(fresh.shape())) {
        return placements ? Outcome::refused : Outcome::full;
    }
    adopt(std::move(fresh), tiles, *placements);
    return Outcome::placed;
}

Atlas::Outcome Atlas::exchange(std::span<AtlasTiles> leaving, std::span<AtlasTiles> arriving) {
    const Tiles old_tiles = tiles_of(leaving);
    const Tiles new_tiles = tiles_of(arriving);
    const std::int64_t freed = padded_area(old_tiles) - padded_area(new_tiles);
    const PageShape most{{limits_.largest_side, limits_.largest_side}, static_cast<int>(limits_.most_pages)};
    if (used_texels_ - freed > most.texels()) {
        return Outcome::full;
    }
    const std::int64_t texels_before = pages().texels();
    Outcome outcome = exchange_in_place(old_tiles, new_tiles);
    if (outcome == Outcome::full) {
        outcome = exchange_by_repacking(old_tiles, new_tiles);
    }
    if (outcome == Outcome::placed) {
        used_texels_ -= freed;
        const std::int64_t texels_after = pages().texels();
        if (has_shrunk_ && texels_after > texels_before) {
            regrown_for_ = std::max(regrown_for_, used_texels_);
        }
        if (freed > 0) {
            give_back(freed);
            has_shrunk_ = has_shrunk_ || pages().texels() < texels_after;
        }
    }
    return outcome;
}

bool Atlas::repack_below(std::int64_t texels) {
    Tiles tiles = all_tiles();
    put_tallest_first(tiles);
    // One at a time, so that the pages have many parts, and can go on shrinking by degrees.
    PageLayout fresh;
    Placements placements;
    for (const Size& size : padded_sizes(tiles)) {
        const std::optional<Placements> placement = fresh.place({&size, 1}, limits_);
        if (!placement || fresh.shape().texels() > texels) {
            return false;
        }
        placements.push_back(placement->front());
    }
    if (!resize_(fresh.shape())) {
        return false;
    }
    adopt(std::move(fresh), tiles, placements);
    return true;
}

void Atlas::vacate(std::size_t part, std::int64_t& budget) {
    for (Tenants& tenants = tenants_[part]; budget > 0 && !tenants.empty();) {
        Tile* tile = tenants.begin()->second;
        const Size size = size_of(tile->padded());
        const std::optional<PageLayout::Placement> placement =
            area(size) <= credit_ ? layout_.insert(size, 0, part) : std::nullopt;
        if (!placement) {
            return;
        }
        tenants.erase(tenants.begin());
        layout_.remove(spot_of(tile));
        settle(tile, *placement);
        budget -= area(size);
        credit_ -= area(size);
    }
}

void Atlas::give_back(std::int64_t freed) {
    std::int64_t budget = resent_per_freed * freed;
    credit_ = std::min(credit_ + budget, used_texels_);
    const auto texels_with = [&](std::size_t parts) { return layout_.shape_with(parts).texels(); };
    // Art that comes and goes has made the pages grow again. They keep that room until two thirds of it has gone.
    if (regrown_for_ > 0 && 3 * used_texels_ > regrown_for_ && pages().texels() <= most_waste * regrown_for_) {
        return;
    }
    regrown_for_ = 0;
    // Both tests leave a margin, so that an upload and a release in turn do not resize the pages each time.
    const auto can_spare = [&](std::size_t part) { return 5 * used_texels_ <= 3 * texels_with(part); };
    const auto can_drop = [&](std::size_t part) {
        const bool held_this_art = texels_with(part + 1) - texels_with(part) <= 4 * freed;
        return tenants_[part].empty() && (can_spare(part) || held_this_art);
    };
    std::size_t kept = tenants_.size();
    while (kept > 0 && can_drop(kept - 1)) {
        --kept;
    }
    // Dropping parts cannot close the hole that a large sheet leaves in an early one. A repack can. It is done
    // sooner if this one release pays for it.
    const std::int64_t tolerated = (used_texels_ <= budget ? 2 : 4) * used_texels_;
    if (credit_ == used_texels_ &&
        texels_with(kept) > tolerated + area({PageLayout::least_side, PageLayout::least_side})) {
        credit_ = 0;
        if (repack_below(texels_with(kept) * 3 / 4)) {
            return;
        }
    }
    for (; kept > 0 && can_spare(kept - 1); --kept) {
        vacate(kept - 1, budget);
        if (!tenants_[kept - 1].empty()) {
            break;
        }
    }
    if (kept < tenants_.size() && resize_(layout_.shape_with(kept))) {
        layout_.keep_parts(kept);
        tenants_.resize(kept);
    }
}

void Atlas::mark_all_unsent() {
    const Tiles tiles = all_tiles();
    unsent_.assign(tiles.begin(), tiles.end());
}

bool Atlas::lower_limits(AtlasLimits limits) {
    const auto [size, count] = pages();
    if (static_cast<std::size_t>(count) > limits.most_pages ||
        std::max(size.width, size.height) > limits.largest_side) {
        return false;
    }
    limits_ = limits;
    return true;
}

} // namespace flipbook::detail
