#include "formats/image/still.hpp"

#include "formats/image/stb_decoder.hpp"
#include "formats/io/sniff.hpp"

namespace flipbook::detail {

Still::Still(Load& load, File file) : file_(std::move(file)) {
    const Format format = sniff(file_);
    format_name_ = name_of(format);
    if (!is_still(format)) {
        fail(ErrorCode::unsupported, file_.path, ": a PNG, JPEG, BMP or TGA image is needed here, but this is ",
             format_name_);
    }
    const std::optional<Size> size = stb_size(file_.chars());
    if (!size) {
        broken(file_.path, "the ", format_name_,
               " header is damaged, cut short, or of a kind that flipbook does not read");
    }
    size_ = *size;
    load.count_image(file_.path, size_);
}

Image Still::decode() const {
    std::string problem;
    Image image = stb_decode(file_.chars(), size_, problem);
    if (image.pixels.empty()) {
        broken(file_.path, "the ", format_name_, " image ", problem);
    }
    return image;
}

std::shared_ptr<const Image> prepared(Image image, std::optional<Color> color_key, bool premultiplied) {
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
