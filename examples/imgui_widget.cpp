// An animated sprite in a Dear ImGui widget: click the dog to change its clip.

#include <flipbook/flipbook.hpp>
#include <flipbook/window.hpp>

#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <cstdint>

int main() {
    flipbook::Window window({.title = "Dear ImGui host", .size = {320, 240}});
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplGlfw_InitForOpenGL(window.handle(), true);
    ImGui_ImplOpenGL3_Init("#version 330 core");

    flipbook::Renderer renderer(window.loader());
    const flipbook::Art dog = renderer.load("dog.png", {.grid = {160, 144}, .fps = 15});
    flipbook::RenderTarget portrait(renderer, {160, 144});
    int clip = 2;

    while (window.next_frame()) {
        portrait.paint({0, 0, 0, 0}, [&] {
            renderer.draw(dog.sprite(clip, {}, {.position = {80, 72}}), flipbook::ortho(portrait.size()), window.now());
        });

        ImGui_ImplOpenGL3_NewFrame();
        ImGui_ImplGlfw_NewFrame();
        ImGui::NewFrame();
        ImGui::SetNextWindowPos({60, 10}, ImGuiCond_Once);
        ImGui::Begin("Biscuit", nullptr, ImGuiWindowFlags_AlwaysAutoResize);
        ImGui::SetCursorPos({20, 38});
        // An ImTextureID is a pointer or a number, by Dear ImGui's version. Only this kind of cast takes both.
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        ImGui::Image((ImTextureID)std::uintptr_t{portrait.ui_texture()}, {160, 144});
        clip = ImGui::IsItemClicked() ? (clip + 1) % 3 : clip;
        ImGui::Text("Click for the next clip: %d", clip);
        ImGui::End();
        ImGui::Render();
        ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    }
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}
