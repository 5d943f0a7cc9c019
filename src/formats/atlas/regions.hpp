#pragma once

#include "formats/frame_names.hpp"
#include "formats/image/still.hpp"
#include "formats/io/load.hpp"

namespace flipbook::detail {

using Triangle = std::array<Vec2, 3>;

/// A frame as an atlas file gives it.
struct Region {
    std::string name;
    /// Its top left on the page, and its size once upright.
    Rect rect{};
    /// How many quarter turns clockwise it was given when it was packed.
    int quarter_turns = 0;
    /// Where the rectangle goes in the untrimmed frame.
    int x = 0;
    int y = 0;
    Size size{};
    std::optional<Vec2> pivot{};
    std::optional<std::int64_t> number{};
    std::optional<Borders> borders{};
    /// On the page. If there are any, what lies outside them is a neighbour's.
    std::vector<Triangle> outline{};
    /// Of the whole frame, once it is upright.
    bool flip_x = false;
    bool flip_y = false;
};

struct Page {
    Path data_file;
    std::string image;
    /// Whether it is the first page of its data file, whose image may share that file's name.
    bool first = true;
    Size declared_size{};
    bool premultiplied = false;
    std::vector<Region> regions{};
    std::optional<Color> color_key{};
};

/// Cuts frames out of images, all of which are counted before any is decoded.
class RegionCutter {
public:
    explicit RegionCutter(Load& load) : load_(load) {}

    /// Reads the header of the page's image, and returns the page's index. Its regions are not added.
    int open(const Page& page);
    int open(const Page& page, File image);
    [[nodiscard]] Size size_of_page(int page) const { return pages_[page].image.size(); }

    /// These return the frame's index.
    int add(int page, Region region);
    int add_empty(const Path& data_file, std::string name, Size size);

    /// It makes no clips.
    SheetData cut();

private:
    struct OpenPage {
        Path data_file;
        Still image;
        bool premultiplied;
        std::optional<Color> color_key;
    };

    Load& load_;
    std::vector<OpenPage> pages_;
    std::vector<std::pair<std::optional<int>, Region>> regions_;
};

/// A frame that is all of a rectangle.
Region plain_region(std::string name, Rect rect);

/// Loads the pages and cuts out their frames, in order. It makes no clips.
SheetData frames_of(Load& load, const std::vector<Page>& pages);
std::vector<Clip> clips_from_names(Load& load, const std::vector<Page>& pages);

/// Row by row, whether the centre of each pixel of `area` is in a triangle or on its edge.
std::vector<bool> pixels_inside(const std::vector<Triangle>& triangles, Rect area);

} // namespace flipbook::detail
