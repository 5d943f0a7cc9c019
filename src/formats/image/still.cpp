#include "formats/image/still.hpp"

#include "formats/readers.hpp"

namespace flipbook::detail {
namespace {

Decoder decoder_of(Format format) {
    static constexpr auto decoders =
        column_of_formats([](const FormatRow& row) { return row.signs.option.is_on ? row.decoder : Decoder{}; });
    return decoders[static_cast<std::size_t>(format)];
}

} // namespace

std::optional<Size> bmp_size(std::string_view file) {
    return is_run_length_bmp(file) ? run_length_bmp_size(file) : stb_size(file);
}

Image decode_bmp(std::string_view file, Size size, std::string& problem) {
    return (is_run_length_bmp(file) ? decode_run_length_bmp : stb_decode)(file, size, problem);
}

// stb overlooks the bit that says that the rows run from right to left.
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

Still::Still(Load& load, File file) : file_(std::move(file)), format_(sniff(file_)) {
    const FormatSigns& signs = signs_of(format_);
    if (signs.holds > Holds::pictures && format_ != Format::aseprite) {
        fail(ErrorCode::unsupported, file_.path,
             ": a PNG, JPEG, BMP, TGA, QOI, WebP, GIF or Aseprite image is needed here, but this is ", signs.name);
    }
    if (!signs.option.is_on) {
        left_out(file_.path, format_);
    }
    if (decoder_of(format_).size == nullptr) {
        take_first_frame(load);
        return;
    }
    const std::optional<Size> size = decoder_of(format_).size(file_.chars());
    if (!size) {
        broken(file_.path, "the ", signs.name,
               " header is damaged, cut short, or of a kind that flipbook does not read");
    }
    stored_size_ = *size;
    orientation_ = load.wants_pixels_as_stored() ? Orientation{} : orientation_in(file_.chars());
    load.count_image(file_.path, stored_size_);
    if (format_ == Format::animated_png) {
        load.warn(file_.path, "it is an animated PNG, and only its still picture was used");
    }
}

void Still::take_first_frame(Load& load) {
    const SheetOptions whole_frames{.limits = load.limits()};
    Load apart(whole_frames);
    const SheetData moving = read_file(apart, file_);
    first_frame_ = moving.pictures.at(0);
    stored_size_ = first_frame_->size;
    load.count_image(file_.path, stored_size_);
    if (moving.frames.size() > 1) {
        load.warn(file_.path, "it is animated, and only its first frame was used");
    }
}

Image Still::decode() const {
    if (first_frame_) {
        return expanded(*first_frame_);
    }
    std::string problem;
    Image image = decoder_of(format_).decode(file_.chars(), stored_size_, problem);
    if (image.pixels.empty()) {
        broken(file_.path, "the ", signs_of(format_).name, " image ", problem);
    }
    return oriented(std::move(image), orientation_);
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
