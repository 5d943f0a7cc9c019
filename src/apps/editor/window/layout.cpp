// The part of `EditorWindow` that arranges the window.

#include "apps/editor/window/editor_window.hpp"
#include "apps/editor/window/widgets.hpp"
#include "apps/editor/window/workspace.hpp"

namespace flipbook::app {
namespace {

void begin_pane(const char* name, float left, float width, ImU32 color, ImGuiWindowFlags flags = 0) {
    ImGui::SetNextWindowPos({left, 0});
    ImGui::SetNextWindowSize({width, ImGui::GetIO().DisplaySize.y});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, color);
    // Dear ImGui 1.86 aborts if a window takes the focus in the frame in which a dialog opens.
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
}

constexpr ImU32 side_color = IM_COL32(28, 31, 38, 255);
constexpr ImU32 middle_color = IM_COL32(20, 22, 27, 255);

constexpr ImGuiWindowFlags never_scrolls = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

void splitter(float& share, float height) {
    ImGui::InvisibleButton("splitter", {std::max(ImGui::GetContentRegionAvail().x, 1.0F), ems(0.3F)});
    const bool live = ImGui::IsItemHovered() || ImGui::IsItemActive();
    if (live) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNS);
    }
    if (ImGui::IsItemActive()) {
        share = std::clamp(share + ImGui::GetIO().MouseDelta.y / height, 0.05F, 0.7F);
    }
    const Vec2 middle = (Vec2(ImGui::GetItemRectMin()) + ImGui::GetItemRectMax()) * 0.5F;
    const Vec2 half{ems(2), ems(0.1F)};
    ImGui::GetWindowDrawList()->AddRectFilled(middle - half, middle + half,
                                              live ? accent_color : ImGui::GetColorU32(ImGuiCol_ButtonActive), half.y);
}

} // namespace

void EditorWindow::invite() {
    ImGui::SetCursorPosY(ImGui::GetWindowHeight() / 3);
    const auto centre = [](const char* text) {
        ImGui::SetCursorPosX((ImGui::GetWindowWidth() - ImGui::CalcTextSize(text).x) / 2);
        return text;
    };
    ImGui::TextUnformatted(centre("Drop a sheet here, or press Ctrl O"));
    ImGui::TextDisabled("%s", centre("An image, an animation, an atlas, an editor's file, a folder or a ZIP"));
    ImGui::Spacing();
    ImGui::SetCursorPosX((ImGui::GetWindowWidth() - ems(34)) / 2);
    if (ImGui::Button("Open...", {ems(34), 0})) {
        ask_for_path(Dialog::open);
    }
}

void EditorWindow::status_bar() {
    if (ImGui::SmallButton("Keys (F1)")) {
        dialog_ = Dialog::keys;
    }
    ImGui::SameLine();
    if (ImGui::SmallButton("Open")) {
        ask_for_path(Dialog::open);
    }
    ImGui::SameLine();
    if (ImGui::SmallButton("Save as")) {
        ask_for_path(Dialog::save_as);
    }
    ImGui::SameLine();
    ImGui::TextColored(ImColor(warning_color), "%s", space_->notice.c_str());
}

void EditorWindow::show_middle() {
    const float height = std::max(ImGui::GetContentRegionAvail().y, 1.0F);
    ImGui::BeginChild("stage", {0, std::max(std::round(height * look_.stage_share), 1.0F)}, false, never_scrolls);
    stage_pane(*space_, look_);
    ImGui::EndChild();
    timeline(*space_, look_);
    splitter(look_.stage_share, height);
    ImGui::BeginChild("frames",
                      {0, std::max(ImGui::GetContentRegionAvail().y - ImGui::GetTextLineHeightWithSpacing(), 1.0F)},
                      false, never_scrolls);
    sheet_pane(*space_, look_);
    ImGui::EndChild();
    status_bar();
}

void EditorWindow::lay_out() {
    const float width = ImGui::GetIO().DisplaySize.x;
    const float side = space_ ? std::round(ems(18)) : 0;
    const float right = width >= side * 3.6F ? side : 0;
    // The panels come first, so that the pictures show their changes in the same frame.
    if (space_) {
        begin_pane("left", 0, side, side_color);
        file_panel(*space_);
        clips_panel(*space_);
        clip_panel(*space_);
        if (right > 0) {
            code_panel(*space_);
            ImGui::End();
            begin_pane("right", width - right, right, side_color);
        }
        cut_panel(*space_);
        layers_panel(*space_);
        geometry_panel(*space_);
        look_panel(*space_, look_);
        if (right == 0) {
            code_panel(*space_);
        }
        ImGui::End();
        space_->pictures.follow(space_->editor.document.draft());
    }
    begin_pane("middle", side, std::max(width - side - right, 1.0F), middle_color, never_scrolls);
    if (!error().empty() && error_banner(error())) {
        dismiss_error();
    }
    space_ ? show_middle() : invite();
    ImGui::End();
}

} // namespace flipbook::app
