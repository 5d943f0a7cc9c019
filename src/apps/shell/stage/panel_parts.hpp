#pragma once

#include "apps/shell/stage/input.hpp"

#include <initializer_list>
#include <utility>
#include <vector>

namespace flipbook::app {

// What panels share, in a window and in a browser.

/// Keys, and what they do.
using Controls = std::initializer_list<std::pair<const char*, const char*>>;

/// Whether `list_controls` adds anything to the current window.
void show_controls(bool shown);
void list_controls(Controls controls);

/// Null if the machine has none of the usual ones.
const char* interface_font_file();
/// Gives a new ImGui context its font and style. `density` is the screen's, and ImGui counts in the window's units.
void set_look(float density, float pixels_per_unit);

/// Call it after `ImGui::NewFrame`: only then does ImGui know whether the pointer is over a panel.
void drop_what_panels_take(std::vector<Input>& inputs);

} // namespace flipbook::app
