#include "apps/shell/stage/gui.hpp"

#include "apps/shell/stage/imgui_versions.hpp"
#include "apps/shell/stage/raw_gl.hpp"
#include "apps/shell/stage/stand_ins.hpp"

#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

namespace flipbook::app {

Gui& Gui::stirred(GLFWwindow* window) {
    Gui& gui = *static_cast<Gui*>(glfwGetWindowUserPointer(window));
    gui.stirred_ = true;
    return gui;
}

void Gui::listen() {
    GLFWwindow* handle = window_.handle();
    glfwSetWindowUserPointer(handle, this);
    glfwSetKeyCallback(handle, [](GLFWwindow* window, int key, int /*scancode*/, int action, int modifiers) {
        const Input::Kind kind = action == GLFW_PRESS    ? Input::key_down
                                 : action == GLFW_REPEAT ? Input::key_repeat
                                                         : Input::key_up;
        stirred(window).queue_.push_back({kind, key, modifiers});
    });
    glfwSetMouseButtonCallback(handle, [](GLFWwindow* window, int button, int action, int modifiers) {
        Gui& gui = stirred(window);
        double x = 0;
        double y = 0;
        glfwGetCursorPos(window, &x, &y);
        gui.dragging_ = action == GLFW_PRESS;
        // A pointer that was already over the window when it opened has reported no position.
        gui.cursor_ = gui.cursor_ == Vec2{} ? gui.window_.to_pixels({x, y}) : gui.cursor_;
        if (button == GLFW_MOUSE_BUTTON_LEFT) {
            gui.queue_.push_back(
                {action == GLFW_PRESS ? Input::click : Input::release, button, modifiers, gui.cursor_});
        }
    });
    glfwSetCursorPosCallback(handle, [](GLFWwindow* window, double x, double y) {
        Gui& gui = stirred(window);
        const Vec2 before = std::exchange(gui.cursor_, gui.window_.to_pixels({x, y}));
        if (gui.dragging_) {
            gui.queue_.push_back({.kind = Input::drag, .at = gui.cursor_, .by = gui.cursor_ - before});
        }
    });
    glfwSetScrollCallback(handle, [](GLFWwindow* window, double x, double y) {
        Gui& gui = stirred(window);
        gui.queue_.push_back({.kind = Input::wheel, .at = gui.cursor_, .by = {x, y}});
    });
    glfwSetWindowFocusCallback(handle, [](GLFWwindow* window, int focused) {
        Gui& gui = stirred(window);
        if (focused == GLFW_FALSE) {
            gui.dragging_ = false;
            gui.queue_.push_back({Input::focus_lost});
        }
    });
    glfwSetDropCallback(handle, [](GLFWwindow* window, int count, const char** paths) {
        Gui& gui = stirred(window);
        gui.dropped_.clear();
        std::transform(paths, paths + count, std::back_inserter(gui.dropped_), path_from);
    });
    glfwSetWindowRefreshCallback(handle, [](GLFWwindow* window) { stirred(window); });
    glfwSetWindowCloseCallback(handle, [](GLFWwindow* window) { stirred(window); });
    glfwSetFramebufferSizeCallback(handle, [](GLFWwindow* window, int /*width*/, int /*height*/) { stirred(window); });
}

Gui::Gui(Window& window) : window_(window) {
    listen(); // First, so that ImGui's callbacks chain to ours.
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    float density = 1;
    glfwGetWindowContentScale(window.handle(), &density, nullptr);
    density = std::max(density, 1.0F);
    const float pixels_per_unit = std::max(window.to_pixels({1, 1}).x, 1.0F);
    set_look(density, pixels_per_unit);
    ImGui_ImplGlfw_InitForOpenGL(window.handle(), true);
    glfwSetCharCallback(window.handle(), [](GLFWwindow* handle, unsigned character) {
        stirred(handle).queue_.push_back({Input::character, static_cast<int>(character)});
        ImGui::GetIO().AddInputCharacter(stand_in_for(character));
    });
    use_stand_ins_with_clipboard();
    ImGui_ImplOpenGL3_Init(RawGl(window.loader()).is_es() ? "#version 300 es" : "#version 330 core");
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

std::vector<Input> Gui::begin_frame() {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    for (const int key : std::exchange(tapped_, {})) {
        set_key_held(key, glfwGetKey(window_.handle(), key) == GLFW_PRESS);
    }
    for (const Input& input : queue_) {
        if (input.kind == Input::key_down && input.key != GLFW_KEY_UNKNOWN) {
            set_key_held(tapped_.emplace_back(input.key), true);
        }
    }
    ImGui::NewFrame();
    drop_what_panels_take(queue_);
    return std::exchange(queue_, {});
}

void Gui::end_frame() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

} // namespace flipbook::app
