#pragma once

#include "apps/shell/stage/panel_parts.hpp"
#include "apps/shell/text.hpp"

#include <flipbook/window.hpp>

#include <utility>
#include <vector>

namespace flipbook::app {

/// Dear ImGui in a window, and the input that it leaves to the program.
class Gui {
public:
    explicit Gui(Window& window);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    /// Returns what the callbacks heard since the last frame.
    std::vector<Input> begin_frame();
    static void end_frame();

    [[nodiscard]] std::vector<Path> take_dropped() { return std::exchange(dropped_, {}); }
    /// Whether any callback ran since this was last asked.
    [[nodiscard]] bool take_stirred() { return std::exchange(stirred_, false); }

private:
    static Gui& stirred(GLFWwindow* window);
    void listen();

    Window& window_;
    std::vector<Input> queue_;
    std::vector<Path> dropped_;
    /// The keys that went down in the last frame.
    std::vector<int> tapped_;
    Vec2 cursor_{};
    bool dragging_ = false;
    bool stirred_ = false;
};

} // namespace flipbook::app
