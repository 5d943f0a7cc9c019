#pragma once

#include "app/commands.hpp"
#include "app/progress.hpp"

namespace flipbook::app {

/// A distinct trimmed picture, and its place.
struct Piece {
    Image image;
    std::size_t page = 0;
    Rect rect{};
};

struct AtlasLayout {
    std::vector<Piece> pieces;
    std::vector<std::size_t> piece_of_frame;
    std::vector<Size> pages;
};

/// An empty frame keeps one transparent pixel, since engines refuse an empty rectangle.
Rect kept_part(const Frame& frame);

AtlasLayout lay_out(const Sheet& sheet, const PackArguments& arguments, Progress& progress);
Image page_image(const AtlasLayout& layout, std::size_t page);

} // namespace flipbook::app
