// A crowd between the draws of SDL3's renderer: SDL draws the field, flipbook the dogs, and SDL a banner over them.

#include <flipbook/flipbook.hpp>

#include <SDL3/SDL.h>

#include <array>

int main() {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_Renderer* sdl = SDL_CreateRenderer(SDL_CreateWindow("SDL3 host", 520, 260, SDL_WINDOW_OPENGL), "opengl");
    if (sdl == nullptr) {
        SDL_Log("%s", SDL_GetError());
        return 1;
    }
    SDL_SetRenderVSync(sdl, 1);
    const std::array<SDL_Color, 2> sky_and_grass{{{100, 170, 230, 255}, {60, 140, 60, 255}}};
    SDL_Texture* field = SDL_CreateTexture(sdl, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, 1, 2);
    SDL_UpdateTexture(field, nullptr, sky_and_grass.data(), sizeof(SDL_Color));
    SDL_SetTextureScaleMode(field, SDL_SCALEMODE_NEAREST);
    const SDL_FRect banner{0, 190, 520, 40};

    flipbook::Renderer renderer(SDL_GL_GetProcAddress);
    const flipbook::Art dog = renderer.load("dog.png", {.grid = {160, 144}, .fps = 15});
    flipbook::Crowd crowd(renderer);
    for (int i = 0; i < 12; ++i) {
        crowd.add(dog.sprite(2, {}, {.position = {90 + i % 4 * 100 + i / 4 * 20, 100 + i / 4 * 40}}));
    }

    for (SDL_Event event{}; event.type != SDL_EVENT_QUIT;) {
        while (event.type != SDL_EVENT_QUIT && SDL_PollEvent(&event)) {
        }
        SDL_SetTextureAlphaMod(field, 255);
        SDL_RenderTexture(sdl, field, nullptr, nullptr);
        SDL_FlushRenderer(sdl); // SDL queues its draws, and these belong under the dogs.
        crowd.draw(flipbook::ortho({520, 260}), flipbook::from_milliseconds(SDL_GetTicks()));
        SDL_SetTextureAlphaMod(field, 128);
        SDL_RenderTexture(sdl, field, nullptr, &banner);
        SDL_RenderPresent(sdl);
    }
    SDL_Quit();
}
