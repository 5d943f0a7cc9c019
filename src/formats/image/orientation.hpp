#pragma once

#include <flipbook/image.hpp>

#include <string_view>

namespace flipbook::detail {

/// What sets stored pixels upright. The mirrors come after x and y are swapped.
struct Orientation {
    bool transposed = false;
    bool flip_x = false;
    bool flip_y = false;
    bool operator==(const Orientation&) const = default;
};

/// From the EXIF data of a JPEG, a PNG or a WebP.
Orientation orientation_in(std::string_view file);
Image oriented(Image image, Orientation orientation);

} // namespace flipbook::detail
