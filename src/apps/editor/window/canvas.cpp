#include "apps/editor/window/canvas.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>

namespace flipbook::app {
namespace {

float pixels_a_unit() {
    return std::max(ImGui::GetIO().DisplayFramebufferScale.x, 1.0F);
}

} // namespace

std::pair<Vec2, Vec2> Mapping::corners_of(Rect rect) const {
    const Vec2 a = to_screen({rect.x, rect.y});
    const Vec2 b = to_screen(Vec2{rect.x, rect.y} + Vec2{rect.width, rect.height});
    return {{std::min(a.x, b.x), a.y}, {std::max(a.x, b.x), b.y}};
}

float Canvas::magnification(const Mapping& mapping) {
    return mapping.scale.y * pixels_a_unit();
}

Mapping Canvas::begin(Vec2 low, Vec2 high, bool mirrored) {
    const ImGuiIO& io = ImGui::GetIO();
    corner_ = ImGui::GetCursorScreenPos();
    room_ = {std::max(ImGui::GetContentRegionAvail().x, 1.0F), std::max(ImGui::GetContentRegionAvail().y, 1.0F)};
    ImGui::InvisibleButton("canvas", room_,
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonMiddle |
                               ImGuiButtonFlags_MouseButtonRight);
    hovered_ = ImGui::IsItemHovered();
    pressed_ = ImGui::IsItemActivated() && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
    if (ImGui::IsItemActive() && !ImGui::IsItemActivated() && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        pan_with_mouse();
    }
    const Vec2 middle = corner_ + room_ * 0.5F;
    if (hovered_ && io.MouseWheel != 0) {
        const Vec2 held = last_.to_pixel(io.MousePos);
        zoom_ = std::clamp(magnification(last_) * std::exp2(io.MouseWheel / 3), 1.0F / 256, 128.0F);
        const Vec2 offset = (middle - io.MousePos) * (pixels_a_unit() / zoom_);
        focus_ = held + Vec2{mirrored ? -offset.x : offset.x, offset.y};
    }
    float zoom = zoom_;
    if (zoom_ == 0) {
        const float fitting =
            0.94F * pixels_a_unit() *
            std::min(room_.x / std::max(high.x - low.x, 1.0F), room_.y / std::max(high.y - low.y, 1.0F));
        zoom = fitting >= 1 && fit_ == Fit::whole_pixels ? std::floor(fitting) : fitting;
        focus_ = (low + high) * 0.5F;
    }
    last_ = {{}, Vec2{mirrored ? -zoom : zoom, zoom} * (1 / pixels_a_unit())};
    // On a whole pixel of the screen, so that the art stays sharp.
    const Vec2 origin = (middle - last_.to_screen(focus_)) * pixels_a_unit();
    last_.origin = Vec2{std::round(origin.x), std::round(origin.y)} * (1 / pixels_a_unit());
    return last_;
}

bool Canvas::hold(Vec2 shift) {
    focus_ += shift;
    return std::exchange(zoom_, magnification(last_)) == 0;
}

void Canvas::pan_with_mouse() {
    if (const Vec2 moved = ImGui::GetIO().MouseDelta; moved != Vec2{}) {
        zoom_ = magnification(last_);
        focus_ -= {moved.x / last_.scale.x, moved.y / last_.scale.y};
    }
}

} // namespace flipbook::app
