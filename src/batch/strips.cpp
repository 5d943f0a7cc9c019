#include "batch/strips.hpp"

namespace flipbook::detail {
namespace {

Word row_of(const StripMask& mask, int row) {
    // Two steps, because a shift by 64 is undefined.
    return mask.left[row] >> mask.shift | mask.right[row] << 1 << (word_bits - 1 - mask.shift);
}

} // namespace

StripHit find_open(const StripMask& mask, const Word* open) {
    StripHit hit;
    for (int row = 0; row < mask.rows; ++row) {
        const Word seen = row_of(mask, row) & open[row];
        hit.first_row = hit.columns == 0 ? row : hit.first_row;
        hit.end_row = seen != 0 ? row + 1 : hit.end_row;
        hit.columns |= seen;
    }
    return hit;
}

void close_pixels(const StripMask& mask, Word* open) {
    for (int row = 0; row < mask.rows; ++row) {
        open[row] &= ~row_of(mask, row);
    }
}

} // namespace flipbook::detail
