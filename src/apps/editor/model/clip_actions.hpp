#pragma once

#include "apps/editor/model/document.hpp"
#include "apps/editor/model/editor.hpp"

// Each acts on the clip that is shown, and does nothing where it cannot apply.
namespace flipbook::app {

void change_clip(Editor& editor, const std::string& name_of_change, const std::function<void(Clip&)>& change);

/// Of the frames picked on the sheet.
void new_clip(Editor& editor);
void duplicate_clip(Editor& editor);
/// And those that are picked with it. A sheet keeps its last clip.
void remove_clips(Editor& editor);
/// Says whether the name is free.
bool rename_clip(Editor& editor, const std::string& name);

/// Those whose names hold the text, in any letter case.
std::vector<int> clips_matching(const Sheet& sheet, std::string_view wanted);

/// The frames picked on the sheet go to the end of the clip.
void append_frames(Editor& editor);

// These act on `Editor::places`. A frame takes its duration and its markers along.
void move_places(Editor& editor, int before_place);
void duplicate_places(Editor& editor);
/// A clip keeps at least one frame.
void remove_places(Editor& editor);
void time_places(Editor& editor, FrameTime time);

/// On the frame that is shown.
void add_marker(Editor& editor);

/// As a GIF or a WebP, with the edits that are not yet saved. Throws if it cannot be written.
void export_clip(const Editor& editor, const Path& file, bool may_replace);
/// The lines of C++ that play the clip, once the description is saved.
std::string code_for(const Document& document, std::string_view clip);

} // namespace flipbook::app
