#include "atlas/shelf_packer.hpp"

namespace flipbook::detail {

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

std::optional<Rect> ShelfPacker::insert(Size wanted) {
    std::optional<Gap> gap = find_gap(wanted, wanted.height + wanted.height / 2);
    if (!gap && wanted.width <= size_.width && wanted.height <= size_.height - top_) {
        gap = Gap{wanted.height, size_.width, top_, 0};
        shelves_[top_].height = wanted.height;
        top_ += wanted.height;
    }
    if (!gap) {
        gap = find_gap(wanted, size_.height);
    }
    if (!gap) {
        return std::nullopt;
    }
    drop_gap(*gap);
    add_gap({gap->height, gap->width - wanted.width, gap->y, gap->x + wanted.width});
    return Rect{gap->x, gap->y, wanted.width, wanted.height};
}

void ShelfPacker::remove(Rect taken) {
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
    add_gap(freed);
    while (!shelves_.empty()) {
        const auto last = std::prev(shelves_.end());
        const Gap all{last->second.height, size_.width, last->first, 0};
        if (gaps_.erase(all) == 0) {
            break;
        }
        top_ = last->first;
        shelves_.erase(last);
    }
}

} // namespace flipbook::detail
