#pragma once

#include <flipbook/compose.hpp>
#include <flipbook/flipbook.hpp>

#include <SFML/Graphics.hpp>

#include <functional>

namespace flipbook::bench {

constexpr Size screen_size{1280, 720};
constexpr int turns = 5;

/// SFML does not put the host's state back either.
inline const DrawOptions as_the_only_renderer{.restore_state = false, .target = DrawTarget{.viewport = screen_size}};

/// One way to draw a scene.
struct Way {
    std::string name;
    bool is_ours;
    /// Builds and draws the frame of a tick.
    std::function<void(int tick)> draw;
};

struct Contest {
    std::string name;
    std::vector<Way> ways;
    int ticks_a_turn;
    /// If not, the pictures need only have about as much ink.
    bool has_exact_pixels;
};

Contest glyph_contest(sf::RenderWindow& window, Renderer& renderer);
Contest built_in_glyph_contest(Renderer& renderer);
Contest shaping_contest(Renderer& renderer);
Contest new_glyph_contest(sf::RenderWindow& window, Renderer& renderer);
Contest tile_contest(sf::RenderWindow& window, Renderer& renderer);

/// Field by field, since SFML's constructors are calls into its library.
inline sf::Vertex* write_quad(sf::Vertex* vertex, const sf::FloatRect& place,
                              const std::array<sf::Vector2f, 4>& texels) {
    const float right = place.left + place.width;
    const float bottom = place.top + place.height;
    const std::array<sf::Vector2f, 4> corners{
        {{place.left, place.top}, {right, place.top}, {right, bottom}, {place.left, bottom}}};
    for (std::size_t i = 0; i < 4; ++i, ++vertex) {
        vertex->position = corners[i];
        vertex->texCoords = texels[i];
    }
    return vertex;
}

inline std::array<sf::Vector2f, 4> corners_of(const sf::FloatRect& rect) {
    const float right = rect.left + rect.width;
    const float bottom = rect.top + rect.height;
    return {{{rect.left, rect.top}, {right, rect.top}, {right, bottom}, {rect.left, bottom}}};
}

} // namespace flipbook::bench
