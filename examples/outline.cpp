// A fragment shader of the host's: a yellow line round the dog.

#include <flipbook/flipbook.hpp>
#include <flipbook/window.hpp>

constexpr const char* outline = R"(
vec4 shade(vec2 texel) {
    float near = 0.0;
    for (float angle = 0.0; angle < 6.28; angle += 0.393) {
        near = max(near, sprite_color(texel + 4.0 * vec2(cos(angle), sin(angle))).a);
    }
    vec4 own = sprite_color(texel);
    return own + parameters[0] * near * (1.0 - own.a);
})";

int main() {
    flipbook::Window window({.title = "Outline", .size = {320, 240}});
    flipbook::Renderer renderer(window.loader());
    const flipbook::Art art = renderer.load("dog.png", {.grid = {160, 144}, .fps = 15});
    const flipbook::Sprite dog = art.sprite(0, {}, {.position = {160, 120}});
    const std::array<float, 4> yellow{1, 1, 0, 1};
    const flipbook::DrawOptions options{.shader = renderer.compile(outline), .parameters = yellow};
    while (window.next_frame()) {
        renderer.draw(dog, flipbook::ortho(window.size()), window.now(), options);
    }
}
