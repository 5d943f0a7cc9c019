#include "apps/editor/model/clip_actions.hpp"
#include "apps/editor/window/commands.hpp"
#include "apps/editor/window/widgets.hpp"
#include "apps/editor/window/workspace.hpp"

namespace flipbook::app {
namespace {

void check_pair(const char* left_label, bool& left, const char* right_label, bool& right) {
    ImGui::Checkbox(left_label, &left);
    ImGui::SameLine(ems(9));
    ImGui::Checkbox(right_label, &right);
}

} // namespace

void look_panel(Workspace& space, Look& look) {
    if (!section("View")) {
        return;
    }
    if (int filter = static_cast<int>(look.filter);
        ImGui::Combo(field("Filter").c_str(), &filter, "nearest\0linear\0pixel art\0smooth\0")) {
        look.filter = static_cast<Filter>(filter);
    }
    field("Zoom");
    for (const auto& [label, zoom] : {std::pair{"Fit", 0.0F}, {"1×", 1.0F}, {"2×", 2.0F}, {"4×", 4.0F}}) {
        if (ImGui::Button(label)) {
            space.stage.set_zoom(zoom);
        }
        ImGui::SameLine(0, ems(0.25F));
    }
    ImGui::NewLine();
    ImGui::SliderFloat(field("Thumbnails").c_str(), &look.thumbnail_ems, Look::least_thumbnail_ems,
                       Look::most_thumbnail_ems, "", ImGuiSliderFlags_AlwaysClamp);
    hint("Or turn the wheel over the timeline with Ctrl");
    check_pair("Mirror", look.mirror, "Onion skin", look.onion_skin);
    check_pair("Pivot", look.pivot, "Trim box", look.trim);
    check_pair("Boxes", look.boxes, "Checker", look.checker);
    look.checker &= !ImGui::ColorEdit3("Background", look.background.data(), ImGuiColorEditFlags_NoInputs);
}

void code_panel(Workspace& space) {
    if (!section("C++")) {
        return;
    }
    if (button("Copy the code that plays this clip", "Ctrl C", true, 1)) {
        copy_code(space);
    }
    note(space.pictures, IM_COL32(170, 215, 255, 255), code_for(space.editor.document, space.editor.clip().name));
}

} // namespace flipbook::app
