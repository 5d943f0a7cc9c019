#pragma once

#include "apps/editor/cutting/ink.hpp"
#include "apps/editor/model/editor.hpp"

// Each changes how the art becomes frames, and most do nothing but to a plain image. Clips, pivots and boxes follow
// their frames.
namespace flipbook::app {

/// Also for other art that a grid cuts, such as a folder of strips.
void set_grid(Editor& editor, const Grid& grid);
/// The guess after the one that is in use.
void try_next_guess(Editor& editor);
[[nodiscard]] bool is_in_use(const Editor& editor, const Grid& guess);
/// Such as "16x16, spacing 1".
[[nodiscard]] std::string spelled(const Grid& guess);

/// Keys out a plain background too. Each row becomes a clip.
void find_frames(Editor& editor, std::optional<int> join_distance = {});
void set_color_key(Editor& editor, std::optional<Color> key);

/// Of an Aseprite file, which keeps at least one.
void show_layer(Editor& editor, const std::string& name, bool is_drawn);

// These turn a grid into rectangles.
void add_rect(Editor& editor, Rect rect);
void place_rect(Editor& editor, int frame, Rect rect);
/// With no line given, where the ink is thinnest.
void split_rect(Editor& editor, int frame, std::optional<Split> line = {});
/// Of the picked frames. A sheet keeps at least one.
void join_rects(Editor& editor);
void remove_rects(Editor& editor);

} // namespace flipbook::app
