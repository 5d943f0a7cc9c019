// The clip as a game would show it, and the handles on its pivot, boxes and borders.

#include "apps/editor/model/geometry_actions.hpp"
#include "apps/editor/window/commands.hpp"
#include "apps/editor/window/widgets.hpp"
#include "apps/editor/window/workspace.hpp"
#include "apps/shell/stage/imgui_versions.hpp"

namespace flipbook::app {
namespace {

constexpr ImU32 border_color = IM_COL32(140, 235, 150, 255);
constexpr std::size_t most_boxes_shown = 100;

/// The corners of all of a clip's frames, from their pivot.
std::pair<Vec2, Vec2> extent_of(const Sheet& sheet, const Clip& clip) {
    Vec2 low{HUGE_VALF, HUGE_VALF};
    Vec2 high = low * -1;
    for (const int index : clip.frames) {
        const Frame& frame = sheet.frames()[index];
        const Vec2 pivot = clip.pivot.value_or(frame.pivot);
        const Vec2 opposite = Vec2{frame.size.width, frame.size.height} - pivot;
        low = {std::min(low.x, -pivot.x), std::min(low.y, -pivot.y)};
        high = {std::max(high.x, opposite.x), std::max(high.y, opposite.y)};
    }
    return {low, high};
}

Rect middle_of(Rect outer, Borders borders) {
    const auto sane = [](int width) { return std::clamp(width, 0, 1'000'000); };
    return rect_between(outer.x + sane(borders.left), outer.y + sane(borders.top),
                        right_of(outer) - sane(borders.right), bottom_of(outer) - sane(borders.bottom));
}

Borders borders_between(Rect outer, Rect middle) {
    return {middle.x - outer.x, middle.y - outer.y, right_of(outer) - right_of(middle),
            bottom_of(outer) - bottom_of(middle)};
}

struct Handle {
    StageDrag drag;
    std::optional<std::string> box{};
};

/// Small things come first, since they lie on top of large ones.
Handle handle_at(const Editor& editor, const Look& look, Vec2 pixel, float reach) {
    std::vector<const Box*> boxes;
    for (std::size_t i = 0; look.boxes && i < std::min(editor.frame().boxes.size(), most_boxes_shown); ++i) {
        boxes.push_back(&editor.frame().boxes[i]);
    }
    std::stable_sort(boxes.begin(), boxes.end(),
                     [](const Box* a, const Box* b) { return area(size_of(a->rect)) < area(size_of(b->rect)); });
    const auto first_box = [&](auto accepts) -> std::optional<Handle> {
        for (const Box* box : boxes) {
            if (const std::optional<Grip> grip = grip_at(box->rect, pixel, reach); grip && accepts(*box, *grip)) {
                return Handle{{StageDrag::box, pixel, box->rect, *grip}, box->name};
            }
        }
        return std::nullopt;
    };
    if (auto point = first_box([](const Box& box, Grip /*grip*/) { return is_empty(box.rect); })) {
        return *point;
    }
    if (const Vec2 off = pixel - editor.player.pose().pivot; look.pivot && std::hypot(off.x, off.y) < reach * 1.4F) {
        return {{StageDrag::pivot, pixel}, editor.picked_box};
    }
    if (const auto [outer, borders] = nine_slice_of(editor); borders && grip_at(outer, pixel, 0)) {
        // Each line runs right across the panel.
        const Rect middle = middle_of(outer, *borders);
        const auto nearby = [&](float at, int line) { return std::abs(at - static_cast<float>(line)) < reach; };
        const bool left = nearby(pixel.x, middle.x);
        const bool top = nearby(pixel.y, middle.y);
        const Grip grip{left, top, !left && nearby(pixel.x, right_of(middle)),
                        !top && nearby(pixel.y, bottom_of(middle))};
        if (grip.left || grip.top || grip.right || grip.bottom) {
            return {{StageDrag::borders, pixel, middle, grip}, editor.picked_box};
        }
    }
    if (auto edge =
            first_box([&](const Box& box, Grip grip) { return box.name == editor.picked_box && !grip.is_whole(); })) {
        return *edge;
    }
    // A box that is picked, but not on this frame, is the one that is drawn.
    return first_box([](const Box& /*box*/, Grip /*grip*/) { return true; })
        .value_or(Handle{{StageDrag::new_box, pixel}, editor.box() == nullptr ? editor.picked_box : std::nullopt});
}

/// The geometry as it would be if the button were let go now.
struct Shown {
    Vec2 pivot;
    std::optional<Rect> picked_box;
    Slicing slice;
    std::optional<Rect> new_box{};
};

Shown shown_with_drag(const Editor& editor, const std::optional<StageDrag>& drag, Vec2 pixel) {
    Shown shown{editor.player.pose().pivot, editor.box() != nullptr ? std::optional(editor.box()->rect) : std::nullopt,
                nine_slice_of(editor)};
    const Vec2 by = drag ? pixel - drag->start : Vec2{};
    if (!drag || by == Vec2{}) {
        return shown;
    }
    if (drag->kind == StageDrag::pivot) {
        shown.pivot = {std::round((shown.pivot.x + by.x) * 2) / 2, std::round((shown.pivot.y + by.y) * 2) / 2};
    } else if (drag->kind == StageDrag::new_box) {
        const auto edge = [](float at) { return static_cast<int>(std::lround(std::clamp(at, -1e6F, 1e6F))); };
        const Rect drawn = rect_between(edge(std::min(drag->start.x, pixel.x)), edge(std::min(drag->start.y, pixel.y)),
                                        edge(std::max(drag->start.x, pixel.x)), edge(std::max(drag->start.y, pixel.y)));
        const bool has_left_the_click = ImGui::GetIO().MouseDragMaxDistanceSqr[0] > ems(0.4F) * ems(0.4F);
        shown.new_box = has_left_the_click && !is_empty(drawn) ? std::optional(drawn) : std::nullopt;
    } else if (drag->kind == StageDrag::box) {
        shown.picked_box = shown.slice.outer = dragged(drag->rect, drag->grip, by);
    } else if (drag->kind == StageDrag::borders) {
        shown.slice.borders = borders_between(shown.slice.outer, dragged(drag->rect, drag->grip, by));
    }
    return shown;
}

void finish_drag(Workspace& space, const StageDrag& drag, const Shown& shown) {
    Editor& editor = space.editor;
    if (const Vec2 before = editor.player.pose().pivot; drag.kind == StageDrag::pivot && shown.pivot != before) {
        move_pivot(editor, shown.pivot);
        if (space.stage.hold(before - editor.player.pose().pivot)) {
            space.clip_held_still = editor.player.clip();
        }
    } else if (shown.new_box && editor.picked_box) {
        place_box(editor, *shown.new_box);
    } else if (shown.new_box) {
        name_a_new_box(space, [&](Editor& same) { add_box_at(same, *shown.new_box); });
    } else if (drag.kind == StageDrag::new_box) {
        editor.picked_box.reset();
    } else if (drag.kind == StageDrag::box && shown.picked_box && shown.picked_box != drag.rect) {
        place_box(editor, *shown.picked_box);
    } else if (drag.kind == StageDrag::borders && shown.slice.borders != nine_slice_of(editor).borders) {
        set_borders(editor, shown.slice.borders);
    }
}

void draw_cross(Vec2 at, float arm, ImU32 color) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const auto& [reach, width, paint] :
         {std::tuple{arm * 1.15F, 3.0F, IM_COL32(0, 0, 0, 160)}, {arm, 1.0F, color}}) {
        list.AddLine(at - Vec2{reach, 0}, at + Vec2{reach, 0}, paint, width * hairline());
        list.AddLine(at - Vec2{0, reach}, at + Vec2{0, reach}, paint, width * hairline());
    }
}

