#include "render/crowd/locator.hpp"
#include "render/crowd/kernels.hpp"

#include <hwy/cache_control.h>

namespace flipbook::detail {
namespace {

/// Fewer are scanned in microseconds.
constexpr std::size_t worth_indexing = 2048;
/// Making a tree costs about this many scans, so waiting as long never costs over twice the best choice.
constexpr std::size_t scans_a_tree = 24;
constexpr std::size_t scans_a_loose_row = 6;

} // namespace

void Locator::reserve(std::size_t count) {
    pages_.resize(std::max(pages_.size(), count / page_rows + 1));
    loose_.reserve(count);
}

void Locator::give_up_on(std::size_t page) {
    loose_.erase_range(page * page_rows, pages_[page].tree ? page_rows : 0);
    pages_[page].tree.reset();
    pages_[page].moves = 0;
    pages_[page].waste = 0;
}

void Locator::moved(TableRange indices) {
    for_each_page(indices.first, indices.count, [&](std::size_t first, std::size_t count) {
        if (count <= most_moves) {
            for (std::size_t index = first; index < first + count; ++index) {
                moved(static_cast<std::uint32_t>(index));
            }
        } else if (pages_[first / page_rows].tree || first < settled_count_) {
            give_up_on(first / page_rows);
        }
    });
}

void Locator::clear() {
    std::fill(pages_.begin(), pages_.end(), Page{});
    loose_.clear();
    settled_count_ = 0;
}

std::size_t Locator::find_in(const SpherePage& spheres, const WorldRegion& region, std::uint32_t* found) {
    Page& page = pages_[spheres.first / page_rows];
    if (spheres.count >= worth_indexing && page.waste >= scans_a_tree * spheres.count &&
        rows_to_index_ >= spheres.count) {
        give_up_on(spheres.first / page_rows);
        page.tree.emplace(spheres, points_);
        rows_to_index_ -= spheres.count;
    }
    if (page.tree) {
        page.waste += scans_a_loose_row * page.moves;
        return search_tree(*page.tree, spheres, region, found);
    }
    page.waste += spheres.count;
    rows_to_index_ += spheres.count / scans_a_tree;
    return scan_spheres(spheres, region, found);
}

std::size_t Locator::search_tree(const SphereTree& tree, const SpherePage& spheres, const WorldRegion& region,
                                 std::uint32_t* found) {
    marks_.clear();
    doubtful_.clear();
    groups_.clear();
    tree.find(region, [&](const SphereTree::Group& group) {
        groups_.push_back(group);
        hwy::Prefetch(group.rows.data());
    });
    for (const SphereTree::Group& group : groups_) {
        for (const SphereTree::Row row : group.rows.first(group.is_sure ? 0 : group.rows.size())) {
            hwy::Prefetch(spheres.positions + row);
        }
    }
    // Each read is from far memory, and the position alone mostly decides.
    for (const SphereTree::Group& group : groups_) {
        for (const SphereTree::Row row : group.rows) {
            if (loose_.contains(spheres.first + row)) {
                continue;
            }
            const float outside = group.is_sure ? 0 : distance_outside(region.box, spheres.at(row));
            if (outside <= 0) {
                marks_.insert(row);
            } else if (outside <= group.reach) {
                doubtful_.push_back(row);
            }
        }
    }
    loose_.for_each_in(spheres.first, spheres.count, [&](std::uint32_t index) {
        doubtful_.push_back(static_cast<SphereTree::Row>(index - spheres.first));
    });
    constexpr std::size_t ahead = 16;
    for (std::size_t i = 0; i < doubtful_.size(); ++i) {
        const std::size_t later = doubtful_[std::min(i + ahead, doubtful_.size() - 1)];
        hwy::Prefetch(spheres.positions + later);
        hwy::Prefetch(spheres.scales + later);
        hwy::Prefetch(spheres.reaches + later);
        if (spheres[doubtful_[i]].touches(region)) {
            marks_.insert(doubtful_[i]);
        }
    }
    marks_.for_each([&](std::uint32_t row) { *found++ = spheres.first + row; });
    return marks_.size();
}

} // namespace flipbook::detail
