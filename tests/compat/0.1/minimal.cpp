#include <flipbook/flipbook.hpp>
#include <flipbook/window.hpp>

int main() {
    flipbook::Window window({.title = "Dog", .size = {320, 240}});
    flipbook::Renderer renderer(window.loader());
    auto sheet = flipbook::Sheet::load("dog.png", {.grid = {160, 144}, .fps = 15});
    flipbook::Sprite dog{.sheet = renderer.upload(sheet), .playback = sheet.play(2, window.now())};
    dog.position = {160, 120};
    while (window.next_frame()) {
        renderer.draw({&dog, 1}, flipbook::ortho(window.size()), window.now());
    }
}
