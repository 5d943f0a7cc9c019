#pragma once

#include "formats/io/load.hpp"

namespace flipbook::detail {

/// Whether the options ask for an image to be cut up.
bool cuts(const SheetOptions& options);

/// The frames that the grid or the rectangles give. There are none if the grid does not fit.
std::vector<Rect> rects_of_cut(Size size, const SheetOptions& options);
/// Refuses a cut that cannot be made, and counts its frames, from the image's size alone.
void plan_cut(Load& load, const Path& file, Size size, const SheetOptions& options);
/// Cuts as planned: by a grid, with a clip a row and, if they may be one animation, one more of them all; by
/// rectangles, as one clip; or not at all.
SheetData cut(Load& load, const Path& file, const std::shared_ptr<const Image>& image, const SheetOptions& options);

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
