#pragma once

#include "base/memory.hpp"
#include "render/row_set.hpp"

#include <cstring>

namespace flipbook::detail {

constexpr std::size_t cache_line_bytes = 64;
constexpr std::size_t page_rows = 65'536;

/// Visits the parts of a range of rows that each lie in one page.
template <class Visit> void for_each_page(std::size_t first, std::size_t count, Visit visit) {
    for (std::size_t row = first, end = first + count, taken = 0; row < end; row += taken) {
        taken = std::min(page_rows - row % page_rows, end - row);
        visit(row, taken);
    }
}

/// Rows of one size, kept in pages, so that growing never copies more than one page. Each page starts a cache line.
class PagedRows {
public:
    explicit PagedRows(std::size_t row_bytes) : row_bytes_(row_bytes) {}

    void reserve(std::size_t count) {
        if (const std::size_t rows = std::min(count, page_rows); rows > capacity_) {
            Page grown = make_page(rows);
            pages_.resize(1);
            if (size_ > 0) {
                std::memcpy(grown.get(), pages_[0].get(), size_ * row_bytes_);
            }
            pages_[0] = std::move(grown);
            capacity_ = rows;
        }
        for (; capacity_ < count; capacity_ += page_rows) {
            pages_.push_back(make_page(page_rows));
        }
    }
    /// There must be room. New rows hold anything.
    void resize(std::size_t count) { size_ = count; }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t row_bytes() const { return row_bytes_; }
    /// The rest of its page follows it.
    [[nodiscard]] const std::byte* bytes_of(std::size_t row) const {
        return page_of(row) + row % page_rows * row_bytes_;
    }

protected:
    [[nodiscard]] std::byte* page_of(std::size_t row) const {
        return reinterpret_cast<std::byte*>(pages_[row / page_rows].get());
    }

private:
    struct alignas(cache_line_bytes) CacheLine {
        std::array<std::byte, cache_line_bytes> bytes;
    };
    using Page = std::unique_ptr<CacheLine[]>;

    /// It is not cleared, so memory that is never used costs nothing.
    [[nodiscard]] Page make_page(std::size_t rows) const {
        return Page(new CacheLine[(rows * row_bytes_ + cache_line_bytes - 1) / cache_line_bytes]);
    }

    std::vector<Page> pages_;
    std::size_t row_bytes_;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
};

/// Rows of which the GPU has a copy.
struct ResidentRows : PagedRows {
    using PagedRows::PagedRows;

    void reserve(std::size_t count) {
        PagedRows::reserve(count);
        unsent.reserve(count);
    }
    void truncate(std::size_t count) {
        unsent.erase_range(count, size() - count);
        resize(count);
    }

    RowSet unsent;
    /// Many were written at once, and may be again before they are seen. So only those in view need be sent.
    bool is_streamed = false;
};

template <class Row, class Rows = PagedRows> struct PagedArray : Rows {
    PagedArray() : Rows(sizeof(Row)) {}

    Row& operator[](std::size_t row) { return reinterpret_cast<Row*>(this->page_of(row))[row % page_rows]; }
    const Row& operator[](std::size_t row) const {
        return reinterpret_cast<const Row*>(this->page_of(row))[row % page_rows];
    }
    /// There must be room.
    void append(const Row& row) {
        this->resize(this->size() + 1);
        (*this)[this->size() - 1] = row;
    }
};

template <class Row> struct ResidentArray : PagedArray<Row, ResidentRows> {
    void append(const Row& row) {
        this->unsent.insert(this->size());
        PagedArray<Row, ResidentRows>::append(row);
    }
    void set(std::size_t index, const Row& row) {
        if (!same_bits((*this)[index], row)) {
            this->unsent.insert(index);
            (*this)[index] = row;
        }
    }
};

} // namespace flipbook::detail
