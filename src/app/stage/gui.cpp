#include "app/stage/gui.hpp"

#include "app/stage/imgui_versions.hpp"
#include "app/stage/raw_gl.hpp"

#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

namespace flipbook::app {
namespace {

void load_font(float pixels) {
    static constexpr std::array<ImWchar, 9> ranges{0x20, 0x24F, 0x370, 0x52F, 0x2010, 0x2027, 0x2190, 0x2193, 0};
    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    for (const char* path : {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "/usr/share/fonts/TTF/DejaVuSans.ttf",
                             "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
                             "/System/Library/Fonts/Supplemental/Arial.ttf", "C:/Windows/Fonts/segoeui.ttf"}) {
        std::error_code ignored;
        if (std::filesystem::is_regular_file(path, ignored)) {
            fonts.AddFontFromFileTTF(path, pixels, nullptr, ranges.data());
            return;
        }
    }
    ImFontConfig built_in;
    built_in.SizePixels = pixels * 13 / 15;
    fonts.AddFontDefault(&built_in);
}

void set_style(float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowRounding = 8;
    style.FrameRounding = style.GrabRounding = style.ChildRounding = style.PopupRounding = 4;
    style.WindowBorderSize = 0;
    style.WindowPadding = {12, 10};
    style.FramePadding = {6, 4};
    style.ItemSpacing = {8, 5};
    style.ScrollbarSize = 11;
    style.ScaleAllSizes(scale);
    const auto paint = [&](ImU32 rgba, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = ImColor(rgba);
        }
    };
    paint(IM_COL32(28, 31, 38, 235), {ImGuiCol_WindowBg});
    paint(IM_COL32(36, 40, 49, 255), {ImGuiCol_PopupBg, ImGuiCol_TitleBgActive});
    paint(IM_COL32(52, 58, 71, 255), {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator});
    paint(IM_COL32(68, 76, 94, 255),
          {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_Header});
    paint(IM_COL32(86, 96, 118, 255), {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive});
    paint(IM_COL32(255, 184, 77, 255), {ImGuiCol_CheckMark, ImGuiCol_PlotLines});
    paint(IM_COL32(190, 128, 40, 255), {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
    paint(IM_COL32(160, 168, 184, 255), {ImGuiCol_TextDisabled});
}

} // namespace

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
        if (action == GLFW_PRESS && button == GLFW_MOUSE_BUTTON_LEFT) {
            gui.queue_.push_back({Input::click, button, modifiers, gui.cursor_});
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
    load_font(15 * density);
    set_font_scale(1 / pixels_per_unit);
    set_style(density / pixels_per_unit);
    ImGui_ImplGlfw_InitForOpenGL(window.handle(), true);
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
    ImGui::NewFrame();
    // Only now does ImGui know whether the pointer is over a panel.
    const ImGuiIO& io = ImGui::GetIO();
    std::erase_if(queue_, [&](const Input& input) {
        const bool pointer = input.kind == Input::click || input.kind == Input::drag || input.kind == Input::wheel;
        const bool typing = (input.kind == Input::key_down || input.kind == Input::key_repeat) &&
                            (input.modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) == 0;
        return (pointer && io.WantCaptureMouse) || (typing && io.WantTextInput);
    });
    return std::exchange(queue_, {});
}

void Gui::end_frame() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void list_controls(std::initializer_list<std::pair<const char*, const char*>> controls) {
    const float column = ImGui::GetCursorPosX() + ImGui::GetFontSize() * 7.5F;
    for (const auto& [keys, action] : controls) {
        ImGui::TextUnformatted(keys);
        ImGui::SameLine(column);
        ImGui::TextDisabled("%s", action);
    }
}

} // namespace flipbook::app
