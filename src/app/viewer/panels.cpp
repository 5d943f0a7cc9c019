#include "app/viewer/panels.hpp"

#include "app/stage/gui.hpp"
#include "app/stage/imgui_versions.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>

namespace flipbook::app {
namespace {

constexpr ImU32 amber = IM_COL32(255, 200, 110, 255);

bool section(const char* title) {
    ImGui::Spacing();
    ImGui::PushStyleColor(ImGuiCol_Header, IM_COL32(40, 44, 54, 255));
    const bool shown = ImGui::CollapsingHeader(title, ImGuiTreeNodeFlags_DefaultOpen);
    ImGui::PopStyleColor();
    return shown;
}

void note(ImU32 color, const std::string& text) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextWrapped("%s", text.c_str());
    ImGui::PopStyleColor();
}

/// Writes a caption at the left, and returns the hidden label of the widget that fills the rest.
std::string field(const char* caption) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s", caption);
    ImGui::SameLine(ImGui::GetFontSize() * 6.8F);
    ImGui::SetNextItemWidth(-1);
    return std::string("##") + caption;
}

void check_pair(const char* left_label, bool& left, const char* right_label, bool& right) {
    ImGui::Checkbox(left_label, &left);
    ImGui::SameLine(ImGui::GetFontSize() * 9);
    ImGui::Checkbox(right_label, &right);
}

void rate_editor(Document& document, int index, const Clip& clip) {
    int unit = ImGui::GetStateStorage()->GetInt(ImGui::GetID("unit"), Rate::fps);
    const double ms = clip.durations[0].milliseconds();
    double value = unit == Rate::fps ? 1000 / ms : unit == Rate::ms ? ms : ms * 0.06;
    const std::string label = field("Timing");
    ImGui::SetNextItemWidth(-ImGui::GetFontSize() * 5.3F);
    const bool edited = ImGui::InputDouble(label.c_str(), &value, 0, 0, "%.5g");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    ImGui::Combo("##unit", &unit, "fps\0ms\0ticks\0");
    const Rate rate{static_cast<Rate::Unit>(unit), unit == Rate::ticks ? std::round(value) : value};
    ImGui::GetStateStorage()->SetInt(ImGui::GetID("unit"), unit);
    if (edited && rate.value > 0) {
        document.edit_clip(index, [&](ClipEdits& edits) { edits.rate = rate; });
    }
}

} // namespace

void file_panel(Document& document) {
    const Sheet sheet = document.sheet();
    const Path& path = document.source().paths[0];
    note(IM_COL32_WHITE, message(last_name(path)));
    const auto counted = [](std::size_t count, const char* noun) {
        return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
    };
    ImGui::TextDisabled("%s, %s", counted(sheet.frames().size(), "frame").c_str(),
                        counted(sheet.clips().size(), "clip").c_str());
    if (const auto& description = document.description()) {
        const std::string name = message(description->path().filename());
        ImGui::BeginDisabled(!document.unsaved());
        if (ImGui::Button(document.unsaved() ? "Save description###save" : "Saved###save", {-1, 0})) {
            document.save();
        }
        ImGui::EndDisabled();
        if (ImGui::IsItemHovered()) {
            ImGui::SetTooltip("Writes %s, which Sheet::load reads", name.c_str());
        }
    }
    if (!sheet.warnings().empty() &&
        section(fmt::format("{}###warnings", counted(sheet.warnings().size(), "warning")).c_str())) {
        const std::string folder = message(path.parent_path() / "");
        for (const std::string& warning : sheet.warnings()) {
            note(amber, warning.substr(warning.starts_with(folder) ? folder.size() : 0));
        }
    }
}

