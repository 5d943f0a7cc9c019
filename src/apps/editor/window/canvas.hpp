#pragma once

#include <flipbook/geometry.hpp>

#include <utility>

namespace flipbook::app {

/// Where a picture's pixels are on the screen, in ImGui's units.
struct Mapping {
    Vec2 origin{};
    /// Negative across if the picture is mirrored.
    Vec2 scale{1, 1};

    [[nodiscard]] Vec2 to_screen(Vec2 pixel) const { return origin + Vec2{pixel.x * scale.x, pixel.y * scale.y}; }
    [[nodiscard]] Vec2 to_pixel(Vec2 point) const {
        return {(point.x - origin.x) / scale.x, (point.y - origin.y) / scale.y};
    }
    /// The top left and the bottom right.
    [[nodiscard]] std::pair<Vec2, Vec2> corners_of(Rect rect) const;
};

/// A picture that fills the rest of an ImGui window. The wheel zooms about the cursor; the middle and right buttons
/// pan.
class Canvas {
public:
    enum class Fit { whole_pixels, exactly };
    explicit Canvas(Fit fit) : fit_(fit) {}

    /// Adds the item. `low` and `high` bound what is to fit in it.
    Mapping begin(Vec2 low, Vec2 high, bool mirrored = false);
    /// Keeps the picture still on the screen while its coordinates move by `shift`. Says whether it was fitted before.
    bool hold(Vec2 shift);
    /// 0 fits.
    void set_zoom(float zoom) { zoom_ = zoom; }

    [[nodiscard]] Vec2 corner() const { return corner_; }
    [[nodiscard]] Vec2 room() const { return room_; }
    [[nodiscard]] bool hovered() const { return hovered_; }
    /// Of the left button.
    [[nodiscard]] bool pressed() const { return pressed_; }
    /// Screen pixels for each of the picture's.
    [[nodiscard]] static float magnification(const Mapping& mapping);

private:
    void pan_with_mouse();

    Fit fit_;
    float zoom_ = 0;
    /// The picture's point in the middle of the canvas, unless it is fitted.
    Vec2 focus_{};
    Mapping last_;
    Vec2 corner_{};
    Vec2 room_{};
    bool hovered_ = false;
    bool pressed_ = false;
};

} // namespace flipbook::app
