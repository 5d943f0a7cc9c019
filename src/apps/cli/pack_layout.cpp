#include "apps/cli/pack_layout.hpp"

#define STBRP_STATIC
#define STB_RECT_PACK_IMPLEMENTATION
#include <stb_rect_pack.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace flipbook::app {
namespace {

using detail::kept_part;
using detail::Piece;

Image cropped(const Image& image, Rect part) {
    Image out({part.width, part.height});
    for (int y = 0; y < part.height; ++y) {
        std::transform(&image.at(part.x, part.y + y), &image.at(part.x, part.y + y) + part.width, &out.at(0, y),
                       [](Color pixel) {
                           return pixel.a == 0 ? Color{0, 0, 0, 0} : pixel;
                       });
    }
    return out;
}

void find_pieces(const Sheet& sheet, AtlasLayout& layout, Progress& progress) {
    std::unordered_multimap<std::size_t, std::size_t> by_hash;
    for (int frame = 0; frame < std::ssize(sheet.frames()); ++frame) {
        Image image = cropped(sheet.image(frame), kept_part(sheet.frames()[frame]));
        const std::size_t hash = std::hash<std::string_view>{}(
            {reinterpret_cast<const char*>(image.pixels.data()), image.pixels.size() * sizeof(Color)});
        const auto alike = by_hash.equal_range(hash);
        auto twin = std::find_if(alike.first, alike.second,
                                 [&](const auto& entry) { return layout.pieces[entry.second].image == image; });
        if (twin == alike.second) {
            twin = by_hash.emplace(hash, layout.pieces.size());
            layout.pieces.push_back({std::move(image)});
        }
        layout.piece_of_frame.push_back(twin->second);
        progress.report("trimming frames", layout.piece_of_frame.size(), sheet.frames().size());
    }
}

/// Places what fits on one more page, and leaves the rest in `waiting`. Each rectangle includes the
/// padding at its right and bottom.
void fill_page(AtlasLayout& layout, std::vector<stbrp_rect>& waiting, const PackArguments& arguments) {
    const int room = arguments.max_size - arguments.padding;
    double area = 0;
    int widest = 0;
    for (const stbrp_rect& rect : waiting) {
        area += static_cast<double>(rect.w) * rect.h;
        widest = std::max<int>(widest, rect.w);
    }
    const auto pack_at = [&](int width) {
        stbrp_context context{};
        std::vector<stbrp_node> nodes(static_cast<std::size_t>(width));
        stbrp_init_target(&context, width, room, nodes.data(), width);
        return stbrp_pack_rects(&context, waiting.data(), static_cast<int>(waiting.size())) != 0;
    };
    const int square = std::clamp(static_cast<int>(std::sqrt(area) * 1.1), widest, room);
    if (!pack_at(square) && square < room) {
        pack_at(room);
    }
    Size& page = layout.pages.emplace_back();
    for (const stbrp_rect& rect : waiting) {
        if (rect.was_packed != 0) {
            Piece& piece = layout.pieces[rect.id];
            piece.page = layout.pages.size() - 1;
            piece.rect = {rect.x + arguments.padding, rect.y + arguments.padding, piece.image.size.width,
                          piece.image.size.height};
            page = {std::max(page.width, piece.rect.x + rect.w), std::max(page.height, piece.rect.y + rect.h)};
        }
    }
    std::erase_if(waiting, [](const stbrp_rect& rect) { return rect.was_packed != 0; });
}

} // namespace

AtlasLayout lay_out(const Sheet& sheet, const PackArguments& arguments, Progress& progress) {
    for (const Frame& frame : sheet.frames()) {
        const Rect part = kept_part(frame);
        if (std::max(part.width, part.height) + 2 * arguments.padding > arguments.max_size) {
            fail(ErrorCode::over_limit, "frame \"", frame.name, "\" is ", Size{part.width, part.height},
                 " when trimmed, and with its padding does not fit a page of ", arguments.max_size,
                 "; raise --max-size");
        }
    }
    AtlasLayout layout;
    find_pieces(sheet, layout, progress);
    std::vector<stbrp_rect> waiting;
    for (const Piece& piece : layout.pieces) {
        const auto padded = [&](int length) { return static_cast<stbrp_coord>(length + arguments.padding); };
        waiting.push_back({static_cast<int>(waiting.size()), padded(piece.image.size.width),
                           padded(piece.image.size.height), 0, 0, 0});
    }
    while (!waiting.empty()) {
        if (std::ssize(layout.pages) == Limits{}.linked_files / 2) {
            fail(ErrorCode::over_limit, "the frames need more than ", counted(layout.pages.size(), "page"),
                 "; raise --max-size");
        }
        fill_page(layout, waiting, arguments);
        progress.report("placing frames", layout.pieces.size() - waiting.size(), layout.pieces.size());
    }
    return layout;
}

Image page_image(const AtlasLayout& layout, std::size_t page) {
    Image out(layout.pages[page]);
    for (const Piece& piece : layout.pieces) {
        for (int y = 0; piece.page == page && y < piece.rect.height; ++y) {
            std::copy_n(&piece.image.at(0, y), piece.rect.width, &out.at(piece.rect.x, piece.rect.y + y));
        }
    }
    return out;
}

} // namespace flipbook::app
