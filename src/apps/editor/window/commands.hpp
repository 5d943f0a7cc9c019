#pragma once

#include "apps/editor/window/workspace.hpp"
#include "apps/shell/stage/input.hpp"

// What keys and buttons both do. Each says in the notice what it did, or what it needs.
namespace flipbook::app {

void save(Workspace& space);
void step_through_history(Workspace& space, History::Way way);
void copy_code(Workspace& space);
void name_a_new_clip(Workspace& space);
void name_a_new_event(Workspace& space);
void name_a_new_box(Workspace& space, const std::function<void(Editor&)>& add);
void find_frames_and_tell(Workspace& space);
void line_up_feet_and_tell(Workspace& space);
/// Of the background if it has one colour; else the next click chooses.
void key_out_a_color(Workspace& space);

/// With Ctrl, or Command on a Mac.
inline bool is_command(const Input& input) {
    return (input.modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0;
}

void run_shortcut(Workspace& space, Look& look, const Input& input);
/// Adds them all to the current ImGui window.
void list_shortcuts();

} // namespace flipbook::app
