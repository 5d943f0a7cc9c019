// A host with SDL2 and GLEW, in a compatibility context. It draws with the old pipeline before and after the dog.

#include <flipbook/flipbook.hpp>

#include <GL/glew.h>
#include <SDL.h>

static void play(SDL_Window* window) {
    flipbook::Renderer renderer(SDL_GL_GetProcAddress);
    const flipbook::Art art = renderer.load("dog.png", {.grid = {160, 144}, .fps = 15});
    const flipbook::Sprite dog = art.sprite(1, {}, {.position = {160, 120}});
    while (!SDL_QuitRequested()) {
        SDL_FlushEvents(SDL_WINDOWEVENT, SDL_LASTEVENT);
        flipbook::Size size;
        SDL_GL_GetDrawableSize(window, &size.width, &size.height);
        glViewport(0, 0, size.width, size.height);
        glColor3ub(100, 170, 230);
        glRectf(-1, -1, 1, 1);
        renderer.draw(dog, flipbook::ortho(size), flipbook::from_milliseconds(SDL_GetTicks64()));
        glColor3ub(60, 140, 60);
        glRectf(-1, -1, 1, -0.375F);
        SDL_GL_SwapWindow(window);
    }
}

int main(int /*count*/, char** /*words*/) {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_COMPATIBILITY);
    SDL_Window* window =
        SDL_CreateWindow("SDL2 host", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 320, 240, SDL_WINDOW_OPENGL);
    if (SDL_GL_CreateContext(window) == nullptr || glewInit() != GLEW_OK) {
        SDL_Log("no OpenGL 3.3: %s", SDL_GetError());
        return 1;
    }
    SDL_GL_SetSwapInterval(1);
    play(window); // The renderer goes before its context does.
    SDL_Quit();
    return 0;
}
