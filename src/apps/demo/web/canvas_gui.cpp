#include "apps/demo/web/canvas_gui.hpp"

#include <imgui.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <map>
#include <optional>

namespace flipbook::app {
namespace {

std::optional<int> key_for(const std::string& code) {
    static const std::map<std::string, int> named{
        {"ArrowLeft", GLFW_KEY_LEFT}, {"ArrowRight", GLFW_KEY_RIGHT},    {"ArrowUp", GLFW_KEY_UP},
        {"ArrowDown", GLFW_KEY_DOWN}, {"Space", GLFW_KEY_SPACE},         {"Enter", GLFW_KEY_ENTER},
        {"Tab", GLFW_KEY_TAB},        {"Backspace", GLFW_KEY_BACKSPACE}, {"Equal", GLFW_KEY_EQUAL},
        {"Minus", GLFW_KEY_MINUS},    {"NumpadAdd", GLFW_KEY_KP_ADD},    {"NumpadSubtract", GLFW_KEY_KP_SUBTRACT}};
    // GLFW numbers these as ASCII does.
    if (code.starts_with("Key") || code.starts_with("Digit")) {
        return code.back();
    }
    const auto found = named.find(code);
    return found != named.end() ? std::optional(found->second) : std::nullopt;
}

} // namespace

CanvasGui::CanvasGui(float pixel_ratio) : pixel_ratio_(pixel_ratio) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    set_look(std::max(pixel_ratio, 1.0F), 1);
    ImGui_ImplOpenGL3_Init("#version 300 es");
}

CanvasGui::~CanvasGui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

bool CanvasGui::key(const std::string& code, Input::Kind kind, bool shift) {
    const std::optional<int> key = key_for(code);
    if (key) {
        queue_.push_back({kind, *key, shift ? GLFW_MOD_SHIFT : 0});
    }
    return key.has_value();
}

void CanvasGui::type(int character) {
    queue_.push_back({Input::character, character});
}

void CanvasGui::press(Vec2 at, bool touch) {
    ImGui::GetIO().AddMouseSourceEvent(touch ? ImGuiMouseSource_TouchScreen : ImGuiMouseSource_Mouse);
    dragging_ = false;
    move(at);
    dragging_ = true;
    ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Left, true);
    queue_.push_back({.kind = Input::click, .at = at});
}

void CanvasGui::move(Vec2 at) {
    ImGui::GetIO().AddMousePosEvent(at.x, at.y);
    const Vec2 before = std::exchange(cursor_, at);
    if (dragging_) {
        queue_.push_back({.kind = Input::drag, .at = at, .by = at - before});
    }
}

void CanvasGui::release(bool is_cancelled) {
    if (dragging_ && !is_cancelled) {
        queue_.push_back({.kind = Input::release, .at = cursor_});
    }
    dragging_ = false;
    ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Left, false);
}

void CanvasGui::wheel(Vec2 at, float notches) {
    ImGui::GetIO().AddMouseWheelEvent(0, notches);
    queue_.push_back({.kind = Input::wheel, .at = at, .by = {0, notches}});
}

void CanvasGui::lose_focus() {
    queue_.push_back({Input::focus_lost});
}

std::vector<Input> CanvasGui::begin_frame(Size size, float seconds) {
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(size.width), static_cast<float>(size.height)};
    // It insists that time passes.
    io.DeltaTime = std::max(seconds, 1e-4F);
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
    drop_what_panels_take(queue_);
    return std::exchange(queue_, {});
}

void CanvasGui::end_frame() {
    ImGui::Render();
    // It asks for the whole GL state, even with nothing to draw.
    if (ImGui::GetDrawData()->TotalVtxCount > 0) {
        ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    }
}

} // namespace flipbook::app
