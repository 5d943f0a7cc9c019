#include "render/atlas/tile_texels.hpp"

#include <cstring>

namespace flipbook::detail {
namespace {

/// `premultiplied` for a row, two channels to a product, in a form that compilers vectorise.
void premultiply(std::span<const Color> row, bool swap_red_and_blue, Color* out) {
    const int turn = swap_red_and_blue ? 16 : 0;
    for (std::size_t i = 0; i < row.size(); ++i) {
        std::uint32_t pixel = 0;
        std::memcpy(&pixel, &row[i], sizeof pixel);
        const std::uint32_t alpha = pixel >> 24;
        const auto scaled = [&](std::uint32_t pair) {
            const std::uint32_t product = (pair & 0x00FF00FF) * alpha + 0x00800080;
            return (product + (product >> 8 & 0x00FF00FF)) >> 8 & 0x00FF00FF;
        };
        const std::uint32_t ends = scaled(pixel);
        pixel = ends << turn | ends >> turn | scaled(pixel >> 8 | 0x00FF0000) << 8;
        std::memcpy(static_cast<void*>(out + i), &pixel, sizeof pixel);
    }
}

std::vector<Color> transposed(const std::vector<Color>& texels, Size size) {
    const auto width = static_cast<std::size_t>(size.width);
    const auto height = static_cast<std::size_t>(size.height);
    std::vector<Color> turned(texels.size());
    for (std::size_t y = 0; y < height; ++y) {
        for (std::size_t x = 0; x < width; ++x) {
            turned[x * height + y] = texels[y * width + x];
        }
    }
    return turned;
}

} // namespace

void padded_texels(const Tile& tile, bool swap_red_and_blue, std::vector<Color>& out) {
    const Picture& picture = tile.picture;
    const Size size{picture.stored.width + 2 * tile_padding, picture.stored.height + 2 * tile_padding};
    const auto [left, top, right, bottom] = edges_reached(picture);
    out.assign(static_cast<std::size_t>(area(size)), transparent);
    for (int y = top ? 0 : tile_padding; y < size.height - (bottom ? 0 : tile_padding); ++y) {
        const auto row = picture.row(std::clamp(y - tile_padding, 0, picture.stored.height - 1));
        Color* first = &out[static_cast<std::size_t>(y) * size.width + tile_padding];
        Color* end = first + row.size();
        premultiply(row, swap_red_and_blue, first);
        std::fill_n(first - tile_padding, left ? tile_padding : 0, first[0]);
        std::fill_n(end, right ? tile_padding : 0, end[-1]);
    }
    if (tile.is_transposed()) {
        out = transposed(out, size);
    }
}

} // namespace flipbook::detail
