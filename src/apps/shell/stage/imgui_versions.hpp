#pragma once

#include <imgui.h>

namespace flipbook::app {

// The calls that differ between Dear ImGui 1.86 and 1.92.

inline void push_no_tab_stop() {
#if IMGUI_VERSION_NUM >= 19100
    ImGui::PushItemFlag(ImGuiItemFlags_NoTabStop, true);
#else
    ImGui::PushAllowKeyboardFocus(false);
#endif
}

inline void pop_no_tab_stop() {
#if IMGUI_VERSION_NUM >= 19100
    ImGui::PopItemFlag();
#else
    ImGui::PopAllowKeyboardFocus();
#endif
}

inline void begin_padded_child(const char* name, ImVec2 size, ImGuiWindowFlags flags) {
#if IMGUI_VERSION_NUM >= 19000
    ImGui::BeginChild(name, size, ImGuiChildFlags_AlwaysUseWindowPadding, flags);
#else
    ImGui::BeginChild(name, size, false, ImGuiWindowFlags_AlwaysUseWindowPadding | flags);
#endif
}

inline void add_outline(ImDrawList& list, ImVec2 low, ImVec2 high, ImU32 color, float thickness) {
#if IMGUI_VERSION_NUM >= 19280
    list.AddRect(low, high, color, 0, thickness);
#else
    list.AddRect(low, high, color, 0, ImDrawFlags_None, thickness);
#endif
}

/// Before 1.87, ImGui sees only what is held at the start of a frame, and so misses a tap within a slow one.
inline void set_key_held([[maybe_unused]] int glfw_key, [[maybe_unused]] bool held) {
#if IMGUI_VERSION_NUM < 18700
    if (glfw_key >= 0) {
        ImGui::GetIO().KeysDown[glfw_key] = held;
    }
#endif
}

inline auto& clipboard_getter() {
#if IMGUI_VERSION_NUM >= 19110
    return ImGui::GetPlatformIO().Platform_GetClipboardTextFn;
#else
    return ImGui::GetIO().GetClipboardTextFn;
#endif
}

inline auto& clipboard_setter() {
#if IMGUI_VERSION_NUM >= 19110
    return ImGui::GetPlatformIO().Platform_SetClipboardTextFn;
#else
    return ImGui::GetIO().SetClipboardTextFn;
#endif
}

inline void set_font_scale(float scale) {
#if IMGUI_VERSION_NUM >= 19200
    ImGui::GetStyle().FontScaleMain = scale;
#else
    ImGui::GetIO().FontGlobalScale = scale;
#endif
}

} // namespace flipbook::app
