#pragma once

#include "base/paths.hpp"

#include <flipbook/sheet.hpp>

namespace flipbook::detail {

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

/// "out.png" for the first page, then "out-1.png" and so on.
Path page_path(const Path& output, std::size_t page, const char* extension);

/// One text a page. The first describes the whole sheet; PixiJS alone needs the others.
std::vector<std::string> atlas_texts(const Sheet& sheet, const AtlasLayout& layout, const Path& output);

} // namespace flipbook::detail
