// endings glfw|glfw-egl|sdl|sdl-quit-only: the usual main, whose objects are destroyed after the library has ended.

#include <flipbook/flipbook.hpp>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <cstdio>

namespace {

void use_and_outlive(const flipbook::Loader& loader, const std::function<void()>& end_the_library) {
    using namespace flipbook;
    Renderer renderer(loader);
    const Sprite dot{.sheet = renderer.upload(Sheet::from_image(Image({1, 1}, {255, 0, 0})))};
    Crowd crowd(renderer);
    const std::vector<Vec2> positions(20'000);
    for (std::size_t i = 0; i < positions.size(); ++i) {
        crowd.add(dot);
    }
    crowd.set_positions(positions);
    RenderTarget target(renderer, {4, 4}, true);
    target.paint({}, [&] { crowd.draw(ortho({4, 4}), {}); });
    renderer.draw({&dot, 1}, ortho({4, 4}), {});
    end_the_library();
    crowd.set_positions(positions);
    try {
        renderer.draw({&dot, 1}, ortho({4, 4}), {});
    } catch (const Error& error) {
        std::puts(error.code() == ErrorCode::no_context ? "refused" : error.what());
    }
}

} // namespace

int main(int count, char** words) {
    const std::string_view ending = count > 1 ? words[1] : "";
    if (ending.starts_with("glfw")) {
        glfwInit();
        glfwWindowHint(GLFW_CONTEXT_CREATION_API, ending == "glfw" ? GLFW_NATIVE_CONTEXT_API : GLFW_EGL_CONTEXT_API);
        glfwMakeContextCurrent(glfwCreateWindow(64, 64, "endings", nullptr, nullptr));
        use_and_outlive(glfwGetProcAddress, glfwTerminate);
        return 0;
    }
    SDL_Init(SDL_INIT_VIDEO);
    SDL_Window* const window = SDL_CreateWindow("endings", 0, 0, 64, 64, SDL_WINDOW_OPENGL);
    SDL_GLContext context = SDL_GL_CreateContext(window);
    use_and_outlive(SDL_GL_GetProcAddress, [&] {
        if (ending == "sdl") {
            SDL_GL_DeleteContext(context);
            SDL_DestroyWindow(window);
        }
        SDL_Quit();
    });
}
