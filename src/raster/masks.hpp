#pragma once

#include "sheet/picture.hpp"

#include <cstdint>
#include <vector>

namespace flipbook::detail {

using Word = std::uint64_t;
constexpr int word_bits = 64;
/// Blank rows after each column of words, so that four rows can be read from any row.
constexpr int spare_rows = 3;

/// One bit a pixel, lowest bit leftmost, stored in columns of words: rows are adjacent in memory.
class Masks {
public:
    enum Plane { ink, opaque, mirrored_ink, mirrored_opaque };

    Masks() = default;
    explicit Masks(const Picture& picture);
    /// A texel larger all round. A bit is ink if any of the nine texels round it is, and opaque if all are.
    [[nodiscard]] Masks loosened() const;

    [[nodiscard]] Size size() const { return size_; }
    /// Columns -1 and `columns()` exist, and are blank.
    [[nodiscard]] const Word* column(Plane plane, int index) const { return &words_[offset(plane, index)]; }
    [[nodiscard]] int columns() const { return columns_; }
    [[nodiscard]] int column_stride() const { return stride_; }

private:
    explicit Masks(Size size);
    [[nodiscard]] std::size_t offset(int plane, int index) const {
        return static_cast<std::size_t>(plane * (columns_ + 1) + index + 1) * stride_;
    }

    Size size_{};
    int columns_ = 0;
    int stride_ = 0;
    std::vector<Word> words_;
};

struct TileMasks {
    Masks exact;
    Masks loose;
};

} // namespace flipbook::detail
