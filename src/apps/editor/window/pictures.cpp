#include "apps/editor/window/pictures.hpp"

#include "apps/editor/cutting/rects.hpp"

#include <imgui.h>

namespace flipbook::app {

void Pictures::upload(Upload& slot, const std::optional<Sheet>& sheet) {
    slot = {sheet};
    try {
        slot.art = sheet ? std::optional(renderer_.load(*sheet)) : std::nullopt;
    } catch (const Error& error) {
        error_ = error.what();
    }
}

void Pictures::begin_frame(const Draft& draft) {
    layers_.clear();
    if (art_.sheet && &art_.sheet->frames() == &draft.art.frames()) {
        return;
    }
    error_.clear();
    if (std::exchange(image_, draft.image) != draft.image) {
        constexpr int side = 1024;
        const Size size = image_ ? image_->pixels.size : Size{};
        tile_rects_.clear();
        for (int y = 0; y < size.height; y += side) {
            for (int x = 0; x < size.width; x += side) {
                tile_rects_.push_back(intersection({x, y, side, side}, whole(size)));
            }
        }
        upload(tiles_, image_
                           ? std::optional(Sheet::from_image(image_->pixels, {.rects = tile_rects_, .anchor = Vec2{}}))
                           : std::nullopt);
    }
    upload(art_, draft.art);
}

void Pictures::begin_layer(Filter filter) {
    const auto draw = [](const ImDrawList* /*list*/, const ImDrawCmd* command) {
        const Layer& queued = *static_cast<const Layer*>(command->UserCallbackData);
        const ImGuiIO& io = ImGui::GetIO();
        const float density = io.DisplayFramebufferScale.x;
        const auto pixels = [&](float units) { return std::max(static_cast<int>(units * density), 0); };
        const ImVec4 clip = command->ClipRect;
        queued.owner->gl_.scissor(
            {pixels(clip.x), pixels(io.DisplaySize.y - clip.w), pixels(clip.z - clip.x), pixels(clip.w - clip.y)});
        const Camera camera{{pixels(io.DisplaySize.x), pixels(io.DisplaySize.y)}, Vec2(io.DisplaySize) * 0.5F, density};
        queued.owner->renderer_.draw(queued.sprites, camera, {}, {.filter = queued.filter});
    };
    ImGui::GetWindowDrawList()->AddCallback(draw, &layers_.emplace_back(Layer{this, filter}));
}

void Pictures::add_frame(int frame, const Mapping& mapping, Color tint, Color flash) {
    if (art_.art && art_.sheet) {
        layers_.back().sprites.add({.sheet = art_.art->id(),
                                    .playback = art_.sheet->hold(frame),
                                    .position = mapping.to_screen(art_.sheet->frames()[frame].pivot),
                                    .scale = mapping.scale,
                                    .tint = tint,
                                    .flash = flash});
    }
}

void Pictures::add_whole_image(const Mapping& mapping) {
    for (std::size_t i = 0; tiles_.art && tiles_.sheet && i < tile_rects_.size(); ++i) {
        layers_.back().sprites.add({.sheet = tiles_.art->id(),
                                    .playback = tiles_.sheet->hold(static_cast<int>(i)),
                                    .position = mapping.to_screen({tile_rects_[i].x, tile_rects_[i].y}),
                                    .scale = mapping.scale});
    }
}

void Pictures::add_fill(Vec2 low, Vec2 high, Color color) {
    add_rectangle(layers_.back().sprites, {.position = low, .tint = color}, high - low);
}

void Pictures::add_outline(Vec2 low, Vec2 high, Color color, float thickness) {
    flipbook::add_outline(layers_.back().sprites, {.position = low, .tint = color}, high - low, thickness);
}

} // namespace flipbook::app
