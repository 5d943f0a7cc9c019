#pragma once

#include "apps/editor/cutting/rects.hpp"

#include <flipbook/sheet.hpp>

namespace flipbook::app {

/// More pieces of ink than this are noise or a photograph, and are refused.
constexpr int most_pieces_of_ink = 100'000;

struct InkFrames {
    /// In reading order.
    std::vector<Rect> rects;
    std::vector<std::vector<int>> rows;
};

/// A frame for each figure. Pieces within `join_distance` pixels are one figure; with none given, a small piece joins a
/// large one near it. A row's frames share its top and bottom where they can, so that a jump still rises.
InkFrames frames_from_ink(const Image& image, std::optional<int> join_distance = {});

/// The colour of most of the border, if that is opaque.
std::optional<Color> background_color(const Image& image);

struct Split {
    /// Whether the parts lie side by side.
    bool side_by_side = true;
    /// The image's column or row at which the second part starts.
    int at = 0;
};

/// The line near the middle that crosses the least ink.
Split best_split(const Image& image, Rect rect);

/// A pivot for each of `frames`, under its lowest ink, that puts the bodies over one another. Empty frames keep theirs.
std::vector<Vec2> pivots_at_feet(const Sheet& sheet, const std::vector<int>& frames);

} // namespace flipbook::app
