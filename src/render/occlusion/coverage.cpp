#include "render/occlusion/coverage.hpp"

#include <bit>
#include <functional>
#include <limits>
#include <numeric>

namespace flipbook::detail {
namespace {

constexpr int strip_of(int x) {
    return x >> 6;
}

/// The bits of a strip that lie in [left, right). The two must meet.
constexpr Word columns_in(int strip, int left, int right) {
    const int start = strip * word_bits;
    return (~Word{0} << std::max(left - start, 0)) & (~Word{0} >> std::max(start + word_bits - right, 0));
}

constexpr Bounds nothing_yet{std::numeric_limits<int>::max(), std::numeric_limits<int>::max(), 0, 0};

void include(Bounds& bounds, int strip, Word columns, int top, int bottom) {
    bounds = {std::min(bounds.left, strip * word_bits + std::countr_zero(columns)), std::min(bounds.top, top),
              std::max(bounds.right, (strip + 1) * word_bits - std::countl_zero(columns)),
              std::max(bounds.bottom, bottom)};
}

/// Calls `visit(start, end)` for each run of set bits in the words that `word(0..count)` gives.
template <class Words, class Visit> void for_each_run(int count, Words word, Visit visit) {
    Word inside = 0;
    int start = 0;
    for (int i = 0; i <= count; ++i) {
        const Word bits = i < count ? word(i) : 0;
        for (Word edges = bits ^ (bits << 1 | inside); edges != 0; edges &= edges - 1) {
            const int at = i * word_bits + std::countr_zero(edges);
            if (inside != 0) {
                visit(start, at);
            }
            start = at;
            inside ^= 1;
        }
    }
}

} // namespace

void Coverage::reset(Size viewport, Rect clip) {
    const int strips = strip_of(viewport.width - 1) + 1;
    stride_ = (viewport.height + spare_rows + band_rows - 1) / band_rows * band_rows;
    const std::size_t words = static_cast<std::size_t>(strips) * stride_;
    open_ = room_.room_for(words + words / band_rows);
    bands_ = open_ + words;
    first_open_ = open_;
    for (int i = 0; i < strips; ++i) {
        const bool meets = i >= strip_of(clip.x) && i <= strip_of(clip.x + clip.width - 1);
        const Word columns = meets ? columns_in(i, clip.x, clip.x + clip.width) : 0;
        std::fill_n(strip(i), clip.y, 0);
        std::fill_n(strip(i) + clip.y, clip.height, columns);
        std::fill(strip(i) + clip.y + clip.height, strip(i + 1), 0);
        std::fill(bands(i), bands(i + 1), columns);
    }
    word_steps_ = static_cast<std::int64_t>(words);
}

Bounds Coverage::narrowed(Bounds box) {
    const int first_strip = strip_of(box.left);
    const int last_strip = strip_of(box.right - 1);
    const Word first_columns = columns_in(first_strip, box.left, box.right);
    const Word last_columns = columns_in(last_strip, box.left, box.right);
    const auto band_is_open = [&](int band) {
        Word open = (bands(first_strip)[band] & first_columns) | (bands(last_strip)[band] & last_columns);
        for (int i = first_strip + 1; i < last_strip; ++i) {
            open |= bands(i)[band];
        }
        return open != 0;
    };
    int first = box.top / band_rows;
    int last = (box.bottom - 1) / band_rows;
    word_steps_ += 20 + 2 * (last - first);
    while (first <= last && !band_is_open(first)) {
        ++first;
    }
    while (last > first && !band_is_open(last)) {
        --last;
    }
    return {box.left, std::max(box.top, first * band_rows), box.right, std::min(box.bottom, (last + 1) * band_rows)};
}

bool Coverage::row_is_open(Bounds box, int y) {
    Word open = 0;
    for (int i = strip_of(box.left); i <= strip_of(box.right - 1); ++i) {
        open |= strip(i)[y] & columns_in(i, box.left, box.right);
        word_steps_ += 3;
    }
    return open != 0;
}

bool Coverage::any_open(Bounds box) {
    for (int y = box.top; y < box.bottom; ++y) {
        if (row_is_open(box, y)) {
            return true;
        }
    }
    return false;
}

bool Coverage::all_closed() {
    while (first_open_ != bands_ && *first_open_ == 0) {
        ++first_open_;
    }
    return first_open_ == bands_;
}

void Coverage::refresh_bands(Bounds box) {
    for (int i = strip_of(box.left); i <= strip_of(box.right - 1); ++i) {
        for (int band = box.top / band_rows; band <= (box.bottom - 1) / band_rows; ++band) {
            const Word* rows = strip(i) + static_cast<std::ptrdiff_t>(band) * band_rows;
            bands(i)[band] = ((rows[0] | rows[1]) | (rows[2] | rows[3])) | ((rows[4] | rows[5]) | (rows[6] | rows[7]));
        }
    }
}

Bounds Coverage::stamp(const Masks& masks, bool mirrored, int left, int top, Bounds box, bool hides) {
    const auto mask_for = [&](Masks::Plane plane, int index, Bounds rows) {
        const int offset = index * word_bits - left;
        const Word* column = masks.column(plane, strip_of(offset)) + (rows.top - top);
        word_steps_ += 70 + rows.bottom - rows.top; // Mostly mispredicted branches and cache misses.
        return StripMask{column, column + masks.column_stride(), offset & (word_bits - 1), rows.bottom - rows.top};
    };
    box = box.within({left, top, left + masks.size().width, top + masks.size().height});
    Bounds seen = nothing_yet;
    for (int i = strip_of(box.left); !box.empty() && i <= strip_of(box.right - 1); ++i) {
        const StripHit hit =
            find_open(mask_for(mirrored ? Masks::mirrored_visible : Masks::visible, i, box), strip(i) + box.top);
        if (hit.columns != 0) {
            include(seen, i, hit.columns, box.top + hit.first_row, box.top + hit.end_row);
        }
    }
    seen = seen.within(box);
    if (hides && !seen.empty()) {
        for (int i = strip_of(seen.left); i <= strip_of(seen.right - 1); ++i) {
            close_pixels(mask_for(mirrored ? Masks::mirrored_opaque : Masks::opaque, i, seen), strip(i) + seen.top);
        }
        refresh_bands(seen);
    }
    return seen;
}

Bounds Coverage::stamp_stretched(const Masks& masks, const Stretch& stretch, Bounds box, bool hides) {
    const int height = masks.size().height;
    const float pixels_per_texel = 1 / stretch.step.x;
    // Visits the pixels of the box that sample within [from, to] of the tile's row.
    const auto for_pixels = [&](float from, float to, auto visit) {
        const float a = (from - stretch.start.x) * pixels_per_texel;
        const float b = (to - stretch.start.x) * pixels_per_texel;
        const auto after = [&](float x) {
            return floor_of(std::clamp(x, static_cast<float>(box.left - 1), static_cast<float>(box.right - 1))) + 1;
        };
        const int left = after(std::min(a, b));
        const int right = after(std::max(a, b));
        for (int i = strip_of(left); left < right && i <= strip_of(right - 1); ++i) {
            visit(i, columns_in(i, left, right));
        }
        word_steps_ += 30;
    };
    Bounds seen = nothing_yet;
    for (int y = box.top; y < box.bottom; ++y) {
        if (!row_is_open(box, y)) {
            continue;
        }
        const float v = stretch.start.y + static_cast<float>(y) * stretch.step.y;
        const auto row_at = [&](float at) { return floor_of(std::clamp(at, -2.0F, static_cast<float>(height + 2))); };
        const int above = row_at(v - stretch.margin);
        const int below = row_at(v + stretch.margin);
        const int first = std::clamp(above, 0, height - 1);
        const int last = std::clamp(below, 0, height - 1);
        const auto any_visible = [&](int i) {
            const Word* rows = masks.column(Masks::visible, i);
            return std::accumulate(rows + std::min(first + 1, last), rows + last, rows[first] | rows[last],
                                   std::bit_or{});
        };
        const auto all_opaque = [&](int i) {
            const Word* rows = masks.column(Masks::opaque, i);
            return std::accumulate(rows + std::min(first + 1, last), rows + last, rows[first] & rows[last],
                                   std::bit_and{});
        };
        for_each_run(masks.columns(), any_visible, [&](int start, int end) {
            for_pixels(static_cast<float>(start) - stretch.margin, static_cast<float>(end) + stretch.margin,
                       [&](int i, Word columns) {
                           if (const Word hit = strip(i)[y] & columns; hit != 0) {
                               include(seen, i, hit, y, y + 1);
                           }
                       });
        });
        if (hides && seen.bottom == y + 1 && above == first && below == last) {
            for_each_run(masks.columns(), all_opaque, [&](int start, int end) {
                const float from = static_cast<float>(start) + stretch.margin;
                const float to = static_cast<float>(end) - stretch.margin;
                if (from < to) {
                    for_pixels(from, to, [&](int i, Word columns) { strip(i)[y] &= ~columns; });
                }
            });
        }
    }
    if (hides && !seen.empty()) {
        refresh_bands(seen);
    }
    return seen;
}

} // namespace flipbook::detail
