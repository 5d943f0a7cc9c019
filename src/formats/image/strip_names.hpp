#pragma once

#include "formats/io/load.hpp"

namespace flipbook::detail {

struct NamedStrip {
    /// The file's name less its ending and the size or count.
    std::string clip;
    Grid grid;
    /// False if the image does not fit the name, or "8x8" could as well be a count of cells.
    bool is_clear = false;

    [[nodiscard]] bool has_one_frame() const { return grid.columns == 1 && grid.rows == 1; }
};

/// What a name such as "Run (32x32).png", "walk_strip8.png" or "idle_6frames.png" says of an image of that size.
std::optional<NamedStrip> strip_in_name(std::string_view file_name, Size image);

} // namespace flipbook::detail
