#include <flipbook/flipbook.hpp>
#include <flipbook/window.hpp>

int main() {
    flipbook::Window window({.title = "Dog", .size = {320, 240}});
    flipbook::Renderer renderer(window.loader());
    const flipbook::Art art = renderer.load("dog.png", {.grid = {160, 144}, .fps = 15});
    const flipbook::Sprite dog = art.sprite(2, window.now(), {.position = {160, 120}});
    while (window.next_frame()) {
        renderer.draw(dog, flipbook::ortho(window.size()), window.now());
    }
}