void clips_panel(Player& player) {
    if (!section("Clips")) {
        return;
    }
    const std::vector<Clip>& clips = player.sheet().clips();
    const float line = ImGui::GetTextLineHeightWithSpacing();
    const float most_lines = std::max(std::floor(ImGui::GetWindowHeight() * 0.35F / line), 3.0F);
    ImGui::BeginChild("clips", {0, line * std::min(static_cast<float>(clips.size()), most_lines)});
    if (ImGui::GetStateStorage()->GetInt(0) != player.clip()) {
        const float top = line * static_cast<float>(player.clip());
        ImGui::SetScrollY(std::clamp(ImGui::GetScrollY(), std::min(top + line - ImGui::GetWindowHeight(), top), top));
        ImGui::GetStateStorage()->SetInt(0, player.clip());
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(clips.size()), line);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const Vec2 corner = ImGui::GetCursorScreenPos();
            const float right = corner.x + ImGui::GetContentRegionAvail().x - 6;
            ImGui::PushID(i);
            if (ImGui::Selectable("##clip", i == player.clip())) {
                player.select(i);
            }
            ImGui::PopID();
            // Drawn as text, since ImGui would read "##" in a label.
            const std::string count = std::to_string(clips[i].frames.size());
            const float count_x = right - ImGui::CalcTextSize(count.c_str()).x;
            const ImVec4 room{corner.x, corner.y, count_x - 6, corner.y + line};
            ImDrawList& list = *ImGui::GetWindowDrawList();
            list.AddText(nullptr, 0, corner + Vec2{6, 0}, IM_COL32_WHITE, printable(clips[i].name).c_str(), nullptr, 0,
                         &room);
            list.AddText({count_x, corner.y}, ImGui::GetColorU32(ImGuiCol_TextDisabled), count.c_str());
        }
    }
    ImGui::EndChild();
}

void grid_panel(Document& document) {
    Grid grid = document.sheet().grid();
    if (!document.description() || (grid.rows == 0 && document.sheet().frames().size() > 1) || !section("Grid")) {
        return;
    }
    if (grid.rows == 0) {
        grid = {document.sheet().frames()[0].size.width, document.sheet().frames()[0].size.height, 1, 1};
    }
    if (document.grid_is_a_guess()) {
        note(amber, "This grid is a guess.");
    }
    const auto edit = [](const char* caption, int& value, int least) {
        return ImGui::InputInt(field(caption).c_str(), &value) && value >= least;
    };
    bool by_cell = edit("Cell width", grid.cell_width, 1);
    by_cell |= edit("Cell height", grid.cell_height, 1);
    bool by_count = edit("Columns", grid.columns, 1);
    by_count |= edit("Rows", grid.rows, 1);
    by_cell |= edit("Margin", grid.margin, 0);
    by_cell |= edit("Spacing", grid.spacing, 0);
    // These follow the two above until they are set apart.
    const auto edit_down = [&](const char* caption, std::optional<int>& down, int across) {
        int value = down.value_or(across);
        const bool changed = edit(caption, value, 0);
        down = value == across ? std::nullopt : std::optional(value);
        return changed;
    };
    by_cell |= edit_down("Top margin", grid.margin_y, grid.margin);
    by_cell |= edit_down("Row spacing", grid.spacing_y, grid.spacing);
    if (by_cell) {
        grid.columns = grid.rows = 0;
    } else {
        grid.cell_width = grid.cell_height = 0;
    }
    if (by_cell || by_count) {
        document.set_grid(grid);
    }
}

void clip_editor(Document& document, const Player& player) {
    if (!document.description() || !section("Clip")) {
        return;
    }
    const int index = player.clip();
    const Sheet& sheet = player.sheet();
    const Clip& clip = sheet.clips()[index];
    std::array<char, 256> name{};
    clip.name.copy(name.data(), name.size() - 1);
    ImGui::PushID(index);
    const bool renamed =
        ImGui::InputText(field("Name").c_str(), name.data(), name.size(), ImGuiInputTextFlags_AutoSelectAll);
    ImGui::PopID();
    const auto has_name = [&](const Clip& other) { return other.name == name.data(); };
    if (renamed && name[0] != 0 && std::none_of(sheet.clips().begin(), sheet.clips().end(), has_name)) {
        document.edit_clip(index, [&](ClipEdits& edits) { edits.name = name.data(); });
    }
    rate_editor(document, index, clip);
    if (int way = static_cast<int>(clip.direction);
        ImGui::Combo(field("Direction").c_str(), &way, "forward\0reverse\0ping-pong\0ping-pong reverse\0")) {
        document.edit_clip(index, [&](ClipEdits& edits) { edits.direction = static_cast<Direction>(way); });
    }
    if (int passes = clip.repeat; ImGui::InputInt(field("Passes").c_str(), &passes) && passes >= 0) {
        document.edit_clip(index, [&](ClipEdits& edits) { edits.repeat = passes; });
    }
    if (ImGui::IsItemHovered()) {
        ImGui::SetTooltip("0 loops");
    }
    std::array<float, 2> pivot{player.pose().pivot.x, player.pose().pivot.y};
    if (ImGui::DragFloat2(field("Pivot").c_str(), pivot.data(), 0.25F, 0, 0, "%.1f")) {
        document.edit_clip(index, [&](ClipEdits& edits) {
            edits.pivot = Vec2{std::round(pivot[0] * 2) / 2, std::round(pivot[1] * 2) / 2};
        });
    }
}

