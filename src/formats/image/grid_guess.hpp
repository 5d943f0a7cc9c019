#pragma once

#include <flipbook/sheet_options.hpp>

namespace flipbook::detail {

/// A cell size, margin and spacing, from the image's gutters or else its repetition.
/// An image that shows neither is one cell.
Grid guess_grid(const Image& image);

} // namespace flipbook::detail
