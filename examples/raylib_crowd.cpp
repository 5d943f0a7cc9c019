// A crowd between raylib's own draws: raylib draws the field, flipbook the dogs, and raylib a banner over them.

#include <flipbook/flipbook.hpp>

#include <raylib.h>
#include <rlgl.h>

#include <array>

int main() {
    InitWindow(520, 260, "raylib host");
    SetTargetFPS(60);
    std::array<Color, 2> sky_and_grass{{{100, 170, 230, 255}, {60, 140, 60, 255}}};
    const Texture2D field = LoadTextureFromImage({sky_and_grass.data(), 1, 2, 1, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8});

    flipbook::Renderer renderer(rlGetProcAddress);
    const flipbook::Art dog = renderer.load("dog.png", {.grid = {160, 144}, .fps = 15});
    flipbook::Crowd crowd(renderer);
    for (int i = 0; i < 12; ++i) {
        crowd.add(dog.sprite(2, {}, {.position = {90 + i % 4 * 100 + i / 4 * 20, 100 + i / 4 * 40}}));
    }

    while (!WindowShouldClose()) {
        BeginDrawing();
        DrawTexturePro(field, {0, 0, 1, 2}, {0, 0, 520, 260}, {}, 0, WHITE);
        rlDrawRenderBatchActive(); // raylib queues its draws, and these belong under the dogs.
        crowd.draw(flipbook::ortho({520, 260}), flipbook::from_seconds(GetTime()));
        DrawTexturePro(field, {0, 0, 1, 2}, {0, 190, 520, 40}, {}, 0, {255, 255, 255, 128});
        EndDrawing();
    }
    CloseWindow();
}
