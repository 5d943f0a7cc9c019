#include "game.hpp"

#include <cmath>

namespace flipbook::bench {

Game::Game(const Loader& loader, Compute compute) : renderer(loader, {.path = RenderPath::gpu, .compute = compute}) {}

Sheet Game::make_art(int cell, int columns) {
    Image image({cell * columns, cell * 4});
    for (Color& pixel : image.pixels) {
        const auto noise = random();
        pixel = {static_cast<std::uint8_t>(noise), static_cast<std::uint8_t>(noise >> 8), 99};
    }
    return Sheet::from_image(std::move(image), {.grid = {cell, cell}});
}

void Game::lay_out(std::size_t count, double share) {
    side = room_a_sprite * std::sqrt(static_cast<float>(count));
    camera = camera_for(share);
}

Camera Game::camera_for(double share) const {
    const double pixels_across = share < 1 ? std::sqrt(screen.width * screen.height / share) : screen.height;
    return {screen, {side / 2, side / 2}, static_cast<float>(pixels_across / side)};
}

} // namespace flipbook::bench
