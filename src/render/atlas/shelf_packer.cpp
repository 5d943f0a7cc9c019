#include "render/atlas/shelf_packer.hpp"

namespace flipbook::detail {

ShelfPacker::ShelfPacker(Rect room) : room_(room) {
    add_band(room.y, room.height);
}

void ShelfPacker::add_band(int y, int height) {
    if (height > 0) {
        bands_.emplace(y, height);
        bands_by_height_.emplace(height, y);
    }
}

void ShelfPacker::drop_band(int y, int height) {
    bands_.erase(y);
    bands_by_height_.erase({height, y});
}

void ShelfPacker::add_gap(Gap gap) {
    if (gap.width > 0) {
        gaps_.insert(gap);
        shelves_[gap.y].gap_widths[gap.x] = gap.width;
    }
}

void ShelfPacker::drop_gap(Gap gap) {
    gaps_.erase(gap);
    shelves_[gap.y].gap_widths.erase(gap.x);
}

std::optional<ShelfPacker::Gap> ShelfPacker::find_gap(Size wanted, int tallest) const {
    auto gap = gaps_.lower_bound({wanted.height, wanted.width, 0, 0});
    while (gap != gaps_.end() && gap->height <= tallest) {
        if (gap->width >= wanted.width) {
            return *gap;
        }
        gap = gaps_.lower_bound({gap->height, wanted.width, 0, 0});
    }
    return std::nullopt;
}

std::optional<Rect> ShelfPacker::insert(Size wanted, Fit fit) {
    if (wanted.width > room_.width || wanted.height > room_.height) {
        return std::nullopt;
    }
    std::optional<Gap> gap = find_gap(wanted, fit == Fit::snug ? wanted.height + wanted.height / 2 : room_.height);
    if (const auto band = bands_by_height_.lower_bound({wanted.height, 0}); !gap && band != bands_by_height_.end()) {
        gap = Gap{wanted.height, room_.width, band->second, room_.x};
    }
    if (!gap) {
        return std::nullopt;
    }
    const Rect rect{gap->x, gap->y, wanted.width, wanted.height};
    take(rect, gap->height);
    return rect;
}

void ShelfPacker::take(Rect rect, int shelf_height) {
    if (shelves_.emplace(rect.y, Shelf{shelf_height, {}}).second) {
        const auto [y, height] = *std::prev(bands_.upper_bound(rect.y));
        drop_band(y, height);
        add_band(y, rect.y - y);
        add_band(rect.y + shelf_height, y + height - rect.y - shelf_height);
        add_gap({shelf_height, room_.width, rect.y, room_.x});
    }
    const auto [x, width] = *std::prev(shelves_[rect.y].gap_widths.upper_bound(rect.x));
    drop_gap({shelf_height, width, rect.y, x});
    add_gap({shelf_height, rect.x - x, rect.y, x});
    add_gap({shelf_height, x + width - rect.x - rect.width, rect.y, rect.x + rect.width});
}

void ShelfPacker::close_shelf(int y, int height) {
    shelves_.erase(y);
    if (const auto below = bands_.find(y + height); below != bands_.end()) {
        height += below->second;
        drop_band(below->first, below->second);
    }
    if (auto above = bands_.lower_bound(y); above != bands_.begin()) {
        --above;
        if (above->first + above->second == y) {
            y = above->first;
            height += above->second;
            drop_band(above->first, above->second);
        }
    }
    add_band(y, height);
}

int ShelfPacker::remove(Rect taken) {
    Shelf& shelf = shelves_.at(taken.y);
    Gap freed{shelf.height, taken.width, taken.y, taken.x};
    if (const auto right = shelf.gap_widths.find(taken.x + taken.width); right != shelf.gap_widths.end()) {
        freed.width += right->second;
        drop_gap({shelf.height, right->second, taken.y, right->first});
    }
    if (auto left = shelf.gap_widths.lower_bound(taken.x); left != shelf.gap_widths.begin()) {
        --left;
        if (left->first + left->second == taken.x) {
            freed.x = left->first;
            freed.width += left->second;
            drop_gap({shelf.height, left->second, taken.y, left->first});
        }
    }
    if (freed.width == room_.width) {
        close_shelf(freed.y, freed.height);
    } else {
        add_gap(freed);
    }
    return freed.height;
}

} // namespace flipbook::detail
