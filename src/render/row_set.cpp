#include "render/row_set.hpp"

#include <hwy/base.h>

namespace flipbook::detail {

// Every insertion may call it, and almost none does.
HWY_NOINLINE void RowSet::reserve(std::size_t rows) {
    if (const std::size_t groups = rows / (bits * bits) + 1; groups > used_words_.size()) {
        // Whichever throws, no word lacks its bit.
        words_.reserve(groups * bits);
        used_words_.resize(groups);
        words_.resize(groups * bits);
    }
}

} // namespace flipbook::detail
