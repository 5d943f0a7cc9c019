#include "apps/shell/stage/panel_parts.hpp"

#include "apps/shell/stage/imgui_versions.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

namespace flipbook::app {
namespace {

void load_font(float pixels) {
    static constexpr std::array<ImWchar, 9> ranges{0x20, 0x24F, 0x370, 0x52F, 0x2010, 0x2027, 0x2190, 0x2193, 0};
    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    if (const char* const path = interface_font_file()) {
        fonts.AddFontFromFileTTF(path, pixels, nullptr, ranges.data());
        return;
    }
    ImFontConfig built_in;
    built_in.SizePixels = pixels * 13 / 15;
    fonts.AddFontDefault(&built_in);
}

void set_style(float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowRounding = 8;
    style.FrameRounding = style.GrabRounding = style.ChildRounding = style.PopupRounding = 4;
    style.WindowBorderSize = 0;
    style.WindowPadding = {12, 10};
    style.FramePadding = {6, 4};
    style.ItemSpacing = {8, 5};
    style.ScrollbarSize = 11;
    style.ScaleAllSizes(scale);
    const auto paint = [&](ImU32 rgba, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = ImColor(rgba);
        }
    };
    paint(IM_COL32(28, 31, 38, 235), {ImGuiCol_WindowBg});
    paint(IM_COL32(36, 40, 49, 255), {ImGuiCol_PopupBg, ImGuiCol_TitleBgActive});
    paint(IM_COL32(52, 58, 71, 255), {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator});
    paint(IM_COL32(68, 76, 94, 255),
          {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_Header});
    paint(IM_COL32(86, 96, 118, 255), {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive});
    paint(IM_COL32(255, 184, 77, 255), {ImGuiCol_CheckMark, ImGuiCol_PlotLines});
    paint(IM_COL32(190, 128, 40, 255), {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
    paint(IM_COL32(160, 168, 184, 255), {ImGuiCol_TextDisabled});
    paint(IM_COL32(0, 0, 0, 130), {ImGuiCol_ModalWindowDimBg});
}

} // namespace

const char* interface_font_file() {
    for (const char* path : {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "/usr/share/fonts/TTF/DejaVuSans.ttf",
                             "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
                             "/System/Library/Fonts/Supplemental/Arial.ttf", "C:/Windows/Fonts/segoeui.ttf"}) {
        std::error_code ignored;
        if (std::filesystem::is_regular_file(path, ignored)) {
            return path;
        }
    }
    return nullptr;
}

namespace {

/// In the storage of the panel's window.
constexpr ImGuiID hides_controls = 1;

} // namespace

void show_controls(bool shown) {
    ImGui::GetStateStorage()->SetBool(hides_controls, !shown);
}

void list_controls(Controls controls) {
    if (ImGui::GetStateStorage()->GetBool(hides_controls)) {
        return;
    }
    const float gap = ImGui::GetFontSize();
    float width = 7.5F * gap;
    for (const auto& control : controls) {
        width = std::max(width, ImGui::CalcTextSize(control.first).x + gap / 2);
    }
    const float column = ImGui::GetCursorPosX() + width;
    for (const auto& [keys, action] : controls) {
        ImGui::TextUnformatted(keys);
        ImGui::SameLine(column);
        ImGui::TextDisabled("%s", action);
    }
}

void set_look(float density, float pixels_per_unit) {
    load_font(15 * density);
    set_font_scale(1 / pixels_per_unit);
    set_style(density / pixels_per_unit);
}

void drop_what_panels_take(std::vector<Input>& inputs) {
    const ImGuiIO& io = ImGui::GetIO();
    std::erase_if(inputs, [&](const Input& input) {
        const bool pointer = input.kind == Input::click || input.kind == Input::drag || input.kind == Input::wheel;
        const bool typing = (input.kind == Input::key_down || input.kind == Input::key_repeat) &&
                            (input.modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) == 0;
        return (pointer && io.WantCaptureMouse) || (typing && io.WantTextInput);
    });
}

} // namespace flipbook::app
