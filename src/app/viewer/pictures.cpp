#include "app/viewer/pictures.hpp"

#include "app/stage/imgui_versions.hpp"
#include "app/text.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>

namespace flipbook::app {
namespace {

constexpr ImU32 accent = IM_COL32(255, 184, 77, 255);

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

void label(Vec2 at, ImU32 color, const std::string& text) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(at, at + ImGui::CalcTextSize(text.c_str()) + Vec2{10, 4}, IM_COL32(20, 22, 28, 190), 3);
    list.AddText(at + Vec2{5, 2}, color, text.c_str());
}

/// The corners of all of a clip's frames, from their pivot.
std::pair<Vec2, Vec2> extent_of(const Sheet& sheet, const Clip& clip) {
    Vec2 low{HUGE_VALF, HUGE_VALF};
    Vec2 high = low * -1;
    for (const int index : clip.frames) {
        const Frame& frame = sheet.frames()[index];
        const Vec2 pivot = clip.pivot.value_or(frame.pivot);
        const Vec2 far = Vec2{frame.size.width, frame.size.height} - pivot;
        low = {std::min(low.x, -pivot.x), std::min(low.y, -pivot.y)};
        high = {std::max(high.x, far.x), std::max(high.y, far.y)};
    }
    return {low, high};
}

void draw_overlays(const Frame& frame, Vec2 pivot, const Sprite& sprite, const Look& look) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto outline = [&](Rect rect, ImU32 color) {
        const auto point = [&](int x, int y) {
            const Vec2 offset = Vec2{x, y} - pivot;
            return sprite.position + Vec2{offset.x * sprite.scale.x, offset.y * sprite.scale.y};
        };
        const Vec2 a = point(rect.x, rect.y);
        const Vec2 b = point(rect.x + rect.width, rect.y + rect.height);
        const Vec2 corner{std::min(a.x, b.x), a.y};
        list.AddRect(corner - Vec2{1, 1}, Vec2{std::max(a.x, b.x) + 1, b.y + 1}, color);
        return corner;
    };
    outline({0, 0, frame.size.width, frame.size.height}, IM_COL32(255, 255, 255, 70));
    if (look.trim && frame.trim.width > 0) {
        outline(frame.trim, IM_COL32(110, 220, 255, 255));
    }
    for (std::size_t i = 0; look.boxes && i < std::min<std::size_t>(frame.boxes.size(), 100); ++i) {
        constexpr ImU32 red = IM_COL32(255, 120, 120, 255);
        label(outline(frame.boxes[i].rect, red) - Vec2{0, ImGui::GetFontSize() + 6}, red,
              printable(frame.boxes[i].name));
    }
    if (look.pivot) {
        for (const Vec2 arm : {Vec2{7, 0}, Vec2{0, 7}}) {
            list.AddLine(sprite.position - arm * 1.15F, sprite.position + arm * 1.15F, IM_COL32(0, 0, 0, 160), 3);
        }
        for (const Vec2 arm : {Vec2{7, 0}, Vec2{0, 7}}) {
            list.AddLine(sprite.position - arm, sprite.position + arm, accent);
        }
    }
}

/// Where the frames lie in the lower picture: as in the image if there is a grid, else a row for each clip.
class Table {
public:
    explicit Table(const Sheet& sheet) : sheet_(sheet), grid_(sheet.grid()), counts{grid_.columns, grid_.rows} {
        for (const Frame& frame : sheet.frames()) {
            cell = {std::max(cell.x, static_cast<float>(frame.size.width)),
                    std::max(cell.y, static_cast<float>(frame.size.height))};
        }
        for (std::size_t i = 0; grid_.rows == 0 && i < sheet.clips().size(); ++i) {
            counts = {std::max(counts.width, static_cast<int>(sheet.clips()[i].frames.size())), counts.height + 1};
        }
    }

    [[nodiscard]] std::optional<int> frame_at(int column, int row) const {
        if (grid_.rows > 0) {
            return row * grid_.columns + column;
        }
        const std::vector<int>& frames = sheet_.clips()[row].frames;
        return column < std::ssize(frames) ? std::optional(frames[column]) : std::nullopt;
    }

