#include "apps/shell/output/png.hpp"

#include "apps/shell/text.hpp"

#include <zlib.h>

#include <cstdlib>

namespace {

/// zlib's deflate is several times as fast as stb's own, and packs tighter.
unsigned char* deflate_for_stb(unsigned char* data, int length, int* packed_length, int /*quality*/) {
    uLongf size = compressBound(static_cast<uLong>(length));
    auto* packed = static_cast<unsigned char*>(std::malloc(size));
    if (packed == nullptr || compress(packed, &size, data, static_cast<uLong>(length)) != Z_OK) {
        std::free(packed);
        return nullptr;
    }
    *packed_length = static_cast<int>(size);
    return packed;
}

} // namespace

#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS deflate_for_stb
#include <stb_image_write.h>

namespace flipbook::app {

std::string encode_png(const Image& image) {
    constexpr std::size_t most_pixels = 500'000'000; // stb counts bytes in an int.
    std::string bytes;
    const auto append = [](void* out, void* data, int size) {
        static_cast<std::string*>(out)->append(static_cast<const char*>(data), static_cast<std::size_t>(size));
    };
    if (image.pixels.empty() || image.pixels.size() > most_pixels) {
        fail(ErrorCode::over_limit, "cannot encode a PNG of ", image.size);
    }
    if (stbi_write_png_to_func(append, &bytes, image.size.width, image.size.height, 4, image.pixels.data(), 0) == 0) {
        throw std::bad_alloc();
    }
    return bytes;
}

} // namespace flipbook::app
