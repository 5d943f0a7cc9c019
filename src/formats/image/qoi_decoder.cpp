#include "formats/image/decoders.hpp"
#include "formats/io/bytes.hpp"

// Under our own names, since a host such as raylib has its own copy.
#define qoi_decode flipbook_qoi_decode
#define qoi_encode flipbook_qoi_encode
#ifndef __clang_analyzer__
#define QOI_IMPLEMENTATION
#endif
#define QOI_NO_STDIO
#include <qoi.h>

#include <cerrno>
#include <climits>
#include <cstdlib>

namespace flipbook::detail {

std::optional<Size> qoi_size(std::string_view file) {
    constexpr std::size_t header = 14;
    if (file.size() < header) {
        return std::nullopt;
    }
    return Size{clamped_to_int(big_endian_at(file, 4)), clamped_to_int(big_endian_at(file, 8))};
}

Image decode_qoi(std::string_view file, Size size, std::string& problem) {
    // The library repeats the last pixel where data is missing, so only the end mark shows that the file is whole.
    const std::string_view end_mark("\0\0\0\0\0\0\0\1", 8);
    if (file.rfind(end_mark) == std::string_view::npos || file.size() > INT_MAX) {
        problem = "is cut short";
        return {};
    }
    qoi_desc description{};
    errno = 0;
    const std::unique_ptr<void, void (*)(void*)> pixels(
        qoi_decode(file.data(), static_cast<int>(file.size()), &description, 4), [](void* block) { std::free(block); });
    if (!pixels && errno == ENOMEM) {
        throw std::bad_alloc();
    }
    if (!pixels) {
        problem = "is damaged";
        return {};
    }
    Image image;
    const auto* first = static_cast<const Color*>(pixels.get());
    image.size = size;
    image.pixels.assign(first, first + area(size));
    return image;
}

} // namespace flipbook::detail
