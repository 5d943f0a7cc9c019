#pragma once

#include "formats/frame_names.hpp"

namespace flipbook::detail {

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
};

struct Page {
    Path data_file;
    std::string image;
    /// Whether it is the first page of its data file, whose image may share that file's name.
    bool first = true;
    Size declared_size{};
    bool premultiplied = false;
    std::vector<Region> regions{};
};

/// Loads the pages and cuts out their frames, in order. It makes no clips.
SheetData frames_of(Load& load, const std::vector<Page>& pages);
std::vector<Clip> clips_from_names(Load& load, const std::vector<Page>& pages);

} // namespace flipbook::detail
