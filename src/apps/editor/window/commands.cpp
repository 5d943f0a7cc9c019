#include "apps/editor/window/commands.hpp"

#include "apps/editor/model/clip_actions.hpp"
#include "apps/editor/model/geometry_actions.hpp"
#include "apps/editor/window/widgets.hpp"
#include "apps/shell/stage/stand_ins.hpp"

namespace flipbook::app {
namespace {

bool succeeded(const Workspace& space, int revision_before) {
    return space.editor.document.revision() != revision_before;
}

} // namespace

void save(Workspace& space) {
    Document& document = space.editor.document;
    const bool had_changes = document.unsaved();
    if (document.save()) {
        space.notice = !had_changes ? "Nothing to save"
                                    : message("Saved ", document.description_path().filename(),
                                              document.backup().empty() ? "" : "; its comments are now only in ",
                                              document.backup().filename());
    } else {
        space.notice = document.in_conflict() ? "Not saved yet" : "Not saved. Save as puts a copy in another folder";
    }
}

void step_through_history(Workspace& space, History::Way way) {
    const std::optional<std::string> name = space.editor.document.history().name_of(way);
    const bool back = way == History::Way::back;
    if (!name || space.editor.document.go(way)) {
        space.notice = name   ? message(back ? "Undone: " : "Redone: ", *name)
                       : back ? "Nothing to undo"
                              : "Nothing to redo";
    }
}

void copy_code(Workspace& space) {
    ImGui::SetClipboardText(with_stand_ins(code_for(space.editor.document, space.editor.clip().name)).c_str());
    space.notice = space.editor.document.unsaved() ? "Copied. Save, so that the code finds your edits" : "Copied";
}

void name_a_new_clip(Workspace& space) {
    const int before = space.editor.document.revision();
    new_clip(space.editor);
    if (succeeded(space, before)) {
        space.wanted_field = Workspace::TextField::clip_name;
    } else if (space.editor.picked_frames.empty()) {
        space.notice = "First pick the clip's frames on the sheet";
    }
}

void name_a_new_event(Workspace& space) {
    const int before = space.editor.document.revision();
    add_marker(space.editor);
    space.wanted_field = succeeded(space, before) ? Workspace::TextField::event_name : space.wanted_field;
}

void name_a_new_box(Workspace& space, const std::function<void(Editor&)>& add) {
    const int before = space.editor.document.revision();
    add(space.editor);
    space.pane = Workspace::Pane::stage;
    space.wanted_field = succeeded(space, before) ? Workspace::TextField::box_name : space.wanted_field;
}

void find_frames_and_tell(Workspace& space) {
    find_frames(space.editor, space.join_distance);
    if (space.editor.document.error().empty()) {
        space.notice = space.editor.document.draft().image
                           ? "Found " + counted(space.editor.sheet().frames().size(), "frame")
                           : "This art gives its own frames";
    }
}

void line_up_feet_and_tell(Workspace& space) {
    const int before = space.editor.document.revision();
    line_up_feet(space.editor);
    space.notice = succeeded(space, before) ? "The pivots are now at the feet" : "The feet are lined up already";
}

void key_out_a_color(Workspace& space) {
    const auto image = space.editor.document.draft().image;
    if (const std::optional<Color> key = image ? background_color(image->pixels) : std::nullopt) {
        set_color_key(space.editor, key);
    } else if (image) {
        space.tool = Workspace::Tool::eyedropper;
    }
}

} // namespace flipbook::app
