
#include "apps/editor/model/clip_actions.hpp"
#include "apps/editor/model/geometry_actions.hpp"
#include "apps/editor/window/commands.hpp"
#include "apps/editor/window/widgets.hpp"
#include "apps/shell/stage/panel_parts.hpp"

#include <numeric>

namespace flipbook::app {
namespace {

using Pane = Workspace::Pane;
using TextField = Workspace::TextField;
using Tool = Workspace::Tool;

void pick_all(Workspace& space) {
    Editor& editor = space.editor;
    if (space.pane == Pane::clips) {
        if (const std::vector<int> listed = clips_matching(editor.sheet(), space.clip_search); !listed.empty()) {
            editor.player.select(listed.front());
            editor.picked_clips = {listed.begin(), listed.end()};
        }
        return;
    }
    std::vector<int> all(space.pane == Pane::sheet ? editor.sheet().frames().size() : editor.clip().frames.size());
    std::iota(all.begin(), all.end(), 0);
    if (space.pane == Pane::sheet) {
        editor.picked_frames = all;
    } else {
        editor.picked_places = {all.begin(), all.end()};
    }
}

void delete_what_is_picked(Workspace& space) {
    if (space.pane == Pane::stage) {
        remove_box(space.editor);
    } else if (space.pane == Pane::clips) {
        remove_clips(space.editor);
    } else if (space.pane == Pane::timeline) {
        remove_places(space.editor);
    } else if (space.tool == Tool::cut) {
        remove_rects(space.editor);
    } else if (space.editor.document.draft().image) {
        space.notice = "To delete frames from the sheet, use the Cut tool (C)";
    }
}

void change_cell_count(Editor& editor, bool rows, int by) {
    Grid grid = editor.sheet().grid();
    if (const Draft& draft = editor.document.draft(); grid.rows > 0 || (draft.image && draft.cut.rects.empty())) {
        int& count = rows ? grid.rows : grid.columns;
        count = std::max(std::max(count, 1) + by, 1);
        grid.cell_width = grid.cell_height = 0;
        set_grid(editor, grid);
    }
}

void split_at_cursor(Workspace& space, bool side_by_side) {
    const std::optional<Vec2> cursor = space.sheet_cursor;
    if (const std::optional<int> frame = cursor ? space.layout.frame_at(*cursor) : std::nullopt; cursor && frame) {
        split_rect(space.editor, *frame,
                   Split{side_by_side, static_cast<int>(std::lround(side_by_side ? cursor->x : cursor->y))});
    } else {
        space.notice = "Point at the place to split";
    }
}

void run_command(Workspace& space, const Input& input, bool shift) {
    if (input.pressed(GLFW_KEY_S) && shift) {
        space.request = Workspace::Request::save_as;
    } else if (input.pressed(GLFW_KEY_S)) {
        save(space);
    } else if (input.pressed(GLFW_KEY_E)) {
        space.request = Workspace::Request::export_clip;
    } else if (input.pressed(GLFW_KEY_F)) {
        space.wanted_field = TextField::clip_search;
        space.pane = Pane::clips;
    } else if (ImGui::GetIO().WantTextInput) {
        return; // The others are the text field's.
    } else if (input.typed(GLFW_KEY_Z) || input.typed(GLFW_KEY_Y)) {
        step_through_history(space, input.key == GLFW_KEY_Z && !shift ? History::Way::back : History::Way::forward);
    } else if (input.pressed(GLFW_KEY_A)) {
        pick_all(space);
    } else if (input.pressed(GLFW_KEY_C)) {
        copy_code(space);
    } else if (input.pressed(GLFW_KEY_D)) {
        duplicate_places(space.editor);
    }
}

void run_arrow(Editor& editor, Vec2 way, bool shift, bool mirrored) {
    if (shift) {
        move_pivot(editor, editor.player.pose().pivot + Vec2{mirrored ? -way.x : way.x, way.y});
    } else if (way.x != 0) {
        editor.player.step(way.x > 0);
    } else {
        editor.player.select(editor.player.clip() + static_cast<int>(way.y));
    }
}

void toggle_scope(Editor& editor, Editor::Scope scope) {
    editor.scope = editor.scope == scope ? Editor::Scope::picked_frames : scope;
}

void run_key(Workspace& space, Look& look, int key, bool shift) {
    Editor& editor = space.editor;
    switch (key) {
    case GLFW_KEY_SPACE:
        return editor.player.toggle_pause();
    case GLFW_KEY_HOME:
        return editor.player.scrub(0);
    case GLFW_KEY_END:
        return editor.player.scrub(static_cast<int>(editor.clip().frames.size()) - 1);
    case GLFW_KEY_DELETE:
    case GLFW_KEY_BACKSPACE:
        return delete_what_is_picked(space);
    case GLFW_KEY_N:
        return name_a_new_clip(space);
    case GLFW_KEY_A:
        return append_frames(editor);
    case GLFW_KEY_E:
        return name_a_new_event(space);
    case GLFW_KEY_B:
        return name_a_new_box(space, add_box);
    case GLFW_KEY_P:
        return name_a_new_box(space, add_point);
    case GLFW_KEY_L:
        return line_up_feet_and_tell(space);
    case GLFW_KEY_G:
        return try_next_guess(editor);
    case GLFW_KEY_I:
        return find_frames_and_tell(space);
    case GLFW_KEY_K:
        return key_out_a_color(space);
    case GLFW_KEY_J:
        return join_rects(editor);
    case GLFW_KEY_X:
        return split_at_cursor(space, !shift);
    case GLFW_KEY_F2:
        space.wanted_field = TextField::clip_name;
        break;
    case GLFW_KEY_T:
        space.wanted_field = shift ? TextField::clip_rate : TextField::frame_time;
        break;
    case GLFW_KEY_W:
        toggle_scope(editor, shift ? Editor::Scope::whole_sheet : Editor::Scope::whole_clip);
        break;
    case GLFW_KEY_C:
        space.tool = space.tool == Tool::cut || !editor.document.draft().image ? Tool::pick : Tool::cut;
        break;
    case GLFW_KEY_F:
        space.stage.set_zoom(0);
        space.sheet.set_zoom(0);
        break;
    default:
        look.mirror ^= key == GLFW_KEY_M;
        look.onion_skin ^= key == GLFW_KEY_O;
    }
}

} // namespace

void run_shortcut(Workspace& space, Look& look, const Input& input) {
    space.editor.catch_up();
    const bool shift = (input.modifiers & GLFW_MOD_SHIFT) != 0;
    const auto change = [&](int less, int more) { return input.typed(more) ? 1 : input.typed(less) ? -1 : 0; };
    const Vec2 way{change(GLFW_KEY_LEFT, GLFW_KEY_RIGHT), change(GLFW_KEY_UP, GLFW_KEY_DOWN)};
    if (is_command(input)) {
        run_command(space, input, shift);
    } else if (way != Vec2{}) {
        run_arrow(space.editor, way, shift, look.mirror);
    } else if (const int cells = change(GLFW_KEY_LEFT_BRACKET, GLFW_KEY_RIGHT_BRACKET)) {
        change_cell_count(space.editor, shift, cells);
    } else if (input.kind == Input::key_down) {
        run_key(space, look, input.key, shift);
    }
    space.editor.catch_up();
}

void list_shortcuts() {
    const auto group = [](const char* title, Controls controls) {
        ImGui::Spacing();
        ImGui::TextColored(ImColor(accent_color), "%s", title);
        for (const auto& [keys, action] : controls) {
            ImGui::TextUnformatted(keys);
            ImGui::SameLine(ems(8));
            ImGui::TextDisabled("%s", action);
        }
    };
    ImGui::BeginGroup();
    group("File", {{"Ctrl S", "save; with Shift, save as"},
                   {"Ctrl E", "export the clip"},
                   {"Ctrl Z, Ctrl Y", "undo, redo"},
                   {"Ctrl O", "open"},
                   {"Ctrl R", "reload from disk"},
                   {"Ctrl C", "copy the C++"},
                   {"Ctrl Q", "quit"},
                   {"Esc", "cancel or unpick"}});
    group("Watching", {{"Space", "play, pause"},
                       {"Left, Right", "step"},
                       {"Home, End", "first, last frame"},
                       {"Up, Down", "change clip"},
                       {"Wheel", "zoom"},
                       {"Right drag", "pan"},
                       {"F", "fit"},
                       {"M, O", "mirror, onion skin"}});
    group("Picking", {{"Click, drag", "pick frames"},
                      {"Shift click", "a range"},
                      {"Ctrl click", "one more or fewer"},
                      {"Ctrl A", "all"},
                      {"Delete", "remove what is picked"}});
    ImGui::EndGroup();
    ImGui::SameLine(0, ems(3));
    ImGui::BeginGroup();
    group("Frames", {{"G", "next guess at the grid"},
                     {"[  ]", "columns; with Shift, rows"},
                     {"I", "find frames from the ink"},
                     {"K", "key out a colour"},
                     {"C", "Cut tool"},
                     {"X, Shift X", "split at the cursor"},
                     {"J", "join"}});
    group("Clips", {{"N", "new clip of the picked frames"},
                    {"A", "add them to this clip"},
                    {"F2", "rename"},
                    {"Ctrl F", "search"},
                    {"T, Shift T", "time frames, or the clip"},
                    {"Ctrl D", "duplicate frames"},
                    {"E", "add an event"}});
    group("Geometry", {{"W, Shift W", "whole clip, whole sheet"},
                       {"Shift arrows", "nudge the pivot"},
                       {"L", "line up the feet"},
                       {"B, P", "add a box, a point"},
                       {"Drag", "draw a box"}});
    ImGui::EndGroup();
}

} // namespace flipbook::app
