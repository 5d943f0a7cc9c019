#include "apps/editor/window/widgets.hpp"

#include "apps/shell/stage/imgui_versions.hpp"
#include "apps/shell/stage/stand_ins.hpp"

namespace flipbook::app {
namespace {

/// Whether ImGui is sure to draw it rightly.
bool is_ascii(const std::string& text) {
    return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

} // namespace

float hairline() {
    return std::max(std::floor(ems(1.0F / 14)), 1.0F);
}

bool command_key_is_down() {
    return ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeySuper;
}

bool section(const char* title, bool open) {
    ImGui::Spacing();
    ImGui::PushStyleColor(ImGuiCol_Header, IM_COL32(40, 44, 54, 255));
    const bool shown = ImGui::CollapsingHeader(title, open ? ImGuiTreeNodeFlags_DefaultOpen : ImGuiTreeNodeFlags_None);
    ImGui::PopStyleColor();
    return shown;
}

void note(ImU32 color, const std::string& text) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextWrapped("%s", text.c_str());
    ImGui::PopStyleColor();
}

void note(Pictures& pictures, ImU32 color, const std::string& text) {
    if (is_ascii(text)) {
        note(color, text);
        return;
    }
    const float width = ImGui::GetContentRegionAvail().x;
    ImGui::Dummy({width, pictures.add_text(ImGui::GetCursorScreenPos(), width, as_color(color), text, 0)});
}

void hint(const std::string& text) {
    // Dear ImGui 1.86 aborts if a tooltip appears in the same frame as a dialog.
    const bool has_popup = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    if (!text.empty() && !has_popup && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) &&
        !ImGui::IsAnyItemActive()) {
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(ems(24));
        ImGui::TextUnformatted(text.c_str());
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}

bool button(const char* label, const std::string& tip, bool enabled, int across) {
    const float spacing = ImGui::GetStyle().ItemSpacing.x;
    const float row = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - ImGui::GetStyle().WindowPadding.x;
    ImGui::BeginDisabled(!enabled);
    const bool pressed =
        ImGui::Button(label, {across > 0 ? (row + spacing) / static_cast<float>(across) - spacing : 0, 0});
    ImGui::EndDisabled();
    hint(tip);
    return pressed;
}

std::string field(const char* caption) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s", caption);
    ImGui::SameLine(ems(6.8F));
    ImGui::SetNextItemWidth(-1);
    return std::string("##") + caption;
}

void offer_focus(Workspace& space, Workspace::TextField field) {
    if (space.wanted_field == field) {
        space.wanted_field = Workspace::TextField::none;
        constexpr int most_frames = 5;
        space.frames_until_typing = most_frames;
        ImGui::SetKeyboardFocusHere();
    }
}

void hold_early_typing(Workspace& space) {
    if (space.frames_until_typing == 0) {
        return;
    }
    ImGuiIO& io = ImGui::GetIO();
    space.typed_early.insert(space.typed_early.end(), io.InputQueueCharacters.begin(), io.InputQueueCharacters.end());
    io.InputQueueCharacters.clear();
    if (--space.frames_until_typing == 0 || io.WantTextInput) {
        space.frames_until_typing = 0;
        for (const std::uint32_t letter : std::exchange(space.typed_early, {})) {
            io.InputQueueCharacters.push_back(static_cast<ImWchar>(letter));
        }
    }
}

std::optional<std::string> text_input(const std::string& label, const std::string& text) {
    constexpr std::size_t room_to_grow = 1024;
    std::string buffer = with_stand_ins(text) + std::string(room_to_grow, '\0');
    if (!ImGui::InputText(label.c_str(), buffer.data(), buffer.size(), ImGuiInputTextFlags_AutoSelectAll)) {
        return std::nullopt;
    }
    return from_stand_ins(buffer.c_str());
}

std::optional<std::string> name_input(Workspace& space, const std::string& label, const std::string& name) {
    std::optional<std::string> typed = text_input(label, name);
    if (ImGui::IsItemActivated()) {
        space.name_before_typing = name;
    }
    const Vec2 low = ImGui::GetItemRectMin();
    const Vec2 high = ImGui::GetItemRectMax();
    const Vec2 padding = ImGui::GetStyle().FramePadding;
    if (!is_ascii(name) && ImGui::IsItemActive()) {
        // The field keeps its caret, so the name is shown above it.
        plate(space.pictures, low - Vec2{0, ems(1.3F)}, accent_color, printable(name));
    } else if (!is_ascii(name)) {
        ImGui::GetWindowDrawList()->AddRectFilled(low, high, ImGui::GetColorU32(ImGuiCol_FrameBg),
                                                  ImGui::GetStyle().FrameRounding);
        space.pictures.add_text(low + padding, high.x - low.x - 2 * padding.x, as_color(IM_COL32_WHITE),
                                printable(name));
    }
    return typed;
}

