#pragma once

#include "apps/editor/window/workspace.hpp"

namespace flipbook::app {

// Each adds its widgets to the current ImGui window.
void file_panel(Workspace& space);
void clips_panel(Workspace& space);
void clip_panel(Workspace& space);
void cut_panel(Workspace& space);
void geometry_panel(Workspace& space);
void look_panel(Workspace& space, Look& look);
void code_panel(Workspace& space);

// The middle column, from the top. The two panes fill the current window.
void stage_pane(Workspace& space, const Look& look);
void timeline(Workspace& space, const Look& look);
void sheet_pane(Workspace& space, const Look& look);

} // namespace flipbook::app
