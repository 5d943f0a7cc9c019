#pragma once

#include "base/pixels.hpp"

#include <memory>
#include <span>

namespace flipbook::detail {

/// A frame's pixels: a rectangle of a shared image, set in an otherwise transparent frame.
struct Picture {
    Size size{};
    /// Where in the frame the stored pixels go.
    Rect stored{};
    std::shared_ptr<const Image> image{};
    int image_x = 0;
    int image_y = 0;
    /// Only the GPU has its pixels, which are a render target's. The image is then one row, which stands in for all.
    bool is_on_gpu = false;

    /// Row `y` of the stored part.
    [[nodiscard]] std::span<const Color> row(int y) const {
        return {&image->at(image_x, is_on_gpu ? 0 : image_y + y), static_cast<std::size_t>(stored.width)};
    }
    [[nodiscard]] Color at(int x, int y) const;
};

Picture picture_of(Image image);
Picture picture_of(std::shared_ptr<const Image> image, Rect part);
/// It counts as half opaque all over, so it can be picked, and hides nothing.
Picture picture_on_gpu(Size size);
/// Narrows `stored` to the pixels that are not transparent.
Picture trimmed(Picture picture);
/// A part of a frame as a frame of its own, on the same pixels. The part may reach past the frame.
Picture part_of(const Picture& picture, Rect part);
/// With x and y swapped.
Picture transposed(const Picture& picture);
Image expanded(const Picture& picture);

} // namespace flipbook::detail
