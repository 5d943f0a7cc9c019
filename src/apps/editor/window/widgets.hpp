#pragma once

#include "apps/editor/window/workspace.hpp"

#include <imgui.h>

// The small parts that the editor's panels and panes are made of.
namespace flipbook::app {

constexpr ImU32 accent_color = IM_COL32(255, 184, 77, 255);
constexpr ImU32 warning_color = IM_COL32(255, 200, 110, 255);
constexpr ImU32 picked_color = IM_COL32(110, 190, 255, 255);

constexpr Color as_color(ImU32 packed, std::uint8_t alpha = 255) {
    return {static_cast<std::uint8_t>(packed >> IM_COL32_R_SHIFT),
            static_cast<std::uint8_t>(packed >> IM_COL32_G_SHIFT),
            static_cast<std::uint8_t>(packed >> IM_COL32_B_SHIFT), alpha};
}

/// Every length is a multiple of the font's size, so that it grows on a dense screen.
inline float ems(float count) {
    return ImGui::GetFontSize() * count;
}
float hairline();
/// Ctrl, or Command on a Mac.
bool command_key_is_down();

bool section(const char* title, bool open = true);
void note(ImU32 color, const std::string& text);
/// For one that holds the user's names, which may be in any script.
void note(Pictures& pictures, ImU32 color, const std::string& text);
/// A tooltip for the last item.
void hint(const std::string& text);
/// `across` buttons fill the row; each but the last is followed by `ImGui::SameLine`.
bool button(const char* label, const std::string& tip, bool enabled = true, int across = 0);
/// Writes a caption at the left, and returns the hidden label of the widget that fills the rest.
std::string field(const char* caption);
/// The next item takes the keyboard if it is wanted.
void offer_focus(Workspace& space, Workspace::TextField field);
/// Call it before any widget of a frame.
void hold_early_typing(Workspace& space);
/// The text after each key that changes it.
std::optional<std::string> text_input(const std::string& label, const std::string& text);
std::optional<std::string> name_input(Workspace& space, const std::string& label, const std::string& name);
/// Each key renames at once. If the name is taken or empty, the one from before the typing comes back.
void rename_as_typed(Workspace& space, bool (*rename)(Editor&, const std::string&), const std::string& typed,
                     const char* noun);
/// With a point or a comma.
std::optional<double> positive_number_in(std::string text);
/// A row of a list. ImGui would read "##" in a label, so the name is drawn as text.
bool list_row(Pictures& pictures, int id, const std::string& name, const std::string& detail, bool selected,
              ImU32 color = IM_COL32_WHITE);
/// Says whether it was clicked.
bool error_banner(const std::string& error);

ImU32 color_of_box(Workspace& space, const std::string& name);
void paint_background(const Look& look, Vec2 low, Vec2 high);
/// Text on a dark plate.
void plate(Pictures& pictures, Vec2 at, ImU32 color, const std::string& text);
void show_grip_cursor(Grip grip, bool mirrored = false);

} // namespace flipbook::app
