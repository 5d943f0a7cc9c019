#include "render/occlusion/masks.hpp"

#include <array>
#include <bit>
#include <cstring>
#include <numeric>

namespace flipbook::detail {
namespace {

/// Gathers bit `bit` of each of 64 bytes.
Word gather_bits(const std::uint8_t* flags, int bit) {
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

Masks::Masks(Size size)
    : size_(size), columns_((size.width + word_bits - 1) / word_bits), stride_(size.height + spare_rows),
      words_(offset(mirrored_opaque + 1, 0)) {}

Masks Masks::loosened() const {
    Masks loose(Size{size_.width + 2, size_.height + 2});
    for (const Plane plane : {visible, opaque, mirrored_visible, mirrored_opaque}) {
        const bool needs_all = plane == opaque || plane == mirrored_opaque;
        const auto merged = [&](Word a, Word b, Word c) { return needs_all ? a & b & c : a | b | c; };
        for (int i = 0; i < loose.columns_; ++i) {
            std::array<Word, 3> rows{};
            for (int y = 0; y < loose.size_.height; ++y) {
                const Word own = column(plane, i)[y];
                const Word before = column(plane, i - 1)[y];
                rows = {rows[1], rows[2], merged(own, own << 1 | before >> 63, own << 2 | before >> 62)};
                loose.words_[loose.offset(plane, i) + y] = merged(rows[0], rows[1], rows[2]);
            }
        }
    }
    return loose;
}

Masks::Masks(const Picture& picture) : Masks(size_of(picture.stored)) {
    std::vector<std::uint8_t> flags(static_cast<std::size_t>(columns_) * word_bits);
    for (int y = 0; y < picture.stored.height; ++y) {
        const auto row = picture.row(y);
        std::transform(row.begin(), row.end(), flags.begin(), [](Color pixel) {
            return static_cast<std::uint8_t>((pixel.a != 0 ? 1 : 0) | (pixel.a == 255 ? 2 : 0));
        });
        for (const int plane : {visible, mirrored_visible}) {
            for (int i = 0; i < columns_; ++i) {
                const std::uint8_t* part = &flags[static_cast<std::size_t>(i) * word_bits];
                words_[offset(plane, i) + y] = gather_bits(part, 0);
                words_[offset(plane + 1, i) + y] = gather_bits(part, 1);
            }
            if (plane == visible) {
                std::reverse(flags.begin(), flags.begin() + picture.stored.width);
            }
        }
    }
}

float Masks::opaque_share() const {
    const double texels = std::accumulate(column(opaque, 0), column(opaque, columns_), 0.0,
                                          [](double sum, Word word) { return sum + std::popcount(word); });
    return static_cast<float>(texels / size_.width / size_.height);
}

void MaskTable::add(const UploadedSheet& uploaded) {
    const AtlasTiles& tiles = uploaded.mip_levels[0];
    std::vector<std::shared_ptr<const TileMasks>> of_tiles;
    of_tiles.reserve(tiles.tiles().size());
    for (const Tile& tile : tiles.tiles()) {
        Masks exact(tile.picture);
        Masks loose = exact.loosened();
        const float share = exact.opaque_share();
        of_tiles.push_back(std::make_shared<const TileMasks>(TileMasks{std::move(exact), std::move(loose), share}));
    }
    const TableRange range = uploaded.frame_rows;
    rows_.resize(std::max<std::size_t>(rows_.size(), range.first + range.count));
    for (std::size_t i = 0; i < uploaded.pivoted_frames.size(); ++i) {
        const int tile = tiles.tile_index(uploaded.pivoted_frames[i].frame);
        rows_[range.first + i] = tile < 0 ? nullptr : of_tiles[tile];
    }
}

} // namespace flipbook::detail
