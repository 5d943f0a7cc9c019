#include "formats/image/orientation.hpp"

#include "formats/io/png_chunks.hpp"

#include <algorithm>
#include <array>

namespace flipbook::detail {
namespace {

constexpr std::string_view exif_heading{"Exif\0\0", 6};

/// Each format has the same block, which is laid out as a TIFF file.
std::string_view exif_in(std::string_view file) {
    if (file.starts_with("\xFF\xD8")) {
        constexpr std::uint32_t exif_marker = 0xFFE1;
        constexpr std::uint32_t start_of_scan = 0xFFDA;
        for (std::size_t at = 2; at + 4 < file.size() && big_endian_at(file, at, 2) != start_of_scan;
             at += 2 + big_endian_at(file, at + 2, 2)) {
            if (big_endian_at(file, at, 2) == exif_marker && file.substr(at + 4).starts_with(exif_heading)) {
                return file.substr(at + 4, big_endian_at(file, at + 2, 2));
            }
        }
    } else if (file.starts_with("RIFF")) {
        for (std::string_view rest = file.substr(12); rest.size() > 8;) {
            const std::size_t size = std::min<std::size_t>(little_endian_at(rest, 4), rest.size() - 8);
            if (rest.starts_with("EXIF")) {
                return rest.substr(8, size);
            }
            rest.remove_prefix(std::min(8 + size + size % 2, rest.size()));
        }
    } else if (file.starts_with("\x89PNG")) {
        PngChunks chunks(file);
        for (auto chunk = chunks.next(); chunk && chunk->type != "IDAT"; chunk = chunks.next()) {
            if (chunk->type == "eXIf") {
                return chunk->data;
            }
        }
    }
    return {};
}

} // namespace

Orientation orientation_in(std::string_view file) {
    constexpr std::uint32_t orientation_tag = 0x0112;
    constexpr std::size_t entry_bytes = 12;
    // For the tag's values, 1 to 8.
    constexpr std::array<Orientation, 8> orientations{{{},
                                                       {.flip_x = true},
                                                       {.flip_x = true, .flip_y = true},
                                                       {.flip_y = true},
                                                       {.transposed = true},
                                                       {.transposed = true, .flip_x = true},
                                                       {.transposed = true, .flip_x = true, .flip_y = true},
                                                       {.transposed = true, .flip_y = true}}};
    std::string_view exif = exif_in(file);
    exif.remove_prefix(exif.starts_with(exif_heading) ? exif_heading.size() : 0);
    const auto number_at = exif.starts_with("II") ? little_endian_at : big_endian_at;
    const std::size_t directory = std::min<std::size_t>(number_at(exif, 4, 4), exif.size());
    for (std::size_t entry = 0; entry < number_at(exif, directory, 2); ++entry) {
        const std::size_t at = directory + 2 + entry * entry_bytes;
        if (const std::uint32_t index = number_at(exif, at + 8, 2) - 1;
            number_at(exif, at, 2) == orientation_tag && index < orientations.size()) {
            return orientations[index];
        }
    }
    return {};
}

Image oriented(Image image, Orientation orientation) {
    if (orientation == Orientation{}) {
        return image;
    }
    Image upright(orientation.transposed ? Size{image.size.height, image.size.width} : image.size);
    for (int y = 0; y < upright.size.height; ++y) {
        for (int x = 0; x < upright.size.width; ++x) {
            const int across = orientation.flip_x ? upright.size.width - 1 - x : x;
            const int down = orientation.flip_y ? upright.size.height - 1 - y : y;
            upright.at(x, y) = orientation.transposed ? image.at(down, across) : image.at(across, down);
        }
    }
    return upright;
}

} // namespace flipbook::detail
