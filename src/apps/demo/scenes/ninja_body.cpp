#include "apps/demo/scenes/ninja_body.hpp"

#include <algorithm>
#include <cmath>

namespace flipbook::app {
namespace {

// In pixels a tick.
constexpr float run_speed = 4.5F;
constexpr float slide_speed = 6;
constexpr float climb_speed = 2.5F;
constexpr float jump_speed = 13;
constexpr float glide_speed = 1.2F;
constexpr float gravity = 0.55F;

} // namespace

void NinjaBody::press(const Input& input) {
    if (input.kind == Input::key_down) {
        presses_.push_back(input.key);
    }
}

float NinjaBody::floor_below() const {
    const bool over_deck =
        position.x >= level::deck_left && position.x <= level::deck_right && position.y <= level::deck;
    return over_deck ? level::deck : level::ground;
}

void NinjaBody::act(int key, const Keys& keys, Time now) {
    const bool stands = footing_ == Footing::floor;
    const int turn = Input{.key = key}.turn();
    if (turn != 0) {
        facing = static_cast<float>(turn);
    } else if (key == GLFW_KEY_SPACE && footing_ != Footing::air) {
        footing_ = Footing::air;
        fall_speed_ = -jump_speed;
    } else if (footing_ == Footing::ladder) {
        return;
    } else if (key == GLFW_KEY_Z || key == GLFW_KEY_J) {
        animator.play_once(stands ? "attack" : "jump-attack", "idle", now);
    } else if (key == GLFW_KEY_X || key == GLFW_KEY_K) {
        animator.play_once(stands ? "throw" : "jump-throw", "idle", now);
    } else if (stands && key == GLFW_KEY_Q) {
        animator.play_once("dead", "idle", now);
    } else if (stands && (key == GLFW_KEY_DOWN || key == GLFW_KEY_S) &&
               (keys.direction().x != 0 || std::abs(position.x - level::ladder) > 30)) {
        animator.play_once("slide", "idle", now);
    }
}

void NinjaBody::climb(float way, Time now) {
    position = {level::ladder, std::clamp(position.y + way * climb_speed, level::deck, level::ground)};
    const bool arrived = position.y == level::deck || position.y == level::ground;
    footing_ = arrived ? Footing::floor : Footing::ladder;
    animator.play("climb", now);
    animator.set_speed(std::abs(way), now);
}

void NinjaBody::fall(bool gliding) {
    const float floor = floor_below();
    fall_speed_ = gliding ? glide_speed : fall_speed_ + gravity;
    position.y = std::min(position.y + fall_speed_, floor);
    footing_ = position.y == floor ? Footing::floor : Footing::air;
    fall_speed_ = footing_ == Footing::floor ? 0 : fall_speed_;
}

void NinjaBody::tick(const Keys& keys, Time now) {
    for (const int key : presses_) {
        if (!animator.busy(now)) {
            act(key, keys, now);
        }
    }
    presses_.clear();
    const Vec2 way = keys.direction();
    const bool busy = animator.busy(now);
    const bool can_climb = way.y < 0 ? position.y > level::deck : way.y > 0 && position.y < level::ground;
    const bool grabs = !busy && can_climb && position.y >= level::deck && std::abs(position.x - level::ladder) <= 30;
    if (way.x == 0 && (footing_ == Footing::ladder || grabs)) {
        fall_speed_ = 0;
        climb(way.y, now);
        return;
    }
    animator.set_speed(1, now);
    facing = way.x != 0 && !busy ? way.x : facing;
    const float speed = animator.clip(now) == "slide"        ? facing * slide_speed
                        : busy && footing_ == Footing::floor ? 0
                                                             : way.x * run_speed;
    position.x = std::clamp(position.x + speed, 30.0F, 1250.0F);
    const bool gliding = !busy && fall_speed_ > 0 && keys.held(GLFW_KEY_SPACE);
    fall(gliding);
    if (!busy) {
        animator.play(footing_ == Footing::air ? (gliding ? "glide" : "jump") : way.x != 0 ? "run" : "idle", now);
    }
}

} // namespace flipbook::app
