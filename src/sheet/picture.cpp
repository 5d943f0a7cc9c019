#include "sheet/picture.hpp"

#include <bit>
#include <cstring>

namespace flipbook::detail {
namespace {

// No early exit, so that the compiler vectorises it.
bool has_ink(std::span<const Color> pixels) {
    std::uint32_t merged = 0;
    for (const Color& pixel : pixels) {
        std::uint32_t bits = 0;
        std::memcpy(&bits, &pixel, sizeof bits);
        merged |= bits;
    }
    return std::bit_cast<Color>(merged).a != 0;
}

} // namespace

Color Picture::at(int x, int y) const {
    return is_empty(intersection(stored, {x, y, 1, 1})) ? transparent : row(y - stored.y)[x - stored.x];
}

Picture picture_of(Image image) {
    const Rect all = whole(image.size);
    return picture_of(std::make_shared<const Image>(std::move(image)), all);
}

Picture picture_of(std::shared_ptr<const Image> image, Rect part) {
    return {size_of(part), whole(size_of(part)), std::move(image), part.x, part.y};
}

Picture picture_on_gpu(Size size) {
    return {size, whole(size), std::make_shared<const Image>(Size{size.width, 1}, Color{0, 0, 0, 128}), 0, 0, true};
}

Picture trimmed(Picture picture) {
    int top = 0;
    int bottom = is_empty(picture.stored) ? 0 : picture.stored.height;
    while (top < bottom && !has_ink(picture.row(top))) {
        ++top;
    }
    if (top == bottom) {
        return {.size = picture.size};
    }
    while (!has_ink(picture.row(bottom - 1))) {
        --bottom;
    }
    int left = picture.stored.width;
    int right = 0;
    for (int y = top; y < bottom; ++y) {
        const auto row = picture.row(y);
        const auto is_ink = [](Color pixel) { return pixel.a != 0; };
        if (has_ink(row.first(left))) {
            left = static_cast<int>(std::find_if(row.begin(), row.end(), is_ink) - row.begin());
        }
        if (has_ink(row.subspan(right))) {
            right = static_cast<int>(row.rend() - std::find_if(row.rbegin(), row.rend(), is_ink));
        }
    }
    picture.stored = {picture.stored.x + left, picture.stored.y + top, right - left, bottom - top};
    picture.image_x += left;
    picture.image_y += top;
    return picture;
}

Picture part_of(const Picture& picture, Rect part) {
    const Rect kept = intersection(picture.stored, part);
    if (is_empty(kept)) {
        return {.size = size_of(part)};
    }
    return {size_of(part),
            {kept.x - part.x, kept.y - part.y, kept.width, kept.height},
            picture.image,
            picture.image_x + kept.x - picture.stored.x,
            picture.image_y + kept.y - picture.stored.y};
}

Picture transposed(const Picture& picture) {
    const Rect stored = picture.stored;
    Image swapped({stored.height, stored.width});
    for (int y = 0; y < stored.height; ++y) {
        for (int x = 0; x < stored.width; ++x) {
            swapped.at(y, x) = picture.row(y)[x];
        }
    }
    return {{picture.size.height, picture.size.width},
            {stored.y, stored.x, stored.height, stored.width},
            std::make_shared<const Image>(std::move(swapped))};
}

Image expanded(const Picture& picture) {
    Image image(picture.size);
    for (int y = 0; y < picture.stored.height; ++y) {
        const auto row = picture.row(y);
        std::transform(row.begin(), row.end(), &image.at(picture.stored.x, picture.stored.y + y),
                       [](Color pixel) { return pixel.a == 0 ? transparent : pixel; });
    }
    return image;
}

} // namespace flipbook::detail
