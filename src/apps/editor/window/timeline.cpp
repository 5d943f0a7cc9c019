#include "apps/editor/model/clip_actions.hpp"
#include "apps/editor/window/widgets.hpp"
#include "apps/editor/window/workspace.hpp"
#include "apps/shell/stage/imgui_versions.hpp"

namespace flipbook::app {
namespace {

void edit_frame_time(Workspace& space) {
    Editor& editor = space.editor;
    const std::set<int> places = editor.places();
    const std::vector<FrameTime>& durations = editor.clip().durations;
    const FrameTime first = durations[*places.begin()];
    const bool is_even =
        std::all_of(places.begin(), places.end(), [&](int place) { return durations[place] == first; });
    ImGui::SetNextItemWidth(ems(3.8F));
    offer_focus(space, Workspace::TextField::frame_time);
    const auto typed = text_input("ms###frame time", is_even ? fmt::format("{:.5g}", first.milliseconds()) : "varies");
    if (ImGui::IsItemActive()) {
        editor.player.pause();
    }
    hint(places.size() > 1 ? "The time of each picked frame (T)" : "The time of this frame (T)");
    if (const std::optional<double> ms = typed ? positive_number_in(*typed) : std::nullopt;
        ms && *ms >= 0.001 && *ms <= 86'400'000) {
        time_places(editor, FrameTime::ms(*ms));
    }
}

void transport_bar(Workspace& space) {
    Player& player = space.editor.player;
    const bool roomy = ImGui::GetContentRegionAvail().x > ems(36);
    if (ImGui::ArrowButton("back", ImGuiDir_Left)) {
        player.step(false);
    }
    ImGui::SameLine(0, ems(0.25F));
    if (ImGui::Button(player.paused() ? "Play###play" : "Pause###play", {ems(4), 0})) {
        player.toggle_pause();
    }
    ImGui::SameLine(0, ems(0.25F));
    if (ImGui::ArrowButton("forth", ImGuiDir_Right)) {
        player.step(true);
    }
    ImGui::SameLine();
    edit_frame_time(space);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(ems(roomy ? 7 : 3.5F));
    ImGui::DragFloat("##speed", &player.speed, 0.05F, 0.1F, 10, roomy ? "speed %.2f×" : "%.1f×",
                     ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    hint("Only for watching. Drag, or double-click and type");
    if (space.editor.clip().repeat > 0) {
        ImGui::SameLine();
        ImGui::Checkbox("Loop", &player.always_loop);
    }
    ImGui::SameLine();
    const Pose pose = player.pose();
    const int columns = player.sheet().grid().columns;
    ImGui::TextDisabled("frameX %d  frameY %d", columns > 0 ? pose.frame % columns : pose.frame_x,
                        columns > 0 ? pose.frame / columns : pose.frame_y);
}

/// The cells of a clip's frames, under a ruler.
struct FilmStrip {
    Vec2 origin;
    int count;
    float pitch;
    float ruler = std::round(ems(1.3F));
    float side = pitch - std::round(ems(0.25F));

    [[nodiscard]] float left_of(int place) const { return origin.x + static_cast<float>(place) * pitch; }
    [[nodiscard]] float place_at_mouse() const { return (ImGui::GetIO().MousePos.x - origin.x) / pitch; }
    [[nodiscard]] static int clamped(float place, int last) {
        return static_cast<int>(std::clamp(place, 0.0F, static_cast<float>(last)));
    }
    [[nodiscard]] int frame_at_mouse() const { return clamped(place_at_mouse(), count - 1); }
    [[nodiscard]] int gap_at_mouse() const { return clamped(place_at_mouse() + 0.5F, count); }
};

void pick_place(Editor& editor, int place) {
    std::set<int>& picked = editor.picked_places;
    const int shown = editor.player.pose().frame_x;
    if (ImGui::GetIO().KeyShift) {
        for (int between = std::min(shown, place); between <= std::max(shown, place); ++between) {
            picked.insert(between);
        }
    } else if (command_key_is_down() && picked.erase(place) > 0) {
        place = picked.empty() ? place : *picked.begin();
    } else if (command_key_is_down()) {
        picked.insert(place);
    } else if (!picked.contains(place)) {
        picked = {place};
    }
    editor.player.scrub(place);
}

void scroll_near_edges() {
    const float mouse = ImGui::GetIO().MousePos.x - ImGui::GetWindowPos().x;
    const float beyond = std::min(mouse - ems(1), 0.0F) + std::max(mouse - ImGui::GetWindowWidth() + ems(1), 0.0F);
    ImGui::SetScrollX(ImGui::GetScrollX() + std::clamp(beyond, -ems(8), ems(8)) / 4);
}

/// Returns the gap that dragged frames would drop into.
std::optional<int> follow_mouse(Workspace& space, const FilmStrip& strip) {
    Editor& editor = space.editor;
    const Vec2 size{strip.pitch * static_cast<float>(strip.count), strip.ruler};
    ImGui::InvisibleButton("ruler", size);
    if (ImGui::IsItemActive()) {
        editor.player.scrub(strip.frame_at_mouse());
        scroll_near_edges();
    }
    hint("Drag here to scrub");
    ImGui::SetCursorScreenPos(strip.origin + Vec2{0, strip.ruler});
    ImGui::InvisibleButton("cells", {size.x, strip.side + ems(1.1F)});
    if (ImGui::IsItemActivated()) {
        space.pane = Workspace::Pane::timeline;
        space.held_place = strip.frame_at_mouse();
        pick_place(editor, *space.held_place);
    }
    if (!space.held_place) {
        return std::nullopt;
    }
    const bool dragging = std::abs(ImGui::GetMouseDragDelta().x) > ems(0.5F);
    if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        if (dragging) {
            scroll_near_edges();
        }
        return dragging ? std::optional(strip.gap_at_mouse()) : std::nullopt;
    }
    if (dragging) {
        move_places(editor, strip.gap_at_mouse());
    } else if (!ImGui::GetIO().KeyShift && !command_key_is_down() && *space.held_place < strip.count) {
        editor.picked_places = {*space.held_place};
    }
    space.held_place.reset();
    return std::nullopt;
}

void keep_in_view(Workspace& space, const FilmStrip& strip) {
    const int shown = space.editor.player.pose().frame_x;
    const float left = strip.left_of(shown) - strip.origin.x;
    if (std::exchange(space.followed_place, shown) != shown && !ImGui::IsAnyMouseDown() &&
        (left < ImGui::GetScrollX() || left + strip.pitch > ImGui::GetScrollX() + ImGui::GetWindowWidth())) {
        ImGui::SetScrollX(left);
    }
    if (ImGui::IsWindowHovered() && ImGui::GetIO().MouseWheel != 0 && !command_key_is_down()) {
        ImGui::SetScrollX(ImGui::GetScrollX() - ImGui::GetIO().MouseWheel * strip.pitch * 2);
    }
}

/// A square in the colour of each, down from a cell's top right.
void mark_boxes(Workspace& space, const Frame& frame, Vec2 corner) {
    constexpr std::size_t most = 5;
    const float side = std::round(ems(0.55F));
    for (std::size_t i = 0; i < std::min(frame.boxes.size(), most); ++i) {
        const Vec2 low = corner + Vec2{-side, side * static_cast<float>(i)};
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddRectFilled(low, low + Vec2{side, side}, IM_COL32(20, 22, 28, 255));
        list.AddRectFilled(low + Vec2{1, 1}, low + Vec2{side - 1, side - 1}, color_of_box(space, frame.boxes[i].name));
    }
}

void draw_cells(Workspace& space, const Look& look, const FilmStrip& strip) {
    const Editor& editor = space.editor;
    const Clip& clip = editor.clip();
    const int first = FilmStrip::clamped(ImGui::GetScrollX() / strip.pitch, strip.count - 1);
    const int last = FilmStrip::clamped((ImGui::GetScrollX() + ImGui::GetWindowWidth()) / strip.pitch, strip.count - 1);
    // One scale for all, and each cell round its own ink, so that a small figure in a large frame still shows.
    int longest = 1;
    for (const int frame : clip.frames) {
        longest =
            std::max({longest, editor.sheet().frames()[frame].trim.width, editor.sheet().frames()[frame].trim.height});
    }
    const float zoom = (strip.side - ems(0.3F)) / static_cast<float>(longest);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto corner_of = [&](int place) { return Vec2{strip.left_of(place), strip.origin.y + strip.ruler}; };
    const Vec2 cell{strip.side, strip.side};
    for (int place = first; place <= last; ++place) {
        paint_background({.checker = false, .background = look.background}, corner_of(place), corner_of(place) + cell);
    }
    space.pictures.begin_layer(Filter::pixel_art);
    for (int place = first; place <= last; ++place) {
        const Vec2 corner = corner_of(place);
        const Frame& frame = editor.sheet().frames()[clip.frames[place]];
        const Vec2 middle = Vec2{frame.trim.x, frame.trim.y} + Vec2{frame.trim.width, frame.trim.height} / 2;
        space.pictures.add_frame(clip.frames[place], {corner + cell / 2 - middle * zoom, {zoom, zoom}});
        mark_boxes(space, frame, corner + Vec2{strip.side, 0});
        const bool shown = place == editor.player.pose().frame_x;
        if (shown) {
            list.AddRectFilled(corner - Vec2{0, strip.ruler}, corner + Vec2{strip.side, -ems(0.15F)}, accent_color,
                               ems(0.2F));
        }
        list.AddText(corner + Vec2{ems(0.3F), ems(0.05F) - strip.ruler},
                     shown ? IM_COL32_BLACK : ImGui::GetColorU32(ImGuiCol_TextDisabled), std::to_string(place).c_str());
        const bool picked = editor.picked_places.contains(place);
        if (picked) {
            add_outline(list, corner, corner + cell, picked_color, 2 * hairline());
        }
        const std::string time = fmt::format("{:.{}f}", clip.durations[place].milliseconds(),
                                             clip.durations[place].milliseconds() < 10 ? 1 : 0);
        list.AddText(corner + Vec2{std::round((strip.side - ImGui::CalcTextSize(time.c_str()).x) / 2), strip.side},
                     picked ? picked_color : ImGui::GetColorU32(ImGuiCol_TextDisabled), time.c_str());
    }
    for (const Marker& marker : clip.markers) {
        if (marker.frame_x >= first && marker.frame_x <= last) {
            const Vec2 corner = corner_of(marker.frame_x);
            list.PushClipRect(corner, corner + cell, true);
            plate(space.pictures, corner + Vec2{0, strip.side - ems(1.25F)}, accent_color, printable(marker.name));
            list.PopClipRect();
        }
    }
}

} // namespace

void timeline(Workspace& space, Look& look) {
    transport_bar(space);
    ImGui::BeginChild("timeline", {0, std::round(ems(2.3F + look.thumbnail_ems)) + ImGui::GetStyle().ScrollbarSize},
                      false, ImGuiWindowFlags_HorizontalScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    const FilmStrip strip{ImGui::GetCursorScreenPos(), static_cast<int>(space.editor.clip().frames.size()),
                          std::round(ems(look.thumbnail_ems))};
    if (ImGui::IsWindowHovered() && command_key_is_down()) {
        look.thumbnail_ems = std::clamp(look.thumbnail_ems + ImGui::GetIO().MouseWheel * 0.6F,
                                        Look::least_thumbnail_ems, Look::most_thumbnail_ems);
    }
    const std::optional<int> gap = follow_mouse(space, strip);
    keep_in_view(space, strip);
    draw_cells(space, look, strip);
    if (gap) {
        const Vec2 top{strip.left_of(*gap) - ems(0.12F), strip.origin.y};
        ImGui::GetWindowDrawList()->AddLine(top, top + Vec2{0, strip.ruler + strip.side}, IM_COL32_WHITE,
                                            3 * hairline());
    }
    ImGui::EndChild();
}

} // namespace flipbook::app