void look_panel(Look& look) {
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
            look.zoom = zoom;
            look.pan = {};
        }
        ImGui::SameLine(0, ImGui::GetFontSize() / 4);
    }
    ImGui::NewLine();
    check_pair("Mirror", look.mirror, "Onion skin", look.onion_skin);
    check_pair("Pivot", look.pivot, "Trim box", look.trim);
    check_pair("Hit boxes", look.boxes, "Checker", look.checker);
    look.checker &= !ImGui::ColorEdit3("Background", look.background.data(), ImGuiColorEditFlags_NoInputs);
}

void code_panel(const Document& document, const Player& player) {
    if (!section("C++")) {
        return;
    }
    const std::string code = code_for(document, player.sheet().clips()[player.clip()].name);
    note(IM_COL32(170, 215, 255, 255), code);
    if (ImGui::Button("Copy")) {
        ImGui::SetClipboardText(code.c_str());
    }
    if (document.unsaved()) {
        ImGui::SameLine();
        ImGui::TextDisabled("Save the description first.");
    }
}

void keys_panel() {
    if (section("Keys")) {
        list_controls({{"Space", "play, pause"},
                       {"Left, Right", "step"},
                       {"Up, Down", "change clip"},
                       {"Wheel, drag", "zoom, pan"},
                       {"F", "fit"},
                       {"M", "mirror"},
                       {"O", "onion skin"},
                       {"[  ]", "columns"},
                       {"Shift [  ]", "rows"},
                       {"Ctrl S", "save"}});
    }
}

void transport_bar(Player& player) {
    const float em = ImGui::GetFontSize();
    const bool roomy = ImGui::GetContentRegionAvail().x > em * 34;
    if (ImGui::ArrowButton("back", ImGuiDir_Left)) {
        player.step(false);
    }
    ImGui::SameLine(0, em / 4);
    if (ImGui::Button(player.paused() ? "Play###play" : "Pause###play", {em * 4, 0})) {
        player.toggle_pause();
    }
    ImGui::SameLine(0, em / 4);
    if (ImGui::ArrowButton("forth", ImGuiDir_Right)) {
        player.step(true);
    }
    ImGui::SameLine();
    const Clip& clip = player.sheet().clips()[player.clip()];
    int frame_x = player.pose().frame_x;
    const std::string format = fmt::format("%d: {:.4g} ms", clip.durations[frame_x].milliseconds());
    ImGui::SetNextItemWidth(-em * (roomy && clip.repeat > 0 ? 12.5F : roomy ? 7.5F : 4.5F));
    if (ImGui::SliderInt("##scrub", &frame_x, 0, static_cast<int>(clip.frames.size()) - 1, format.c_str(),
                         ImGuiSliderFlags_AlwaysClamp)) {
        player.scrub(frame_x);
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(em * (roomy ? 7 : 4));
    ImGui::DragFloat("##speed", &player.speed, 0.05F, 0.1F, 10, roomy ? "speed %.2f×" : "%.1f×",
                     ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    if (ImGui::IsItemHovered()) {
        ImGui::SetTooltip("Drag, or double-click and type");
    }
    if (roomy && clip.repeat > 0) {
        ImGui::SameLine();
        ImGui::Checkbox("Loop", &player.always_loop);
    }
}

void error_banner(const std::string& error) {
    const float padding = ImGui::GetStyle().WindowPadding.y;
    const float width = ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().WindowPadding.x;
    ImGui::PushStyleColor(ImGuiCol_ChildBg, IM_COL32(128, 40, 44, 255));
    begin_padded_child("error", {0, ImGui::CalcTextSize(error.c_str(), nullptr, false, width).y + 2 * padding},
                       ImGuiWindowFlags_NoScrollbar);
    note(IM_COL32_WHITE, error);
    ImGui::EndChild();
    ImGui::PopStyleColor();
}

} // namespace flipbook::app
