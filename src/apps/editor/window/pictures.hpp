#pragma once

#include "apps/editor/model/draft.hpp"
#include "apps/editor/window/canvas.hpp"
#include "apps/shell/stage/raw_gl.hpp"

#include <flipbook/flipbook.hpp>
#include <flipbook/shapes.hpp>
#include <flipbook/text.hpp>

#include <deque>

namespace flipbook::app {

/// The art, drawn by the game's renderer from inside ImGui's draw list. Points are in ImGui's units.
class Pictures {
public:
    explicit Pictures(const Loader& loader) : gl_(loader), renderer_(loader) {}

    void begin_frame() { layers_.clear(); }
    /// Uploads only what is new, so that an edit to a clip or a box sends nothing.
    void follow(const Draft& draft);
    /// Why the art cannot be drawn; empty if it can.
    [[nodiscard]] const std::string& error() const { return error_; }

    /// What is added from now on is drawn at this point of the current ImGui window.
    void begin_layer(Filter filter);
    /// `mapping` is from the frame's own pixels.
    void add_frame(int frame, const Mapping& mapping, Color tint = {255, 255, 255}, Color flash = {0, 0, 0, 0});
    void add_whole_image(const Mapping& mapping);
    void add_fill(Vec2 low, Vec2 high, Color color);
    void add_outline(Vec2 low, Vec2 high, Color color, float thickness);

    /// ImGui has few letters, and shapes none. These set text in any script, as its own text would be placed.
    [[nodiscard]] float text_width(const std::string& text);
    /// Returns its height.
    float add_text(Vec2 corner, float most_width, Color color, const std::string& text, int max_lines = 1);

private:
    struct Layer {
        Pictures* owner = nullptr;
        Filter filter = Filter::nearest;
        SpriteList sprites{};
    };
    struct Upload {
        std::optional<Sheet> sheet{};
        /// Nothing if the device cannot hold it.
        std::optional<Art> art{};
    };
    void upload(Upload& slot, const std::optional<Sheet>& sheet);
    static void queue(Layer& layer);
    const Font& font();

    std::optional<Font> font_;
    RawGl gl_;
    Renderer renderer_;
    Upload art_;
    /// In tiles, since it may be larger than any texture.
    Upload tiles_;
    std::vector<Rect> tile_rects_;
    std::shared_ptr<const WholeImage> image_;
    std::deque<Layer> layers_;
    std::string error_;
};

} // namespace flipbook::app
