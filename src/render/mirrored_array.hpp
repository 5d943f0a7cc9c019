#pragma once

#include "base/memory.hpp"
#include "render/range_table.hpp"

#include <algorithm>
#include <bit>

namespace flipbook::detail {

/// A set of row numbers that is walked in order, at a cost that follows its size and not the table's.
class RowSet {
public:
    /// After this, inserting a row below `rows` cannot throw.
    void reserve(std::size_t rows) {
        if (const std::size_t groups = rows / (bits * bits) + 1; groups > used_words_.size()) {
            words_.resize(groups * bits);
            used_words_.resize(groups);
        }
    }

    void insert(std::size_t row) { insert_bits(row / bits, Word{1} << row % bits); }
    void insert_range(std::size_t first, std::size_t count) {
        for (std::size_t row = first, end = first + count, taken = 0; row < end; row += taken) {
            taken = std::min(bits - row % bits, end - row);
            insert_bits(row / bits, ~Word{0} >> (bits - taken) << row % bits);
        }
    }

    [[nodiscard]] bool empty() const { return empty_; }
    [[nodiscard]] bool contains(std::size_t row) const {
        return row / bits < words_.size() && (words_[row / bits] >> row % bits & 1) != 0;
    }

    template <class Visit> void for_each(Visit visit) const {
        for_each_word([&](std::size_t index) {
            for (Word left = words_[index]; left != 0; left &= left - 1) {
                visit(static_cast<std::uint32_t>(index * bits + std::countr_zero(left)));
            }
        });
    }

    /// Visits ranges that hold every row, joining those with at most `gap` rows between them.
    template <class Visit> void for_each_range(std::size_t gap, Visit visit) const {
        TableRange range;
        for_each_word([&](std::size_t index) {
            // Adding a word's lowest bit to it carries through its first run of ones.
            for (Word left = words_[index]; left != 0; left &= left + (left & (~left + 1))) {
                const int start = std::countr_zero(left);
                const auto first = static_cast<std::uint32_t>(index * bits + start);
                if (range.count > 0 && first - range.first - range.count > gap) {
                    visit(std::exchange(range, {}));
                }
                range.first = range.count > 0 ? range.first : first;
                range.count = first + std::countr_one(left >> start) - range.first;
            }
        });
        if (range.count > 0) {
            visit(range);
        }
    }

    void clear() {
        for_each_word([&](std::size_t index) { words_[index] = 0; });
        std::fill_n(used_words_.begin(), empty_ ? 0 : used_words_.size(), 0);
        empty_ = true;
    }

private:
    using Word = std::uint64_t;
    static constexpr std::size_t bits = 64;

    void insert_bits(std::size_t index, Word rows) {
        if (index >= words_.size()) {
            reserve(2 * index * bits);
        }
        words_[index] |= rows;
        used_words_[index / bits] |= Word{1} << index % bits;
        empty_ = false;
    }

    template <class Visit> void for_each_word(Visit visit) const {
        for (std::size_t group = 0; !empty_ && group < used_words_.size(); ++group) {
            for (Word left = used_words_[group]; left != 0; left &= left - 1) {
                visit(group * bits + std::countr_zero(left));
            }
        }
    }

    std::vector<Word> words_;
    /// A bit for each word that is not 0.
    std::vector<Word> used_words_;
    bool empty_ = true;
};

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
