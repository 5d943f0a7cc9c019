#include "apps/editor/model/geometry_actions.hpp"
#include "apps/editor/window/commands.hpp"
#include "apps/editor/window/widgets.hpp"
#include "apps/editor/window/workspace.hpp"

namespace flipbook::app {
namespace {

constexpr int farthest = 1'000'000;

void choose_scope(Editor& editor) {
    const auto offer = [&](const std::string& label, Editor::Scope scope, const char* tip) {
        if (ImGui::RadioButton(label.c_str(), editor.scope == scope)) {
            editor.scope = scope;
        }
        hint(tip);
    };
    const std::size_t picked = editor.places().size();
    offer(picked > 1 ? fmt::format("{} frames###picked", picked) : "Frame###picked", Editor::Scope::picked_frames,
          "Changes go to the frames that are picked on the timeline");
    ImGui::SameLine();
    offer("Clip", Editor::Scope::whole_clip, "Changes go to every frame of the clip (W)");
    ImGui::SameLine();
    offer("Sheet", Editor::Scope::whole_sheet, "Changes go to every frame of the sheet (Shift W)");
}

void list_boxes(Workspace& space) {
    Editor& editor = space.editor;
    // Those of the whole clip, so that the list holds still while it plays.
    constexpr std::size_t most = 50;
    std::vector<std::string> names;
    for (const int frame : editor.clip().frames) {
        for (const Box& box : editor.sheet().frames()[frame].boxes) {
            if (names.size() < most && std::find(names.begin(), names.end(), box.name) == names.end()) {
                names.push_back(box.name);
            }
        }
    }
    const std::vector<Box>& shown = editor.frame().boxes;
    for (int i = 0; i < std::ssize(names); ++i) {
        const auto box = std::find_if(shown.begin(), shown.end(), [&](const Box& one) { return one.name == names[i]; });
        const std::string detail = box == shown.end() ? "not here"
                                   : size_of(box->rect) == Size{0, 0}
                                       ? "point"
                                       : fmt::format("{}×{}", box->rect.width, box->rect.height);
        if (list_row(space.pictures, i, names[i], detail, editor.picked_box == names[i],
                     color_of_box(space, names[i]))) {
            editor.picked_box = editor.picked_box == names[i] ? std::nullopt : std::optional(names[i]);
            editor.player.pause();
            space.pane = Workspace::Pane::stage;
        }
    }
    if (std::find(names.begin(), names.end(), editor.picked_box) == names.end() && editor.box() == nullptr) {
        editor.picked_box.reset();
    }
}

/// From the nearest frame before this one that has it, going round.
void offer_box_from_neighbour(Editor& editor) {
    if (!button("Put it on this frame", "As it is on the frame before", true, 1)) {
        return;
    }
    const Clip& clip = editor.clip();
    const Pose pose = editor.player.pose();
    for (std::size_t back = 1; back < clip.frames.size(); ++back) {
        const Frame& frame =
            editor.sheet().frames()[clip.frames[(pose.frame_x + clip.frames.size() - back) % clip.frames.size()]];
        for (const Box& box : frame.boxes) {
            if (box.name == editor.picked_box) {
                place_box(editor, dragged(box.rect, {}, pose.pivot - clip.pivot.value_or(frame.pivot)));
                return;
            }
        }
    }
}

void edit_box(Workspace& space, const Box& box) {
    Editor& editor = space.editor;
    const std::string label = field("Name");
    offer_focus(space, Workspace::TextField::box_name);
    const std::optional<std::string> name = name_input(space, label, box.name);
    std::array values{box.rect.x, box.rect.y, box.rect.width, box.rect.height};
    ImGui::SetNextItemWidth(-ems(2));
    const bool moved =
        ImGui::DragInt4("##box", values.data(), 0.2F, -farthest, farthest, "%d", ImGuiSliderFlags_AlwaysClamp);
    hint("Its x, y, width and height. Drag, or double-click and type");
    ImGui::SameLine();
    if (button("×", "Delete it")) {
        remove_box(editor);
    } else if (moved) {
        place_box(editor, {values[0], values[1], std::max(values[2], 0), std::max(values[3], 0)});
    } else if (name) {
        rename_as_typed(space, rename_box, *name, "box");
        // It keeps its colour.
        if (const std::string now = editor.picked_box.value_or(box.name);
            std::ranges::count(space.box_names, now) == 0) {
            std::ranges::replace(space.box_names, box.name, now);
        }
    }
}

void edit_borders(Editor& editor) {
    const auto [outer, borders] = nine_slice_of(editor);
    if (is_empty(outer)) {
        return;
    }
    if (bool sliced = borders.has_value();
        ImGui::Checkbox(editor.box() != nullptr ? "Nine-slice this box" : "Nine-slice the frame", &sliced)) {
        const Borders quarters{outer.width / 4, outer.height / 4, outer.width / 4, outer.height / 4};
        set_borders(editor, sliced ? std::optional(quarters) : std::nullopt);
    }
    hint("For a panel that stretches, while its borders keep their size");
    if (borders) {
        std::array values{borders->left, borders->top, borders->right, borders->bottom};
        ImGui::SetNextItemWidth(-1);
        if (ImGui::DragInt4("##borders", values.data(), 0.2F, 0, farthest, "%d", ImGuiSliderFlags_AlwaysClamp)) {
            set_borders(editor, Borders{values[0], values[1], values[2], values[3]});
        }
        hint("Left, top, right and bottom");
    }
}

} // namespace

void geometry_panel(Workspace& space) {
    if (space.wanted_field == Workspace::TextField::box_name) {
        ImGui::SetNextItemOpen(true);
    }
    if (!section("Pivot and boxes")) {
        return;
    }
    Editor& editor = space.editor;
    ImGui::PushID("geometry");
    choose_scope(editor);
    std::array pivot{editor.player.pose().pivot.x, editor.player.pose().pivot.y};
    if (ImGui::DragFloat2(field("Pivot").c_str(), pivot.data(), 0.5F, 0, 0, "%.1f")) {
        move_pivot(editor, {std::round(pivot[0] * 2) / 2, std::round(pivot[1] * 2) / 2});
    }
    hint("The point that sits on the sprite's position. You can also drag the cross");
    if (editor.scope == Editor::Scope::whole_sheet && button("Give every frame this pivot", "", true, 1)) {
        move_pivot(editor, editor.player.pose().pivot);
    }
    if (button("Line up the feet", "Puts each frame's pivot under its feet, so that the clip stops wobbling (L)", true,
               1)) {
        line_up_feet_and_tell(space);
    }
    if (button("Add box",
               "A hit box or the like, which the game finds by its name (B). You can also draw one on the picture",
               true, 2)) {
        name_a_new_box(space, add_box);
    }
    ImGui::SameLine();
    if (button("Add point", "A place to attach a hat or a weapon (P)", true, 2)) {
        name_a_new_box(space, add_point);
    }
    list_boxes(space);
    if (const Box* box = editor.box()) {
        edit_box(space, Box(*box));
    } else if (editor.picked_box) {
        offer_box_from_neighbour(editor);
    }
    edit_borders(editor);
    ImGui::PopID();
}

} // namespace flipbook::app
