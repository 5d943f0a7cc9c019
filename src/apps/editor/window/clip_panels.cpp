#include "apps/editor/model/clip_actions.hpp"
#include "apps/editor/window/commands.hpp"
#include "apps/editor/window/widgets.hpp"
#include "apps/editor/window/workspace.hpp"

namespace flipbook::app {
namespace {

/// `listed` are the clips that the search has left.
void pick_clip(Editor& editor, std::span<const int> listed, int clip) {
    std::set<int> picked = editor.clips();
    if (ImGui::GetIO().KeyShift) {
        const auto [low, high] = std::minmax({editor.player.clip(), clip});
        picked.insert(std::ranges::lower_bound(listed, low), std::ranges::upper_bound(listed, high));
    } else if (!command_key_is_down()) {
        picked.clear();
    } else if (!picked.insert(clip).second && picked.size() > 1) {
        picked.erase(clip);
        clip = *picked.begin();
    }
    editor.player.select(clip);
    editor.picked_clips = std::move(picked);
}

void offer_search(Workspace& space) {
    constexpr std::size_t few = 6;
    if (space.editor.sheet().clips().size() <= few && space.clip_search.empty() &&
        space.wanted_field != Workspace::TextField::clip_search && ImGui::GetStateStorage()->GetInt(1) == 0) {
        return;
    }
    // Once it has been shown it stays, lest it vanish under the cursor.
    ImGui::GetStateStorage()->SetInt(1, 1);
    const std::string label = field("Search");
    offer_focus(space, Workspace::TextField::clip_search);
    space.clip_search = name_input(space, label, space.clip_search).value_or(space.clip_search);
}

void list_clips(Workspace& space) {
    Editor& editor = space.editor;
    const std::vector<Clip>& clips = editor.sheet().clips();
    const std::vector<int> listed = clips_matching(editor.sheet(), space.clip_search);
    const float line = ImGui::GetTextLineHeightWithSpacing();
    const float most_lines = std::max(std::floor(ImGui::GetWindowHeight() * 0.28F / line), 3.0F);
    ImGui::BeginChild("clips", {0, line * std::min(static_cast<float>(clips.size()), most_lines)});
    if (const int shown = editor.player.clip(); ImGui::GetStateStorage()->GetInt(0) != shown) {
        const float top = line * static_cast<float>(std::ranges::lower_bound(listed, shown) - listed.begin());
        ImGui::SetScrollY(std::clamp(ImGui::GetScrollY(), std::min(top + line - ImGui::GetWindowHeight(), top), top));
        ImGui::GetStateStorage()->SetInt(0, shown);
    }
    if (listed.empty()) {
        ImGui::TextDisabled("No clip has that in its name");
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(listed.size()), line);
    while (clipper.Step()) {
        for (const int i : std::span(listed).subspan(clipper.DisplayStart, clipper.DisplayEnd - clipper.DisplayStart)) {
            if (list_row(space.pictures, i, clips[i].name, std::to_string(clips[i].frames.size()),
                         i == editor.player.clip() || editor.picked_clips.contains(i))) {
                pick_clip(editor, listed, i);
                space.pane = Workspace::Pane::clips;
            }
        }
    }
    ImGui::EndChild();
}

void edit_rate(Workspace& space) {
    enum Unit { fps, ms, ticks };
    const std::vector<FrameTime>& durations = space.editor.clip().durations;
    const bool is_even = std::count(durations.begin(), durations.end(), durations[0]) == std::ssize(durations);
    int unit = ImGui::GetStateStorage()->GetInt(ImGui::GetID("unit"), fps);
    const double each = durations[0].milliseconds();
    double value = unit == fps ? 1000 / each : unit == ms ? each : each * 0.06;
    const std::string label = field("All frames");
    ImGui::SetNextItemWidth(-ems(5.3F));
    offer_focus(space, Workspace::TextField::clip_rate);
    // An uneven clip has no one number to show.
    const std::optional<std::string> typed = text_input(label, is_even ? fmt::format("{:.5g}", value) : "varies");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    ImGui::Combo("##unit", &unit, "fps\0ms\0ticks\0");
    ImGui::GetStateStorage()->SetInt(ImGui::GetID("unit"), unit);
    value = typed ? positive_number_in(*typed).value_or(0) : 0;
    if (value > 0) {
        change_clip(space.editor, "Time clip", [&](Clip& clip) {
            clip.durations.assign(clip.frames.size(), unit == fps  ? FrameTime::fps(value)
                                                      : unit == ms ? FrameTime::ms(value)
                                                                   : FrameTime::ticks(std::llround(value)));
        });
    }
}

void edit_events(Workspace& space) {
    Editor& editor = space.editor;
    const std::vector<Marker> markers = editor.clip().markers;
    for (std::size_t i = 0; i < markers.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        int place = markers[i].frame_x;
        ImGui::SetNextItemWidth(ems(5.5F));
        const bool moved = ImGui::DragInt("##place", &place, 0.1F, 0, static_cast<int>(editor.clip().frames.size()) - 1,
                                          "frame %d", ImGuiSliderFlags_AlwaysClamp);
        hint("Drag, or double-click and type");
        ImGui::SameLine();
        ImGui::SetNextItemWidth(-ems(2));
        if (i + 1 == markers.size()) {
            offer_focus(space, Workspace::TextField::event_name);
        }
        const std::optional<std::string> name = name_input(space, "##name", markers[i].name);
        ImGui::SameLine();
        const bool removed = button("×", "Delete this event");
        ImGui::PopID();
        if (removed) {
            change_clip(editor, "Delete event",
                        [&](Clip& clip) { clip.markers.erase(clip.markers.begin() + static_cast<std::ptrdiff_t>(i)); });
            break;
        }
        if (moved || name) {
            place = std::clamp(place, 0, static_cast<int>(editor.clip().frames.size()) - 1);
            change_clip(editor, "Change event", [&](Clip& clip) {
                clip.markers[i] = {name.value_or(markers[i].name), place};
            });
            editor.player.scrub(place);
        }
    }
    if (button("Add event", "The game gets an event of this name whenever the clip reaches this frame (E)", true, 1)) {
        name_a_new_event(space);
    }
}

} // namespace

void clips_panel(Workspace& space) {
    if (space.wanted_field == Workspace::TextField::clip_search) {
        ImGui::SetNextItemOpen(true);
    }
    if (!section("Clips")) {
        return;
    }
    Editor& editor = space.editor;
    offer_search(space);
    list_clips(space);
    editor.catch_up();
    if (button("New", "A clip of the frames that are picked on the sheet (N)", !editor.picked_frames.empty(), 3)) {
        name_a_new_clip(space);
    }
    ImGui::SameLine();
    if (button("Duplicate", "A copy of this clip", true, 3)) {
        duplicate_clip(editor);
        space.wanted_field = Workspace::TextField::clip_name;
    }
    ImGui::SameLine();
    if (button("Delete", "Deletes the picked clips; their frames stay on the sheet. Shift and Ctrl pick several",
               editor.sheet().clips().size() > 1, 3)) {
        remove_clips(editor);
    }
}

void clip_panel(Workspace& space) {
    if (space.wanted_field != Workspace::TextField::none) {
        ImGui::SetNextItemOpen(true);
    }
    if (!section("Clip")) {
        return;
    }
    Editor& editor = space.editor;
    // A field that is being typed in must not carry its text over to another clip.
    ImGui::PushID(editor.player.clip());
    const std::string label = field("Name");
    offer_focus(space, Workspace::TextField::clip_name);
    if (const std::optional<std::string> name = name_input(space, label, editor.clip().name)) {
        rename_as_typed(space, rename_clip, *name, "clip");
    }
    ImGui::PopID();
    edit_rate(space);
    if (int way = static_cast<int>(editor.clip().direction);
        ImGui::Combo(field("Direction").c_str(), &way, "forward\0reverse\0ping-pong\0ping-pong reverse\0")) {
        change_clip(editor, "Change direction", [&](Clip& clip) { clip.direction = static_cast<Direction>(way); });
    }
    if (int passes = editor.clip().repeat; ImGui::InputInt(field("Repeat").c_str(), &passes) && passes >= 0) {
        change_clip(editor, "Change repeat", [&](Clip& clip) { clip.repeat = passes; });
    }
    hint("How often it plays; 0 loops");
    edit_events(space);
    if (button("Export as a GIF", "Or as a WebP, if you end its name so (Ctrl E)", true, 1)) {
        space.request = Workspace::Request::export_clip;
    }
}

} // namespace flipbook::app
