#pragma once

#include "apps/demo/town/name_tag.hpp"

#include <flipbook/render_target.hpp>

namespace flipbook::app::town {

constexpr Color darkest{46, 34, 56};
constexpr Color paper{255, 250, 240};
constexpr Color gold{255, 217, 94};

/// A round window on the town near the player, drawn small into a render target in each frame.
class Minimap {
public:
    /// In the pixels of a panel.
    static constexpr float radius = 38;

    explicit Minimap(Renderer& renderer) : renderer_(renderer), picture_(renderer, {1, 1}) {}

    /// `panel_zoom` is as `Hud` has it.
    void paint(const Shot& shot, float panel_zoom, DrawOptions options);
    /// About the origin of the open group.
    void add(SpriteList& list, const Shot& shot, float panel_zoom);

private:
    Renderer& renderer_;
    RenderTarget picture_;
    SpriteList world_;
};

/// What the player carries: a list that is longer than its panel, and scrolls.
class Inventory {
public:
    /// In the pixels of a panel.
    static constexpr Vec2 size{96, 92};

    void scroll_by(float pixels) { wanted_scroll_ += pixels; }
    /// Eases the scrolling along.
    void step(float seconds, const Game& game);
    /// From the origin of the open group.
    void add(SpriteList& list, const Shot& shot) const;
    [[nodiscard]] float scroll() const { return scroll_; }

private:
    float scroll_ = 0;
    float wanted_scroll_ = 0;
};

/// All that is laid out on the screen, though it is drawn with the world's view.
struct Hud {
    /// Pixels of the screen for each pixel of a panel or a letter.
    float panel_zoom = 1;
    Minimap minimap;
    Inventory inventory{};
    NameTag name_tag{};

    void add(SpriteList& list, const Shot& shot);
    /// In the pixels of a panel.
    [[nodiscard]] FloatRect inventory_place(Size window) const;
};

} // namespace flipbook::app::town