    [[nodiscard]] std::pair<int, int> place_of(const Pose& pose) const {
        return grid_.rows > 0 ? std::pair{pose.frame % grid_.columns, pose.frame / grid_.columns}
                              : std::pair{pose.frame_x, pose.frame_y};
    }

private:
    const Sheet& sheet_;
    Grid grid_;

public:
    Size counts;
    Vec2 cell{1, 1};
};

/// Shows `frame` in the first clip that has it, looking from `likely_clip` on.
void jump_to(Player& player, int frame, int likely_clip) {
    const std::vector<Clip>& clips = player.sheet().clips();
    for (std::size_t i = 0; i < clips.size(); ++i) {
        const std::size_t index = (likely_clip + i) % clips.size();
        const std::vector<int>& frames = clips[index].frames;
        if (const auto found = std::find(frames.begin(), frames.end(), frame); found != frames.end()) {
            player.select(static_cast<int>(index));
            player.scrub(static_cast<int>(found - frames.begin()));
            return;
        }
    }
}

} // namespace

void Pictures::queue(Layer& layer) {
    layer.owner = this;
    const auto draw = [](const ImDrawList* /*list*/, const ImDrawCmd* command) {
        const Layer& queued = *static_cast<const Layer*>(command->UserCallbackData);
        const ImGuiIO& io = ImGui::GetIO();
        const float density = io.DisplayFramebufferScale.x;
        const auto pixels = [&](float units) { return std::max(static_cast<int>(units * density), 0); };
        const ImVec4 clip = command->ClipRect;
        queued.owner->gl_.scissor(
            {pixels(clip.x), pixels(io.DisplaySize.y - clip.w), pixels(clip.z - clip.x), pixels(clip.w - clip.y)});
        const Camera camera{{pixels(io.DisplaySize.x), pixels(io.DisplaySize.y)}, Vec2(io.DisplaySize) * 0.5F, density};
        queued.owner->renderer_.draw(queued.sprites, camera.matrix(), queued.now, {.filter = queued.filter});
    };
    ImGui::GetWindowDrawList()->AddCallback(draw, &layer);
}

void Pictures::show_clip(const Player& player, Look& look) {
    const Sheet& sheet = player.sheet();
    const Clip& clip = sheet.clips()[player.clip()];
    const Vec2 corner = ImGui::GetCursorScreenPos();
    const Vec2 room{std::max(ImGui::GetContentRegionAvail().x, 1.0F), std::max(ImGui::GetContentRegionAvail().y, 1.0F)};
    const auto [low, high] = extent_of(sheet, clip);
    const float fitting =
        0.9F * std::min(room.x / std::max(high.x - low.x, 1.0F), room.y / std::max(high.y - low.y, 1.0F));
    float zoom = look.zoom > 0 ? look.zoom : fitting >= 1 ? std::floor(fitting) : fitting;
    ImGui::InvisibleButton("clip", room);
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemActive() && !ImGui::IsItemActivated()) {
        look.pan += io.MouseDelta;
    }
    if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
        look.zoom = std::clamp(zoom * std::exp2(io.MouseWheel / 3), 1.0F / 64, 128.0F);
        const Vec2 held = Vec2(io.MousePos) - (corner + room * 0.5F);
        look.pan = held + (look.pan - held) * (look.zoom / zoom);
        zoom = look.zoom;
    }
    const Vec2 scale{look.mirror ? -zoom : zoom, zoom};
    const Vec2 at =
        corner + room * 0.5F + look.pan - Vec2{(low.x + high.x) * scale.x, (low.y + high.y) * scale.y} * 0.5F;
    const Sprite sprite{
        .sheet = id_, .playback = player.playback(), .position = {std::round(at.x), std::round(at.y)}, .scale = scale};
    const Pose pose = player.pose();
    const int count = static_cast<int>(clip.frames.size());
    clip_layer_.sprites.clear();
    for (int way = -1; look.onion_skin && count > 1 && way <= 1; way += 2) {
        const int place = (pose.frame_x + way + count) % count;
        Sprite& ghost = clip_layer_.sprites.emplace_back(sprite);
        ghost.playback = sheet.play(player.clip(), {}, {.min_frame = place, .max_frame = place});
        ghost.tint.a = 110;
        ghost.flash = way < 0 ? Color{255, 90, 90, 170} : Color{90, 200, 255, 170};
    }
    clip_layer_.sprites.push_back(sprite);
    clip_layer_.filter = look.filter;
    clip_layer_.now = player.position();
    paint_background(look, corner, corner + room);
    queue(clip_layer_);
    const Frame& frame = sheet.frames()[pose.frame];
    draw_overlays(frame, pose.pivot, sprite, look);
    label(corner + Vec2{8, 8}, IM_COL32_WHITE,
          fmt::format("{}×{} at {:.0f}%", frame.size.width, frame.size.height, zoom * 100));
}