void rename_as_typed(Workspace& space, bool (*rename)(Editor&, const std::string&), const std::string& typed,
                     const char* noun) {
    space.notice.clear();
    if (!rename(space.editor, typed)) {
        rename(space.editor, space.name_before_typing);
        space.notice = typed.empty() ? "" : message("Another ", noun, " has that name");
    }
}

std::optional<double> positive_number_in(std::string text) {
    std::replace(text.begin(), text.end(), ',', '.');
    const double value = std::strtod(text.c_str(), nullptr);
    return value > 0 && value < 1e9 ? std::optional(value) : std::nullopt;
}

bool list_row(Pictures& pictures, int id, const std::string& name, const std::string& detail, bool selected,
              ImU32 color) {
    const Vec2 corner = ImGui::GetCursorScreenPos();
    const float detail_x =
        corner.x + ImGui::GetContentRegionAvail().x - ems(0.4F) - ImGui::CalcTextSize(detail.c_str()).x;
    ImGui::PushID(id);
    const bool clicked = ImGui::Selectable("##row", selected);
    ImGui::PopID();
    const ImVec4 room{corner.x, corner.y, detail_x - ems(0.4F), corner.y + ImGui::GetTextLineHeightWithSpacing()};
    const Vec2 start = corner + Vec2{ems(0.4F), 0};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (is_ascii(name)) {
        list.AddText(nullptr, 0, start, color, printable(name).c_str(), nullptr, 0, &room);
    } else {
        pictures.add_text(start, room.z - start.x, as_color(color), printable(name));
    }
    list.AddText({detail_x, corner.y}, ImGui::GetColorU32(ImGuiCol_TextDisabled), detail.c_str());
    return clicked;
}

bool error_banner(const std::string& error) {
    const float padding = ImGui::GetStyle().WindowPadding.y;
    const float width = ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().WindowPadding.x;
    ImGui::PushStyleColor(ImGuiCol_ChildBg, IM_COL32(128, 40, 44, 255));
    begin_padded_child("error", {0, ImGui::CalcTextSize(error.c_str(), nullptr, false, width).y + 2 * padding},
                       ImGuiWindowFlags_NoScrollbar);
    note(IM_COL32_WHITE, error);
    const bool clicked = ImGui::IsWindowHovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
    ImGui::EndChild();
    ImGui::PopStyleColor();
    return clicked;
}

ImU32 color_of_box(Workspace& space, const std::string& name) {
    constexpr std::array colors{IM_COL32(255, 120, 120, 255), IM_COL32(130, 230, 130, 255),
                                IM_COL32(235, 150, 255, 255), IM_COL32(255, 230, 100, 255),
                                IM_COL32(100, 230, 230, 255), IM_COL32(170, 170, 255, 255)};
    std::vector<std::string>& names = space.box_names;
    const auto index = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    if (index == names.size()) {
        names.push_back(name);
    }
    return colors[index % colors.size()];
}

void paint_background(const Look& look, Vec2 low, Vec2 high) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto& [red, green, blue] = look.background;
    list.AddRectFilled(low, high,
                       look.checker ? IM_COL32(84, 89, 100, 255) : static_cast<ImU32>(ImColor(red, green, blue)));
    // Few enough squares for 16-bit indices at any size of window.
    const float side = std::ceil(std::max(ImGui::GetFontSize(), std::sqrt((high.x - low.x) * (high.y - low.y) / 8000)));
    for (int row = 0; look.checker && low.y + static_cast<float>(row) * side < high.y; ++row) {
        for (int column = row % 2; low.x + static_cast<float>(column) * side < high.x; column += 2) {
            const Vec2 corner = low + Vec2{column, row} * side;
            list.AddRectFilled(corner, {std::min(corner.x + side, high.x), std::min(corner.y + side, high.y)},
                               IM_COL32(96, 101, 113, 255));
        }
    }
}

void plate(Pictures& pictures, Vec2 at, ImU32 color, const std::string& text) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Vec2 padding{std::round(ems(0.3F)), std::round(ems(0.12F))};
    at = {std::round(at.x), std::round(at.y)};
    const Vec2 size =
        is_ascii(text) ? Vec2(ImGui::CalcTextSize(text.c_str())) : Vec2{pictures.text_width(text), ems(1)};
    list.AddRectFilled(at, at + size + padding * 2, IM_COL32(20, 22, 28, 190), ems(0.2F));
    if (is_ascii(text)) {
        list.AddText(at + padding, color, text.c_str());
    } else {
        pictures.add_text(at + padding, HUGE_VALF, as_color(color), text);
    }
}

void show_grip_cursor(Grip grip, bool mirrored) {
    const bool across = grip.left || grip.right;
    const bool down = grip.top || grip.bottom;
    ImGui::SetMouseCursor(grip.is_whole()                       ? ImGuiMouseCursor_Hand
                          : !down                               ? ImGuiMouseCursor_ResizeEW
                          : !across                             ? ImGuiMouseCursor_ResizeNS
                          : (grip.left == grip.top) != mirrored ? ImGuiMouseCursor_ResizeNWSE
                                                                : ImGuiMouseCursor_ResizeNESW);
}

} // namespace flipbook::app
