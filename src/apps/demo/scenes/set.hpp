#pragma once

#include "apps/shell/stage/scene.hpp"

namespace flipbook::app {

/// A world of 1280×720 with a backdrop. The window always shows all of it, and more on two sides if its shape differs.
class Set {
public:
    static constexpr Vec2 middle{640, 360};

    /// `ground` is the line of the backdrop that must stay where it is.
    Set(const Loader& loader, std::string_view backdrop, float ground);

    [[nodiscard]] static Camera camera(Size window);
    /// Brings a sprite that has left one side back in at the other. It reaches `reach` from its x.
    [[nodiscard]] static float wrapped(float x, float reach, Size window);

    [[nodiscard]] Renderer& renderer() { return renderer_; }
    /// A shadow on the ground.
    [[nodiscard]] Sprite shadow(Vec2 at, float width) const;
    void draw_backdrop(const Moment& moment);
    /// Draws the backdrop and then the cast, whose figures it returns.
    DrawStats draw(std::span<const Sprite> cast, const Moment& moment);

private:
    Renderer renderer_;
    Art backdrop_;
    Art shadow_;
    float ground_;
};

/// For art that walks backwards.
void offer_flip(bool& is_flipped);
/// What makes a clip's figure about `height` pixels tall. It is `usual` if that is near enough.
float scale_to_fit(const Sheet& sheet, int clip, float height, float usual);

/// How far the lowest visible pixel of a clip lies below the pivot.
float feet_of(const Sheet& sheet, int clip);

} // namespace flipbook::app
