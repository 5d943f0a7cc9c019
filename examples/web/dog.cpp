#include <flipbook/flipbook.hpp>

#include <GLES3/gl3.h>
#include <emscripten/html5.h>

struct Game {
    flipbook::Renderer renderer{emscripten_webgl_get_proc_address};
    flipbook::Art art = renderer.load("dog.png", {.grid = {160, 144}, .fps = 15});
    flipbook::Sprite dog = art.sprite(2, {}, {.position = {160, 120}});

    void draw(double milliseconds) {
        glClearColor(0.45F, 0.7F, 0.38F, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        renderer.draw(dog, flipbook::ortho({320, 240}), flipbook::from_milliseconds(milliseconds));
    }
};

int main() {
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    emscripten_webgl_make_context_current(emscripten_webgl_create_context("#canvas", &attributes));
    // It outlives main, which returns at once.
    static Game game;

    // Returning true asks the browser to give a lost context back.
    emscripten_set_webglcontextlost_callback("#canvas", nullptr, false,
                                             [](int, const void*, void*) -> EM_BOOL { return true; });
    emscripten_set_webglcontextrestored_callback("#canvas", nullptr, false, [](int, const void*, void*) -> EM_BOOL {
        game.renderer.restore(emscripten_webgl_get_proc_address);
        return true;
    });
    emscripten_request_animation_frame_loop(
        [](double milliseconds, void*) -> EM_BOOL {
            game.draw(milliseconds);
            return true;
        },
        nullptr);
}