void Pictures::show_sheet(Player& player, const Look& look) {
    const Sheet& sheet = player.sheet();
    const Table table(sheet);
    const auto [column, row] = table.place_of(player.pose());
    const int current = player.pose().frame;
    ImGui::Text("frameX %d   frameY %d", column, row);
    ImGui::SameLine();
    ImGui::TextDisabled(
        "  %s",
        printable(sheet.grid().rows > 0 ? fmt::format("frame {}", current) : sheet.frames()[current].name).c_str());
    ImGui::BeginChild("cells", {}, false, ImGuiWindowFlags_HorizontalScrollbar);
    const Vec2 room = ImGui::GetWindowSize();
    const Vec2 counts{table.counts.width, table.counts.height};
    const auto fit = [&](float length, float count, float cell) { return (std::floor(length / count) - 2) / cell; };
    const float by_height = fit(room.y - ImGui::GetStyle().ScrollbarSize, counts.y, table.cell.y);
    const float whole = std::min(fit(room.x, counts.x, table.cell.x), fit(room.y, counts.y, table.cell.y));
    // Too small to read is no use: then the picture scrolls, and follows the frame.
    const float legible = ImGui::GetFontSize() * 2.2F / std::max(table.cell.x, table.cell.y);
    const float zoom = whole >= legible ? whole : std::clamp(by_height, legible, 2 * legible);
    const Vec2 pitch{std::floor(table.cell.x * zoom) + 2, std::floor(table.cell.y * zoom) + 2};
    const Vec2 origin = ImGui::GetCursorScreenPos();
    const bool clicked = ImGui::InvisibleButton("sheet", {pitch.x * counts.x, pitch.y * counts.y});
    const auto corner_of = [&](int x, int y) {
        return origin + Vec2{static_cast<float>(x) * pitch.x + 1, static_cast<float>(y) * pitch.y + 1};
    };
    const Vec2 scroll{ImGui::GetScrollX(), ImGui::GetScrollY()};
    const Vec2 inner = pitch - Vec2{2, 2};
    const Look plain{.checker = false, .background = look.background};
    sheet_layer_.sprites.clear();
    sheet_layer_.filter = Filter::pixel_art;
    for (int y = static_cast<int>(scroll.y / pitch.y);
         y < table.counts.height && corner_of(0, y).y < origin.y + scroll.y + room.y; ++y) {
        for (int x = static_cast<int>(scroll.x / pitch.x);
             x < table.counts.width && corner_of(x, 0).x < origin.x + scroll.x + room.x; ++x) {
            if (const std::optional<int> index = table.frame_at(x, y)) {
                const Frame& frame = sheet.frames()[*index];
                const Vec2 corner = corner_of(x, y);
                paint_background(plain, corner, corner + inner);
                const Vec2 from_middle = frame.pivot - Vec2{frame.size.width, frame.size.height} * 0.5F;
                sheet_layer_.sprites.push_back({.sheet = id_,
                                                .playback = sheet.hold(*index),
                                                .position = corner + inner * 0.5F + from_middle * zoom,
                                                .scale = {zoom, zoom}});
                if (clicked && ImGui::IsMouseHoveringRect(corner, corner + pitch)) {
                    jump_to(player, *index, y);
                }
            }
        }
    }
    queue(sheet_layer_);
    const Vec2 outlined = corner_of(column, row);
    add_outline(*ImGui::GetWindowDrawList(), outlined, outlined + inner, accent, 2);
    if (std::exchange(followed_frame_, current) != current) {
        const Vec2 low = outlined - origin - scroll;
        if (low.x < 0 || low.x + inner.x > room.x) {
            ImGui::SetScrollX(outlined.x - origin.x - 1);
        }
        if (low.y < 0 || low.y + inner.y > room.y) {
            ImGui::SetScrollY(outlined.y - origin.y - 1);
        }
    }
    ImGui::EndChild();
}

} // namespace flipbook::app
