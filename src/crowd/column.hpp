#pragma once

#include "crowd/row_set.hpp"

#include <array>
#include <cstddef>

namespace flipbook::detail {

/// Unlike `==`, it takes a NaN to equal itself.
template <class Value> bool same_bits(const Value& a, const Value& b) {
    using Words = std::array<std::uint32_t, sizeof(Value) / sizeof(std::uint32_t)>;
    return std::bit_cast<Words>(a) == std::bit_cast<Words>(b);
}

/// An array of which the GPU has a copy.
template <class Row> struct Column {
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
