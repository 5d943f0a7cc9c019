#pragma once

#include "formats/io/load.hpp"

// Decoders of still images. Each gives the size from the header, or nothing if that is damaged; and then the pixels,
// or an empty image with the reason in `problem`.
#include <flipbook/image.hpp>

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace flipbook::detail {

struct Decoder {
    std::optional<Size> (*size)(std::string_view file) = nullptr;
    Image (*decode)(std::string_view file, Size size, std::string& problem) = nullptr;
};

std::optional<Size> bmp_size(std::string_view file);
Image decode_bmp(std::string_view file, Size size, std::string& problem);
Image decode_tga(std::string_view file, Size size, std::string& problem);

bool is_run_length_bmp(std::string_view file);
std::optional<Size> run_length_bmp_size(std::string_view file);
Image decode_run_length_bmp(std::string_view file, Size size, std::string& problem);

// These exist only with FLIPBOOK_READ_QOI.
std::optional<Size> qoi_size(std::string_view file);
Image decode_qoi(std::string_view file, Size size, std::string& problem);

// These exist only with FLIPBOOK_READ_WEBP.
std::optional<Size> webp_size(std::string_view file);
Image decode_webp(std::string_view file, Size size, std::string& problem);

/// The size from a PNG, JPEG, BMP or TGA header.
std::optional<Size> stb_size(std::string_view file);
/// An empty image means failure, with the reason in `problem`.
Image stb_decode(std::string_view file, Size size, std::string& problem);
/// Whether the zlib stream filled `out` exactly.
bool stb_inflate(std::string_view stream, std::span<std::uint8_t> out);

} // namespace flipbook::detail
