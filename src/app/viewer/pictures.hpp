#pragma once

#include "app/stage/raw_gl.hpp"
#include "app/viewer/player.hpp"

#include <flipbook/flipbook.hpp>

namespace flipbook::app {

/// How the clip is shown.
struct Look {
    /// 0 fits the clip to the room.
    float zoom = 0;
    Vec2 pan{};
    bool mirror = false;
    Filter filter = Filter::nearest;
    bool onion_skin = false;
    bool checker = true;
    std::array<float, 3> background{0.36F, 0.39F, 0.45F};
    bool pivot = true;
    bool trim = false;
    bool boxes = true;
};

/// The two pictures, drawn by the game's renderer from inside ImGui's draw list.
class Pictures {
public:
    Pictures(const Loader& loader, const Sheet& sheet) : gl_(loader), renderer_(loader), id_(renderer_.upload(sheet)) {}

    void replace(const Sheet& sheet) { renderer_.replace(id_, sheet); }
    /// Each fills what is left of the current ImGui window.
    void show_clip(const Player& player, Look& look);
    void show_sheet(Player& player, const Look& look);

private:
    struct Layer {
        Pictures* owner = nullptr;
        std::vector<Sprite> sprites;
        Filter filter = Filter::nearest;
        Time now{};
    };
    void queue(Layer& layer);

    RawGl gl_;
    Renderer renderer_;
    SheetId id_;
    Layer clip_layer_;
    Layer sheet_layer_;
    int followed_frame_ = -1;
};

} // namespace flipbook::app
