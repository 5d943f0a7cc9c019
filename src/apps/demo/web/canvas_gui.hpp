#pragma once

#include "apps/shell/stage/panel_parts.hpp"

#include <string>

namespace flipbook::app {

/// Dear ImGui on a canvas, and the input that it leaves to the scene. Points are in the canvas's pixels.
class CanvasGui {
public:
    explicit CanvasGui(float pixel_ratio);
    CanvasGui(const CanvasGui&) = delete;
    CanvasGui& operator=(const CanvasGui&) = delete;
    ~CanvasGui();

    [[nodiscard]] float pixel_ratio() const { return pixel_ratio_; }

    /// `code` is a KeyboardEvent's. Returns whether any scene has a use for that key.
    bool key(const std::string& code, Input::Kind kind, bool shift);
    void type(int character);
    void press(Vec2 at, bool touch);
    void move(Vec2 at);
    /// A press is cancelled by a second finger.
    void release(bool is_cancelled);
    void wheel(Vec2 at, float notches);
    void lose_focus();

    /// Returns what was heard since the last frame.
    std::vector<Input> begin_frame(Size size, float seconds);
    static void end_frame();

private:
    float pixel_ratio_;
    std::vector<Input> queue_;
    Vec2 cursor_{};
    bool dragging_ = false;
};

} // namespace flipbook::app
