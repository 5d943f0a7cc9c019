#include "atlas/masks.hpp"

#include <bit>
#include <cstring>

namespace flipbook::detail {
namespace {

/// Gathers bit `bit` of each of 64 bytes.
Word gathered(const std::uint8_t* flags, int bit) {
    static_assert(std::endian::native == std::endian::little);
    Word word = 0;
    for (std::size_t i = 0; i < word_bits; i += 8) {
        Word eight = 0;
        std::memcpy(&eight, flags + i, sizeof eight);
        // The product moves the low bit of each byte into the top byte.
        word |= ((eight >> bit) & 0x0101010101010101) * 0x0102040810204080 >> 56 << i;
    }
    return word;
}

} // namespace

Masks::Masks(const Picture& picture)
    : columns_((picture.stored.width + word_bits - 1) / word_bits), stride_(picture.stored.height + spare_rows),
      words_(offset(mirrored_opaque + 1, 0)) {
    std::vector<std::uint8_t> flags(static_cast<std::size_t>(columns_) * word_bits);
    for (int y = 0; y < picture.stored.height; ++y) {
        const auto row = picture.row(y);
        std::transform(row.begin(), row.end(), flags.begin(), [](Color pixel) {
            return static_cast<std::uint8_t>((pixel.a != 0 ? 1 : 0) | (pixel.a == 255 ? 2 : 0));
        });
        for (const int plane : {ink, mirrored_ink}) {
            for (int i = 0; i < columns_; ++i) {
                const std::uint8_t* part = &flags[static_cast<std::size_t>(i) * word_bits];
                words_[offset(plane, i) + y] = gathered(part, 0);
                words_[offset(plane + 1, i) + y] = gathered(part, 1);
            }
            if (plane == ink) {
                std::reverse(flags.begin(), flags.begin() + picture.stored.width);
            }
        }
    }
}

} // namespace flipbook::detail
