#include "base/file_writing.hpp"
#include "base/message.hpp"
#include "base/pixels.hpp"

#include <random>

// Static, so that neither a host's own copy nor its flip setting can reach this one.
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

namespace flipbook {

using namespace detail;

namespace {

std::string png_of(const Image& image, const Path& path) {
    // stb counts bytes in an int.
    constexpr std::int64_t most_pixels = std::int64_t{1} << 28;
    if (image.pixels.empty() || image.size.width <= 0 || area(image.size) != std::ssize(image.pixels)) {
        fail(ErrorCode::invalid_argument, path, ": an image of ", image.size, " with ", image.pixels.size(),
             " pixels cannot be saved");
    }
    if (area(image.size) > most_pixels) {
        fail(ErrorCode::over_limit, path, ": the image is ", image.size, ", and the limit is ", most_pixels, " pixels");
    }
    std::string bytes;
    const auto take = [](void* out, void* data, int size) {
        static_cast<std::string*>(out)->append(static_cast<const char*>(data), static_cast<std::size_t>(size));
    };
    if (stbi_write_png_to_func(take, &bytes, image.size.width, image.size.height, 4, image.pixels.data(), 0) == 0) {
        fail(ErrorCode::over_limit, path, ": there is not enough memory to encode ", image.size, " pixels");
    }
    return bytes;
}

} // namespace

void save_png(const Image& image, const std::filesystem::path& path) {
    const std::string bytes = png_of(image, path);
    std::error_code ignored;
    // A link to the file must survive.
    const Path real =
        std::filesystem::is_regular_file(path, ignored) ? std::filesystem::canonical(path, ignored) : path;
    const Path fresh = real.parent_path() / message(".flipbook-", std::random_device()(), ".tmp");
    std::error_code problem = write_file(fresh, bytes);
    if (!problem) {
        problem = replace_file(fresh, real);
    }
    if (problem) {
        std::filesystem::remove(fresh, ignored);
        fail(ErrorCode::unreadable_file, path, ": cannot be written: ", cause_of_failed_write(problem));
    }
    flush_folder(real.parent_path());
}

} // namespace flipbook
