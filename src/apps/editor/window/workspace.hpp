#pragma once

#include "apps/editor/model/cut_actions.hpp"
#include "apps/editor/model/grip.hpp"
#include "apps/editor/window/pictures.hpp"
#include "apps/editor/window/sheet_layout.hpp"

namespace flipbook::app {

/// How the clip is shown. It outlasts the open file.
struct Look {
    static constexpr float least_thumbnail_ems = 2.6F, most_thumbnail_ems = 11;

    bool mirror = false;
    Filter filter = Filter::nearest;
    bool onion_skin = false;
    bool checker = true;
    std::array<float, 3> background{0.36F, 0.39F, 0.45F};
    bool pivot = true;
    bool trim = false;
    bool boxes = true;
    /// Of the height of the middle column.
    float stage_share = 0.42F;
    /// From one cell of the timeline to the next.
    float thumbnail_ems = 3.8F;
};

/// A drag is only drawn until the button is let go.
struct StageDrag {
    enum Kind { new_box, pivot, box, borders };
    Kind kind = new_box;
    Vec2 start{};
    Rect rect{};
    Grip grip{};
};

struct SheetDrag {
    enum Kind { pick, draw, reshape };
    Kind kind = pick;
    Vec2 start{};
    int frame = 0;
    Grip grip{};
};

/// An open file and the state of the panes that show it.
struct Workspace {
    enum class Pane { stage, timeline, sheet, clips };
    /// What needs a path, which only the window can ask for.
    enum class Request { none, save_as, export_clip };
    enum class Tool { pick, cut, eyedropper };
    enum class TextField { none, clip_name, clip_rate, frame_time, event_name, box_name, clip_search };

    Workspace(const Loader& loader, Document document) : editor(std::move(document)), pictures(loader) {}

    Editor editor;
    Pictures pictures;

    /// The one that was last clicked, which Delete and Select all act on.
    Pane pane = Pane::sheet;
    Tool tool = Tool::pick;
    Request request = Request::none;
    std::string clip_search;
    /// Of all frames, in the order in which they were met, which chooses their colours.
    std::vector<std::string> box_names;
    /// The next to take the keyboard.
    TextField wanted_field = TextField::none;
    /// ImGui takes a few frames to hand it over. What is typed meanwhile waits here, and is no shortcut.
    int frames_until_typing = 0;
    std::vector<std::uint32_t> typed_early;
    std::string name_before_typing;
    /// What the last command did, or why it did nothing.
    std::string notice;

    Canvas stage{Canvas::Fit::whole_pixels};
    std::optional<StageDrag> stage_drag;
    /// The stage is fitted again once another clip is shown.
    std::optional<int> clip_held_still;

    Canvas sheet{Canvas::Fit::exactly};
    SheetLayout layout;
    int layout_revision = 0;
    std::optional<SheetDrag> sheet_drag;
    /// The image's pixel under the cursor.
    std::optional<Vec2> sheet_cursor;
    /// Nothing chooses by the sizes of the pieces.
    std::optional<int> join_distance;

    /// The place on the timeline at which the button went down, and the one that the view last followed.
    std::optional<int> held_place;
    int followed_place = 0;
};

// Each adds its widgets to the current ImGui window.
void file_panel(Workspace& space);
void clips_panel(Workspace& space);
void clip_panel(Workspace& space);
void cut_panel(Workspace& space);
void layers_panel(Workspace& space);
void geometry_panel(Workspace& space);
void look_panel(Workspace& space, Look& look);
void code_panel(Workspace& space);

// The middle column, from the top. The two panes fill the current window.
void stage_pane(Workspace& space, const Look& look);
void timeline(Workspace& space, Look& look);
void sheet_pane(Workspace& space, const Look& look);

} // namespace flipbook::app
