#include "apps/demo/scenes/set.hpp"

#include "apps/shell/open_sheet.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>

namespace flipbook::app {

Set::Set(const Loader& loader, std::string_view backdrop, float ground)
    : renderer_(loader), backdrop_(renderer_.load(art_sheet(backdrop, {.anchor = Vec2{0.5, 0}}))),
      shadow_(renderer_.load(art_sheet("shadow.png"))), ground_(ground) {}

Camera Set::camera(Size window) {
    const Vec2 size{std::max(window.width, 1), std::max(window.height, 1)};
    return {window, middle, std::min(size.x / 1280, size.y / 720)};
}

float Set::wrapped(float x, float reach, Size window) {
    const float half = middle.x - camera(window).to_world({}).x + reach;
    return middle.x + std::remainder(x - middle.x, 2 * half);
}

Sprite Set::shadow(Vec2 at, float width) const {
    return shadow_.sprite({.position = at, .scale = {width / 96, width / 96}});
}

void Set::draw_backdrop(const Moment& moment) {
    const Camera view = camera(moment.size);
    const Vec2 spare = -view.to_world({});
    const float scale = std::max({1 + spare.x / middle.x, 1 + spare.y / ground_, 1 + spare.y / (720 - ground_)});
    const Sprite backdrop = backdrop_.sprite({.position = {middle.x, ground_ * (1 - scale)}, .scale = {scale, scale}});
    // Averaging a whole window of pixels would be slow without a GPU, and linear filtering fades the edge.
    renderer_.draw(backdrop, view, {}, moment.suited({}));
}

DrawStats Set::draw(std::span<const Sprite> cast, const Moment& moment) {
    draw_backdrop(moment);
    return renderer_.draw(cast, camera(moment.size), moment.now, moment.suited({.filter = Filter::pixel_art}));
}

void offer_flip(bool& is_flipped) {
    ImGui::Checkbox("Flip the art (F)", &is_flipped);
}

float scale_to_fit(const Sheet& sheet, int clip, float height, float usual) {
    float longest = 1;
    for (const int index : sheet.clips()[clip].frames) {
        const Rect ink = sheet.frames()[index].trim;
        // A wide figure must not fill the window.
        longest = std::max({longest, static_cast<float>(ink.height), static_cast<float>(ink.width) / 2});
    }
    const float scale = height / longest;
    // Whole numbers keep the pixels of pixel art even.
    return scale > usual / 1.6F && scale < usual * 1.6F ? usual : scale > 2 ? std::round(scale) : scale;
}

float feet_of(const Sheet& sheet, int clip) {
    const Clip& chosen = sheet.clips()[clip];
    float lowest = 0;
    for (const int index : chosen.frames) {
        const Frame& frame = sheet.frames()[index];
        lowest = std::max(lowest,
                          static_cast<float>(frame.trim.y + frame.trim.height) - chosen.pivot.value_or(frame.pivot).y);
    }
    return lowest;
}

} // namespace flipbook::app
