#pragma once

#include "base/memory.hpp"
#include "render/row_set.hpp"

namespace flipbook::detail {

/// An array of which the GPU has a copy.
template <class Row> struct MirroredArray {
    std::vector<Row> rows;
    RowSet unsent;

    void reserve(std::size_t count) {
        rows.reserve(count);
        unsent.reserve(count);
    }
    void append(const Row& row) {
        unsent.insert(rows.size());
        rows.push_back(row);
    }
    void set(std::size_t index, const Row& row) {
        if (!same_bits(rows[index], row)) {
            unsent.insert(index);
            rows[index] = row;
        }
    }
    void clear() {
        rows.clear();
        unsent.clear();
    }
};

} // namespace flipbook::detail
