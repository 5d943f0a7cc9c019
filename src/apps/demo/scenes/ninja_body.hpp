#pragma once

#include "apps/shell/stage/input.hpp"

#include <flipbook/animator.hpp>

namespace flipbook::app {

namespace level {
constexpr float ground = 620;
constexpr float deck = 372;
constexpr float deck_left = 140;
constexpr float deck_right = 500;
constexpr float ladder = 180;
} // namespace level

/// The ninja's movement, a tick at a time, and the clip that goes with it.
class NinjaBody {
public:
    explicit NinjaBody(const Sheet& sheet) : animator(sheet, "idle", {}) {}

    /// A press waits for the next tick, so that no tap is lost.
    void press(const Input& input);
    void tick(const Keys& keys, Time now);

    Animator animator;
    /// Of the feet.
    Vec2 position{600, level::ground};
    float facing = 1;

private:
    enum class Footing { floor, air, ladder };

    void act(int key, const Keys& keys, Time now);
    void climb(float way, Time now);
    void fall(bool gliding);
    [[nodiscard]] float floor_below() const;

    Footing footing_ = Footing::floor;
    float fall_speed_ = 0;
    std::vector<int> presses_;
};

} // namespace flipbook::app
