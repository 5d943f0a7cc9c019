#pragma once

#include "apps/editor/model/editor.hpp"

// Each acts on the frames in the editor's scope. Points and rectangles are in the pixels of the frame that is shown;
// the other frames get the same, as seen from their pivots.
namespace flipbook::app {

void move_pivot(Editor& editor, Vec2 to);
/// Of the whole clip, or of the picked frames if there are several, or of the whole sheet if that is the scope.
void line_up_feet(Editor& editor);
void line_up_feet_of_all_clips(Editor& editor);

/// Round the frame's ink. The new box is picked.
void add_box(Editor& editor);
void add_box_at(Editor& editor, Rect rect);
/// An attachment point is a box with no size.
void add_point(Editor& editor);

// These act on the picked box.
/// A frame that lacks the box gains it.
void place_box(Editor& editor, Rect rect);
void remove_box(Editor& editor);
/// Says whether the name is free.
bool rename_box(Editor& editor, const std::string& name);

/// Of the picked box, or else of the frame.
struct Slicing {
    Rect outer;
    std::optional<Borders> borders;
};
Slicing nine_slice_of(const Editor& editor);
void set_borders(Editor& editor, std::optional<Borders> borders);

} // namespace flipbook::app