void draw_box(Workspace& space, const Mapping& mapping, const std::string& name, Rect rect, bool picked) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 color = color_of_box(space, name);
    const auto [low, high] = mapping.corners_of(rect);
    if (low == high) {
        list.AddCircleFilled(low, ems(picked ? 0.42F : 0.36F), picked ? IM_COL32_WHITE : IM_COL32(0, 0, 0, 160));
        list.AddCircleFilled(low, ems(0.26F), color);
        plate(space.pictures, low + Vec2{ems(0.5F), -ems(0.6F)}, color, printable(name));
        return;
    }
    add_outline(list, low, high, color, (picked ? 2.0F : 1.0F) * hairline());
    plate(space.pictures, {low.x, low.y - ems(1.4F) < ImGui::GetWindowPos().y ? low.y + ems(0.3F) : low.y - ems(1.4F)},
          color, printable(name));
    for (const Vec2 corner : {low, high, Vec2{low.x, high.y}, Vec2{high.x, low.y}}) {
        const Vec2 half = Vec2{1, 1} * (picked ? ems(0.2F) : 0);
        list.AddRectFilled(corner - half, corner + half, color);
    }
}

void draw_geometry(Workspace& space, const Look& look, const Mapping& mapping, const Shown& shown) {
    const Editor& editor = space.editor;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Frame& frame = editor.frame();
    const auto outline = [&](Rect rect, ImU32 color) {
        const auto [low, high] = mapping.corners_of(rect);
        add_outline(list, low - Vec2{1, 1}, high + Vec2{1, 1}, color, hairline());
    };
    outline(whole(frame.size), IM_COL32(255, 255, 255, 70));
    if (look.trim && !is_empty(frame.trim)) {
        outline(frame.trim, IM_COL32(110, 220, 255, 255));
    }
    for (std::size_t i = 0; look.boxes && i < std::min(frame.boxes.size(), most_boxes_shown); ++i) {
        const bool picked = &frame.boxes[i] == editor.box();
        draw_box(space, mapping, frame.boxes[i].name,
                 picked && shown.picked_box ? *shown.picked_box : frame.boxes[i].rect, picked);
    }
    if (shown.new_box) {
        outline(*shown.new_box, IM_COL32_WHITE);
    }
    if (const auto& [outer, borders] = shown.slice; borders) {
        const auto [low, high] = mapping.corners_of(outer);
        const auto [inner_low, inner_high] = mapping.corners_of(middle_of(outer, *borders));
        for (const Vec2 corner : {inner_low, inner_high}) {
            list.AddLine({corner.x, low.y}, {corner.x, high.y}, border_color, hairline());
            list.AddLine({low.x, corner.y}, {high.x, corner.y}, border_color, hairline());
        }
    }
    if (look.pivot) {
        draw_cross(mapping.to_screen(shown.pivot), ems(0.5F), accent_color);
    }
}

