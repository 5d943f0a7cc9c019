#pragma once

#include "apps/editor/window/workspace.hpp"
#include "apps/shell/stage/input.hpp"

namespace flipbook::app {

/// With Ctrl, or Command on a Mac.
inline bool is_command(const Input& input) {
    return (input.modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0;
}

void run_shortcut(Workspace& space, Look& look, const Input& input);
/// Adds them all to the current ImGui window.
void list_shortcuts();

} // namespace flipbook::app
