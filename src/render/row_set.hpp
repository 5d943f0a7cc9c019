#pragma once

#include "render/range_table.hpp"

#include <algorithm>
#include <bit>

namespace flipbook::detail {

/// The rows from `first` on. Both numbers must fit in 32 bits.
constexpr TableRange range_of(std::size_t first, std::size_t count) {
    return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(count)};
}

/// A set of row numbers that is walked in order, at a cost that follows its size and not the table's.
class RowSet {
public:
    /// After this, inserting a row below `rows` cannot throw.
    void reserve(std::size_t rows);

    /// Returns whether it is new.
    bool insert(std::size_t row) {
        const bool is_new = (add_bits(row / bits, Word{1} << row % bits) >> row % bits & 1) == 0;
        size_ += is_new ? 1 : 0;
        return is_new;
    }
    void insert_range(std::size_t first, std::size_t count) {
        for_each_mask(first, first + count, [&](std::size_t index, Word rows) {
            const Word before = add_bits(index, rows);
            size_ += before == 0 && rows == ~Word{0} ? bits : std::popcount(rows & ~before);
        });
    }
    /// Returns whether it was there.
    bool erase(std::size_t row) {
        if (!contains(row)) {
            return false;
        }
        words_[row / bits] ^= Word{1} << row % bits;
        --size_;
        ++erased_;
        return true;
    }
    void erase_range(std::size_t first, std::size_t count) {
        for_each_mask(first, empty() ? 0 : std::min(first + count, words_.size() * bits),
                      [&](std::size_t index, Word rows) {
                          const auto erased = static_cast<std::size_t>(std::popcount(words_[index] & rows));
                          size_ -= erased;
                          erased_ += erased;
                          words_[index] &= ~rows;
                      });
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    /// How many rows it has ever gained.
    [[nodiscard]] std::uint64_t gains() const { return size_ + erased_; }
    [[nodiscard]] bool contains(std::size_t row) const {
        return !empty() && row / bits < words_.size() && (words_[row / bits] >> row % bits & 1) != 0;
    }

    /// For prefetching.
    [[nodiscard]] const std::uint64_t* word_of(std::size_t row) const {
        return words_.data() + std::min(row / bits, words_.size());
    }

    /// `visit` may erase the row that it is given.
    template <class Visit> void for_each(Visit visit) const { for_each_in(0, words_.size() * bits, visit); }
    template <class Visit> void for_each_in(std::size_t first, std::size_t count, Visit visit) const {
        for_each_word(first, count, [&](std::size_t index) {
            for (Word left = words_[index]; left != 0; left &= left - 1) {
                if (const std::size_t row = index * bits + std::countr_zero(left); row - first < count) {
                    visit(static_cast<std::uint32_t>(row));
                }
            }
        });
    }

    /// Visits ranges that hold every row, joining those with at most `gap` rows between them.
    template <class Visit> void for_each_range(std::size_t gap, Visit visit) const {
        TableRange range;
        for_each_word(0, words_.size() * bits, [&](std::size_t index) {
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
    /// From the lowest row to the highest.
    [[nodiscard]] TableRange hull() const {
        std::size_t first = SIZE_MAX;
        std::size_t last = 0;
        for_each_word(0, words_.size() * bits, [&](std::size_t index) {
            first = words_[index] != 0 ? std::min(first, index) : first;
            last = words_[index] != 0 ? index : last;
        });
        if (empty()) {
            return {};
        }
        first = first * bits + std::countr_zero(words_[first]);
        return range_of(first, last * bits + std::bit_width(words_[last]) - first);
    }

    void clear() {
        for_each_word(0, words_.size() * bits, [&](std::size_t index) { words_[index] = 0; });
        std::fill_n(used_words_.begin(), empty() ? 0 : used_words_.size(), 0);
        erased_ += std::exchange(size_, 0);
    }

private:
    using Word = std::uint64_t;
    static constexpr std::size_t bits = 64;

    /// Returns the word as it was.
    Word add_bits(std::size_t index, Word rows) {
        if (index >= words_.size()) {
            reserve(2 * index * bits);
        }
        used_words_[index / bits] |= Word{1} << index % bits;
        return std::exchange(words_[index], words_[index] | rows);
    }

    template <class Visit> static void for_each_mask(std::size_t first, std::size_t end, Visit visit) {
        for (std::size_t row = first, taken = 0; row < end; row += taken) {
            taken = std::min(bits - row % bits, end - row);
            visit(row / bits, ~Word{0} >> (bits - taken) << row % bits);
        }
    }

    /// Visits at least those that hold one of these rows.
    template <class Visit> void for_each_word(std::size_t first, std::size_t count, Visit visit) const {
        const std::size_t end = std::min((first + count + bits * bits - 1) / (bits * bits), used_words_.size());
        for (std::size_t group = first / (bits * bits); !empty() && group < end; ++group) {
            for (Word left = used_words_[group]; left != 0; left &= left - 1) {
                visit(group * bits + std::countr_zero(left));
            }
        }
    }

    std::vector<Word> words_;
    /// A bit for each word that may not be 0.
    std::vector<Word> used_words_;
    std::size_t size_ = 0;
    std::uint64_t erased_ = 0;
};

} // namespace flipbook::detail
