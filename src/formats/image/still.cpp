#include "formats/image/still.hpp"

#include "formats/image/decoders.hpp"
#include "formats/io/bytes.hpp"

namespace flipbook::detail {
namespace {

struct Decoder {
    std::optional<Size> (*size)(std::string_view file);
    Image (*decode)(std::string_view file, Size size, std::string& problem);
};

/// stb overlooks the bit that says that the rows run from right to left.
Image decode_tga(std::string_view file, Size size, std::string& problem) {
    constexpr std::size_t descriptor = 17;
    constexpr char right_to_left = 0x10;
    if ((byte_at(file, descriptor) & right_to_left) == 0) {
        return stb_decode(file, size, problem);
    }
    std::string mirrored(file);
    mirrored[descriptor] ^= right_to_left;
    Image image = stb_decode(mirrored, size, problem);
    for (auto row = image.pixels.begin(); row != image.pixels.end(); row += size.width) {
        std::reverse(row, row + size.width);
    }
    return image;
}

Decoder decoder_of(const File& file, Format format) {
    switch (format) {
    case Format::png:
    case Format::animated_png:
    case Format::jpeg:
        return {stb_size, stb_decode};
    case Format::bmp:
        return is_run_length_bmp(file.chars()) ? Decoder{run_length_bmp_size, decode_run_length_bmp}
                                               : Decoder{stb_size, stb_decode};
    case Format::tga:
        return {stb_size, decode_tga};
#ifdef FLIPBOOK_READ_QOI
    case Format::qoi:
        return {qoi_size, decode_qoi};
#endif
#ifdef FLIPBOOK_READ_WEBP
    case Format::webp:
        return {webp_size, decode_webp};
#endif
    default:
        if (is_still(format)) {
            left_out(file.path, format);
        }
        fail(ErrorCode::unsupported, file.path,
             ": a still PNG, JPEG, BMP, TGA, QOI or WebP image is needed here, but this is ", name_of(format));
    }
}

} // namespace

Still::Still(Load& load, File file) : file_(std::move(file)), format_(sniff(file_)) {
    const std::optional<Size> size = decoder_of(file_, format_).size(file_.chars());
    if (!size) {
        broken(file_.path, "the ", name_of(format_),
               " header is damaged, cut short, or of a kind that flipbook does not read");
    }
    size_ = *size;
    load.count_image(file_.path, size_);
    if (format_ == Format::animated_png) {
        load.warn(file_.path, "it is an animated PNG, and only its still picture was used");
    }
}

Image Still::decode() const {
    std::string problem;
    Image image = decoder_of(file_, format_).decode(file_.chars(), size_, problem);
    if (image.pixels.empty()) {
        broken(file_.path, "the ", name_of(format_), " image ", problem);
    }
    return image;
}

std::shared_ptr<const Image> to_straight_alpha(Image image, std::optional<Color> color_key, bool premultiplied) {
    if (color_key) {
        const auto is_key = [key = *color_key](Color c) { return c.r == key.r && c.g == key.g && c.b == key.b; };
        std::replace_if(image.pixels.begin(), image.pixels.end(), is_key, transparent);
    }
    if (premultiplied) {
        std::transform(image.pixels.begin(), image.pixels.end(), image.pixels.begin(), straightened);
    }
    return std::make_shared<const Image>(std::move(image));
}

} // namespace flipbook::detail
