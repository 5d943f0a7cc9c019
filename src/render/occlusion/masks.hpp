#pragma once

#include "render/atlas/uploaded_sheet.hpp"

#include <cstdint>
#include <memory>
#include <vector>

namespace flipbook::detail {

using Word = std::uint64_t;
constexpr int word_bits = 64;
/// Blank rows after each column of words, so that four rows can be read from any row.
constexpr int spare_rows = 3;

/// One bit a pixel, lowest bit leftmost, stored in columns of words: rows are adjacent in memory.
class Masks {
public:
    enum Plane { visible, opaque, mirrored_visible, mirrored_opaque };

    Masks() = default;
    explicit Masks(const Picture& picture);
    /// A texel larger all round. A bit is visible if any of the nine texels round it is, and opaque if all are.
    [[nodiscard]] Masks loosened() const;

    [[nodiscard]] float opaque_share() const;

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
    /// Of the trimmed picture's texels.
    float opaque_share = 0;
};

/// Whether a sprite's opaque texels are drawn so.
inline bool is_opaque(const Sprite& sprite) {
    return sprite.tint.a == 255 && sprite.blend == Blend::normal;
}

/// The masks of each row of the frame table that is at full size and not empty.
class MaskTable {
public:
    void add(const UploadedSheet& uploaded);
    void remove(TableRange range) { std::fill_n(rows_.begin() + range.first, range.count, nullptr); }

    [[nodiscard]] bool empty() const { return rows_.empty(); }
    [[nodiscard]] const TileMasks& operator[](std::uint32_t row) const { return *rows_[row]; }

private:
    std::vector<std::shared_ptr<const TileMasks>> rows_;
};

} // namespace flipbook::detail
