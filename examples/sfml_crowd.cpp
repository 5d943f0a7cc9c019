// A crowd between SFML's own draws: SFML draws the field, flipbook the dogs, and SFML a banner over them.

#include <flipbook/flipbook.hpp>

#include <SFML/Graphics.hpp>

#include <array>

int main() {
    sf::ContextSettings settings;
    settings.majorVersion = 3;
    settings.minorVersion = 3;
#if SFML_VERSION_MAJOR >= 3
    sf::RenderWindow window(sf::VideoMode({520, 260}), "SFML host", sf::State::Windowed, settings);
    sf::Texture field(sf::Vector2u{1, 2});
    const auto is_closed = [&] {
        const std::optional event = window.pollEvent();
        return event && event->is<sf::Event::Closed>();
    };
#else
    sf::RenderWindow window(sf::VideoMode(520, 260), "SFML host", sf::Style::Default, settings);
    sf::Texture field;
    field.create(1, 2);
    const auto is_closed = [&] {
        sf::Event event{};
        return window.pollEvent(event) && event.type == sf::Event::Closed;
    };
#endif
    window.setFramerateLimit(60);
    field.update(std::array<std::uint8_t, 8>{100, 170, 230, 255, 60, 140, 60, 255}.data());
    sf::Sprite backdrop(field);
    backdrop.setScale({520, 130});
    sf::Sprite banner(field);
    banner.setScale({520, 20});
    banner.setPosition({0, 190});
    banner.setColor({255, 255, 255, 128});

    flipbook::Renderer renderer(sf::Context::getFunction);
    const flipbook::Art dog = renderer.load("dog.png", {.grid = {160, 144}, .fps = 15});
    flipbook::Crowd crowd(renderer);
    for (int i = 0; i < 12; ++i) {
        crowd.add(dog.sprite(2, {}, {.position = {90 + i % 4 * 100 + i / 4 * 20, 100 + i / 4 * 40}}));
    }

    for (const sf::Clock clock; !is_closed(); window.display()) {
        window.draw(backdrop);
        // It needs no pushGLStates or resetGLStates, since flipbook puts back all that SFML has set.
        crowd.draw(flipbook::ortho({520, 260}), flipbook::Time(clock.getElapsedTime().asMicroseconds()));
        window.draw(banner);
    }
}