/// `from_pivot` has the pivot at its origin.
Mapping mapping_of_place(const Editor& editor, const Mapping& from_pivot, int place) {
    const Clip& clip = editor.clip();
    return {from_pivot.to_screen(clip.pivot.value_or(editor.sheet().frames()[clip.frames[place]].pivot) * -1),
            from_pivot.scale};
}

void draw_art(Workspace& space, const Look& look, const Mapping& from_pivot) {
    const Editor& editor = space.editor;
    const std::vector<int>& frames = editor.clip().frames;
    const int count = static_cast<int>(frames.size());
    const int shown = editor.player.pose().frame_x;
    space.pictures.begin_layer(look.filter);
    for (int way = -1; look.onion_skin && count > 1 && way <= 1; way += 2) {
        const int place = (shown + way + count) % count;
        space.pictures.add_frame(frames[place], mapping_of_place(editor, from_pivot, place), {255, 255, 255, 110},
                                 way < 0 ? Color{255, 90, 90, 170} : Color{90, 200, 255, 170});
    }
    space.pictures.add_frame(frames[shown], mapping_of_place(editor, from_pivot, shown));
}

} // namespace

void stage_pane(Workspace& space, const Look& look) {
    Editor& editor = space.editor;
    if (space.clip_held_still && space.clip_held_still != editor.player.clip()) {
        space.clip_held_still.reset();
        space.stage.set_zoom(0);
    }
    const auto [low, high] = extent_of(editor.sheet(), editor.clip());
    const Mapping from_pivot = space.stage.begin(low, high, look.mirror);
    const Mapping mapping = mapping_of_place(editor, from_pivot, editor.player.pose().frame_x);
    const Vec2 pixel = mapping.to_pixel(ImGui::GetIO().MousePos);
    if (space.stage.hovered() && !space.stage_drag) {
        const Handle handle = handle_at(editor, look, pixel, ems(0.4F) / mapping.scale.y);
        if (handle.drag.kind != StageDrag::new_box) {
            show_grip_cursor(handle.drag.grip, look.mirror);
        }
        if (space.stage.pressed()) {
            space.pane = Workspace::Pane::stage;
            space.stage_drag = handle.drag;
            editor.picked_box = handle.box;
        }
    }
    const Shown shown = shown_with_drag(editor, ImGui::IsMousePosValid() ? space.stage_drag : std::nullopt, pixel);
    if (space.stage_drag && (space.stage_drag->kind != StageDrag::new_box || shown.new_box)) {
        editor.player.pause();
    }
    paint_background(look, space.stage.corner(), space.stage.corner() + space.stage.room());
    draw_art(space, look, from_pivot);
    draw_geometry(space, look, mapping, shown);
    plate(space.pictures, space.stage.corner() + Vec2{ems(0.5F), ems(0.5F)}, IM_COL32_WHITE,
          fmt::format("{}×{} at {:.0f}%", editor.frame().size.width, editor.frame().size.height,
                      Canvas::magnification(mapping) * 100));
    if (space.stage_drag && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        finish_drag(space, *space.stage_drag, shown);
        space.stage_drag.reset();
    }
}

} // namespace flipbook::app
