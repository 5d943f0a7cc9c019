#pragma once

#include <flipbook/geometry.hpp>

#include <GLFW/glfw3.h>

#include <set>

namespace flipbook::app {

/// One call of a GLFW callback. Points are in pixels.
struct Input {
    enum Kind { key_down, key_repeat, key_up, click, drag, wheel, focus_lost, character, release };
    Kind kind = key_down;
    /// As GLFW numbers it, or the character in Unicode.
    int key = 0;
    int modifiers = 0;
    Vec2 at{};
    /// The way dragged, or the notches turned.
    Vec2 by{};

    [[nodiscard]] bool pressed(int wanted) const { return kind == key_down && key == wanted; }
    [[nodiscard]] bool typed(int wanted) const { return (kind == key_down || kind == key_repeat) && key == wanted; }
    /// -1 or 1 if a key for left or right went down.
    [[nodiscard]] int turn() const {
        return pressed(GLFW_KEY_LEFT) || pressed(GLFW_KEY_A)    ? -1
               : pressed(GLFW_KEY_RIGHT) || pressed(GLFW_KEY_D) ? 1
                                                                : 0;
    }
};

/// The keys that are held.
class Keys {
public:
    void note(const Input& input) {
        if (input.kind == Input::key_down) {
            held_.insert(input.key);
        } else if (input.kind == Input::key_up) {
            held_.erase(input.key);
        } else if (input.kind == Input::focus_lost) {
            held_.clear();
        }
    }
    [[nodiscard]] bool held(int key) const { return held_.contains(key); }
    /// The arrows and WASD, as -1, 0 or 1 each way.
    [[nodiscard]] Vec2 direction() const {
        const auto either = [&](int a, int b) { return held(a) || held(b) ? 1 : 0; };
        return {either(GLFW_KEY_RIGHT, GLFW_KEY_D) - either(GLFW_KEY_LEFT, GLFW_KEY_A),
                either(GLFW_KEY_DOWN, GLFW_KEY_S) - either(GLFW_KEY_UP, GLFW_KEY_W)};
    }

private:
    std::set<int> held_;
};

} // namespace flipbook::app
