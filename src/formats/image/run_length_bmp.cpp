// BMP's RLE8 and RLE4, which stb does not read.

#include "formats/image/decoders.hpp"
#include "formats/io/bytes.hpp"

namespace flipbook::detail {
namespace {

constexpr std::size_t bmp_file_header = 14;

std::uint32_t bmp_depth(std::string_view file) {
    return little_endian_at(file, 28, 2);
}

std::array<Color, 256> bmp_palette(std::string_view file) {
    const std::size_t start = bmp_file_header + little_endian_at(file, bmp_file_header);
    const std::size_t listed = little_endian_at(file, 46);
    std::array<Color, 256> colors{};
    for (std::size_t i = 0; i < colors.size() && (listed == 0 || i < listed); ++i) {
        const auto channel = [&](std::size_t at) {
            return static_cast<std::uint8_t>(byte_at(file, start + 4 * i + at));
        };
        colors[i] = {channel(2), channel(1), channel(0)};
    }
    return colors;
}

} // namespace

bool is_run_length_bmp(std::string_view file) {
    const std::uint32_t compression = little_endian_at(file, 30);
    return little_endian_at(file, bmp_file_header) >= 40 &&
           ((compression == 1 && bmp_depth(file) == 8) || (compression == 2 && bmp_depth(file) == 4));
}

std::optional<Size> run_length_bmp_size(std::string_view file) {
    // Runs go from the bottom up, so neither side can be negative.
    const Size size{static_cast<int>(little_endian_at(file, 18)), static_cast<int>(little_endian_at(file, 22))};
    return size.width > 0 && size.height > 0 ? std::optional(size) : std::nullopt;
}

Image decode_run_length_bmp(std::string_view file, Size size, std::string& problem) {
    enum Escape : std::uint32_t { end_of_row, end_of_image, jump };
    const std::array<Color, 256> palette = bmp_palette(file);
    const std::uint32_t per_byte = 8 / bmp_depth(file);
    // As in browsers, pixels that no run reaches are transparent.
    Image image(size);
    std::int64_t x = 0;
    std::int64_t y = size.height - 1;
    const auto put = [&](std::uint32_t byte, std::uint32_t place) {
        if (x < size.width && y >= 0) {
            image.at(static_cast<int>(x), static_cast<int>(y)) =
                palette[per_byte == 1 ? byte : (place % 2 == 0 ? byte >> 4 : byte & 15)];
        }
        ++x;
    };
    for (std::size_t at = little_endian_at(file, 10); y >= 0;) {
        if (at >= file.size() - 1) {
            problem = "is cut short";
            return {};
        }
        const std::uint32_t count = byte_at(file, at++);
        const std::uint32_t value = byte_at(file, at++);
        if (count > 0) {
            for (std::uint32_t i = 0; i < count && x < size.width; ++i) {
                put(value, i);
            }
        } else if (value == end_of_row) {
            x = 0;
            --y;
        } else if (value == end_of_image) {
            break;
        } else if (value == jump) {
            x += byte_at(file, at++);
            y -= byte_at(file, at++);
        } else {
            for (std::uint32_t i = 0; i < value; ++i) {
                put(byte_at(file, at + i / per_byte), i);
            }
            // These pixels are padded to an even number of bytes.
            at += std::size_t{(value + 2 * per_byte - 1) / (2 * per_byte)} * 2;
        }
    }
    return image;
}

} // namespace flipbook::detail
