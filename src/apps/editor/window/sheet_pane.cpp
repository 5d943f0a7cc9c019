// All the frames, to pick from and to cut.

#include "apps/editor/model/clip_actions.hpp"
#include "apps/editor/window/commands.hpp"
#include "apps/editor/window/widgets.hpp"
#include "apps/editor/window/workspace.hpp"

namespace flipbook::app {
namespace {

using Tool = Workspace::Tool;

void tool_bar(Workspace& space) {
    Editor& editor = space.editor;
    if (editor.document.draft().image) {
        if (ImGui::RadioButton("Pick", space.tool == Tool::pick)) {
            space.tool = Tool::pick;
        }
        ImGui::SameLine();
        if (ImGui::RadioButton("Cut", space.tool == Tool::cut)) {
            space.tool = Tool::cut;
        }
        hint("Drag a frame or its edges, or drag beside the frames to draw a new one (C)");
        ImGui::SameLine();
    }
    const bool any = !editor.picked_frames.empty();
    if (button("New clip", "Of the picked frames, in the order in which you picked them (N)", any)) {
        name_a_new_clip(space);
    }
    ImGui::SameLine();
    if (button("Add to clip", "The picked frames go to the end of the timeline (A)", any)) {
        append_frames(editor);
    }
    ImGui::SameLine();
    const std::optional<int> frame = space.sheet_cursor ? space.layout.frame_at(*space.sheet_cursor) : std::nullopt;
    const std::string name =
        frame && !editor.document.draft().image ? message(": ", editor.sheet().frames()[*frame].name) : "";
    ImGui::TextDisabled("%s",
                        (space.tool == Tool::eyedropper    ? "Click the colour to make transparent"
                         : editor.picked_frames.size() > 1 ? counted(editor.picked_frames.size(), "frame") + " picked"
                         : frame                           ? message("frame ", *frame, name)
                         : space.tool == Tool::cut         ? "Drag frames or their edges"
                                                           : "Drag over frames to pick them")
                            .c_str());
}

/// In the clip that is shown if that has it; else in the first that does.
void show_frame(Player& player, int frame) {
    const std::vector<Clip>& clips = player.sheet().clips();
    for (int turn = -1; turn < std::ssize(clips); ++turn) {
        const std::vector<int>& frames = clips[turn < 0 ? player.clip() : turn].frames;
        if (const auto found = std::find(frames.begin(), frames.end(), frame); found != frames.end()) {
            player.select(turn < 0 ? player.clip() : turn);
            player.scrub(static_cast<int>(found - frames.begin()));
            return;
        }
    }
}

void pick_more(std::vector<int>& picked, const std::vector<int>& more) {
    std::set<int> seen(picked.begin(), picked.end());
    std::copy_if(more.begin(), more.end(), std::back_inserter(picked),
                 [&](int frame) { return seen.insert(frame).second; });
}

void click(Editor& editor, std::optional<int> frame) {
    std::vector<int>& picked = editor.picked_frames;
    if (!frame) {
        picked.resize(ImGui::GetIO().KeyShift || command_key_is_down() ? picked.size() : 0);
    } else if (ImGui::GetIO().KeyShift && !picked.empty()) {
        std::vector<int> range{picked.back()};
        while (range.back() != *frame) {
            range.push_back(range.back() + (*frame > range.back() ? 1 : -1));
        }
        pick_more(picked, range);
    } else if (!command_key_is_down()) {
        picked = {*frame};
    } else if (std::erase(picked, *frame) == 0) {
        picked.push_back(*frame);
    }
}

SheetDrag drag_at(const Workspace& space, Vec2 pixel, float reach) {
    if (space.tool != Tool::cut || ImGui::GetIO().KeyShift || command_key_is_down()) {
        return {SheetDrag::pick, pixel};
    }
    // Neighbours share an edge, and the picked one has the first claim to it.
    std::vector<int> frames(space.editor.picked_frames.size() == 1 ? space.editor.picked_frames : std::vector<int>());
    if (const std::optional<int> under = space.layout.frame_at(pixel)) {
        frames.push_back(*under);
    }
    for (const int frame : frames) {
        if (const std::optional<Grip> grip = grip_at(space.layout.rects[frame], pixel, reach)) {
            return {SheetDrag::reshape, pixel, frame, *grip};
        }
    }
    return {SheetDrag::draw, pixel};
}

Rect rect_of(const Workspace& space, const SheetDrag& drag, Vec2 pixel) {
    if (drag.kind == SheetDrag::reshape) {
        return dragged(space.layout.rects[drag.frame], drag.grip, pixel - drag.start);
    }
    const auto down = [](float a, float b) { return static_cast<int>(std::floor(std::min(a, b))); };
    const auto up = [](float a, float b) { return static_cast<int>(std::floor(std::max(a, b))) + 1; };
    return rect_between(down(drag.start.x, pixel.x), down(drag.start.y, pixel.y), up(drag.start.x, pixel.x),
                        up(drag.start.y, pixel.y));
}

void finish_drag(Workspace& space, const SheetDrag& drag, Vec2 pixel, bool moved) {
    Editor& editor = space.editor;
    if (!moved) {
        click(editor, space.layout.frame_at(drag.start));
    } else if (drag.kind == SheetDrag::pick) {
        click(editor, std::nullopt);
        pick_more(editor.picked_frames, space.layout.frames_touching(rect_of(space, drag, pixel)));
    } else if (drag.kind == SheetDrag::draw) {
        add_rect(editor, rect_of(space, drag, pixel));
    } else {
        place_rect(editor, drag.frame, rect_of(space, drag, pixel));
    }
}

void key_out(Workspace& space, Vec2 pixel) {
    const auto image = space.editor.document.draft().image;
    space.tool = Tool::pick;
    if (image && contains(whole(image->pixels.size), pixel)) {
        if (const Color color = image->pixels.at(static_cast<int>(pixel.x), static_cast<int>(pixel.y)); color.a > 0) {
            set_color_key(space.editor, color);
        }
    }
}

void draw_frames(Workspace& space, const Look& look, const Mapping& mapping) {
    const Editor& editor = space.editor;
    Pictures& pictures = space.pictures;
    const Vec2 view_low = space.sheet.corner();
    const Vec2 view_high = view_low + space.sheet.room();
    const auto for_each_in_view = [&](const auto& visit) {
        for (int frame = 0; frame < std::ssize(space.layout.rects); ++frame) {
            const auto [low, high] = mapping.corners_of(space.layout.rects[frame]);
            if (high.x > view_low.x && high.y > view_low.y && low.x < view_high.x && low.y < view_high.y) {
                visit(frame, low, high);
            }
        }
    };
    const auto [low, high] = mapping.corners_of(whole(space.layout.size));
    ImGui::GetWindowDrawList()->AddRectFilled(view_low, view_high, IM_COL32(36, 40, 49, 255));
    paint_background({.checker = false, .background = look.background}, low, high);
    pictures.begin_layer(Filter::pixel_art);
    if (editor.document.draft().image) {
        pictures.add_whole_image(mapping);
    } else {
        for_each_in_view([&](int frame, Vec2 corner, Vec2 /*opposite*/) {
            const Rect ink = editor.document.draft().art.frames()[frame].trim;
            pictures.add_frame(frame, {corner - Vec2{ink.x, ink.y} * mapping.scale.x, mapping.scale});
        });
    }
    std::vector<int> order(space.layout.rects.size());
    for (std::size_t i = 0; i < editor.picked_frames.size(); ++i) {
        order[editor.picked_frames[i]] = static_cast<int>(i) + 1;
    }
    const bool is_cut_by_hand = space.tool == Tool::cut || !editor.document.draft().cut.rects.empty();
    const Color outline = as_color(IM_COL32_WHITE, is_cut_by_hand ? 170 : 110);
    pictures.begin_layer(Filter::nearest);
    for_each_in_view([&](int frame, Vec2 corner, Vec2 opposite) {
        // Outlines round tiny frames would hide them.
        const float side = std::min(opposite.x - corner.x, opposite.y - corner.y);
        if (order[frame] > 0) {
            pictures.add_fill(corner, opposite, as_color(picked_color, 60));
        }
        if (side > ems(0.5F)) {
            // A dark line inside the pale one, so that one of the two shows on any art.
            const Vec2 inward = Vec2{1, 1} * hairline();
            pictures.add_outline(corner + inward, opposite - inward,
                                 {0, 0, 0, side > ems(1.5F) ? outline.a : std::uint8_t{40}}, hairline());
            pictures.add_outline(corner, opposite, order[frame] > 0 ? as_color(picked_color) : outline, hairline());
        }
        if (order[frame] > 0 && side > ems(1.6F) && editor.picked_frames.size() > 1) {
            plate(space.pictures, corner, picked_color, std::to_string(order[frame] - 1));
        }
    });
    const auto [corner, opposite] = mapping.corners_of(space.layout.rects[editor.player.pose().frame]);
    const Vec2 outside = Vec2{1, 1} * hairline();
    pictures.add_outline(corner - outside, opposite + outside, as_color(accent_color), 2 * hairline());
}

} // namespace

void sheet_pane(Workspace& space, const Look& look) {
    Editor& editor = space.editor;
    if (std::exchange(space.layout_revision, editor.document.revision()) != editor.document.revision()) {
        space.layout = SheetLayout(editor.document.draft());
        space.sheet_drag.reset();
    }
    tool_bar(space);
    ImGui::BeginChild("sheet", {}, false, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    const Mapping mapping = space.sheet.begin({}, {space.layout.size.width, space.layout.size.height});
    const Vec2 pixel = ImGui::IsMousePosValid() ? mapping.to_pixel(ImGui::GetIO().MousePos) : Vec2{};
    space.sheet_cursor = space.sheet.hovered() ? std::optional(pixel) : std::nullopt;
    draw_frames(space, look, mapping);
    if (space.sheet.pressed() && space.tool == Tool::eyedropper) {
        key_out(space, pixel);
    } else if (space.sheet.hovered() && !space.sheet_drag) {
        const SheetDrag drag = drag_at(space, pixel, ems(0.4F) / mapping.scale.y);
        if (drag.kind == SheetDrag::reshape) {
            show_grip_cursor(drag.grip);
        }
        if (space.sheet.pressed()) {
            space.pane = Workspace::Pane::sheet;
            space.sheet_drag = drag;
        }
        if (const auto frame = space.layout.frame_at(pixel);
            frame && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
            show_frame(editor.player, *frame);
        }
    }
    if (const std::optional<SheetDrag> drag = space.sheet_drag) {
        const Vec2 travel = mapping.to_screen(pixel) - mapping.to_screen(drag->start);
        const bool moved = std::hypot(travel.x, travel.y) > ems(0.2F);
        if (const auto [low, high] = mapping.corners_of(rect_of(space, *drag, pixel)); moved) {
            space.pictures.add_outline(low, high, {255, 255, 255}, hairline());
        }
        if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
            space.sheet_drag.reset();
            finish_drag(space, *drag, pixel, moved);
        }
    }
    ImGui::EndChild();
}

} // namespace flipbook::app
