#include "apps/editor/window/pictures.hpp"

#include "apps/editor/cutting/rects.hpp"
#include "apps/shell/stage/panel_parts.hpp"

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

void Pictures::follow(const Draft& draft) {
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

void Pictures::queue(Layer& layer) {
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
    ImGui::GetWindowDrawList()->AddCallback(draw, &layer);
}

void Pictures::begin_layer(Filter filter) {
    queue(layers_.emplace_back(Layer{this, filter}));
}

const Font& Pictures::font() {
    if (!font_) {
        // ImGui's size is that of a line, of which the em takes about this much.
        const float em = 0.86F * ImGui::GetFontSize() * ImGui::GetIO().DisplayFramebufferScale.x;
        const char* const file = interface_font_file();
        try {
            font_ = file != nullptr ? Font::load(file, {.pixel_size = static_cast<int>(std::lround(em))})
                                    : Font::built_in();
        } catch (const Error&) {
            // A build without FLIPBOOK_FREETYPE.
            font_ = Font::built_in();
        }
        font_ = font_->with_installed_fallbacks();
    }
    return *font_;
}

float Pictures::text_width(const std::string& text) {
    return font().measure(text).x / ImGui::GetIO().DisplayFramebufferScale.x;
}

float Pictures::add_text(Vec2 corner, float most_width, Color color, const std::string& text, int max_lines) {
    const float density = ImGui::GetIO().DisplayFramebufferScale.x;
    const Vec2 pixel =
        corner * density + Vec2{0, (ImGui::GetFontSize() * density - static_cast<float>(font().line_height())) / 2};
    const TextStyle style{.width = most_width * density, .align = Align::left, .max_lines = max_lines};
    // At the front, so that the layer which is being filled stays the last.
    Layer& layer = layers_.emplace_front(Layer{this});
    font().add(layer.sprites,
               {.position = Vec2{std::round(pixel.x), std::round(pixel.y)} / density,
                .scale = Vec2{1, 1} / density,
                .tint = color},
               text, style);
    queue(layer);
    return font().measure(text, style).y / density;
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
