// A thousand labels of twenty characters, all different in each frame, kerned, from one TrueType font.

#include "contest.hpp"

#include <random>
#include <utility>

namespace flipbook::bench {
namespace {

constexpr const char* font_file = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
constexpr int font_size = 8;
constexpr std::size_t label_count = 1000;
constexpr std::size_t label_length = 20;
constexpr std::string_view alphabet = "0123456789AVTWLYabcdefghijklnoprstuvy.,:";

constexpr int ticks_a_turn = 30;

/// No string comes twice, so no cache of layouts can help. Making them is not timed.
struct Labels {
    Labels() {
        std::mt19937 dice(1);
        for (std::string& text : *texts) {
            std::generate_n(std::back_inserter(text), label_length, [&] { return alphabet[dice() % alphabet.size()]; });
        }
    }
    [[nodiscard]] const std::string& text(std::size_t label, int tick) const {
        return texts->at(label + label_count * static_cast<std::size_t>(tick));
    }
    static Vec2 place(std::size_t label) {
        const std::size_t row = label / 13;
        return {label % 13 * 98, row * 9};
    }

    std::shared_ptr<std::vector<std::string>> texts =
        std::make_shared<std::vector<std::string>>((turns * ticks_a_turn + 1) * label_count);
};

Way with_font_add(Renderer& renderer, const Labels& labels, const Font& font) {
    return {"flipbook, `Font::add`", true, [&renderer, labels, font, list = SpriteList()](int tick) mutable {
                list.clear();
                for (std::size_t label = 0; label < label_count; ++label) {
                    font.add(list, {.position = Labels::place(label)}, labels.text(label, tick));
                }
                renderer.draw(list, ortho(screen_size), {}, as_the_only_renderer);
            }};
}

Way with_sf_text(sf::RenderWindow& window, const Labels& labels, const std::shared_ptr<sf::Font>& font) {
    std::vector texts(label_count, sf::Text("", *font, font_size));
    for (std::size_t label = 0; label < label_count; ++label) {
        texts[label].setPosition(Labels::place(label).x, Labels::place(label).y);
    }
    return {"SFML, an `sf::Text` a label", false, [&window, labels, font, texts](int tick) mutable {
                for (std::size_t label = 0; label < label_count; ++label) {
                    texts[label].setString(labels.text(label, tick));
                    window.draw(texts[label]);
                }
            }};
}

/// What an expert would write: the glyphs and their kerning are copied into arrays once.
Way with_own_vertices(sf::RenderWindow& window, const Labels& labels, const std::shared_ptr<sf::Font>& font) {
    constexpr std::size_t ascii = 128;
    std::vector<sf::Glyph> glyphs(ascii);
    std::vector<float> kerning(ascii * ascii);
    for (const unsigned char first : alphabet) {
        glyphs[first] = font->getGlyph(first, font_size, false);
        for (const unsigned char second : alphabet) {
            kerning[first * ascii + second] = font->getKerning(first, second, font_size);
        }
    }
    return {"SFML, your own layout into one vertex array", false,
            [&window, labels, font, glyphs, kerning,
             vertices = std::vector<sf::Vertex>(label_count * label_length * 4)](int tick) mutable {
                sf::Vertex* vertex = vertices.data();
                for (std::size_t label = 0; label < label_count; ++label) {
                    Vec2 pen = Labels::place(label) + Vec2{0, font_size};
                    std::size_t before = 0;
                    for (const unsigned char letter : labels.text(label, tick)) {
                        const sf::Glyph& glyph = glyphs[letter];
                        pen.x += kerning[std::exchange(before, letter) * ascii + letter];
                        const sf::FloatRect& ink = glyph.bounds;
                        vertex = write_quad(vertex, {pen.x + ink.left, pen.y + ink.top, ink.width, ink.height},
                                            corners_of(sf::FloatRect(glyph.textureRect)));
                        pen.x += glyph.advance;
                    }
                }
                window.draw(vertices.data(), vertices.size(), sf::Quads, &font->getTexture(font_size));
            }};
}

} // namespace

Contest glyph_contest(sf::RenderWindow& window, Renderer& renderer) {
    const Labels labels;
    const auto font = std::make_shared<sf::Font>();
    if (!font->loadFromFile(font_file)) {
        throw std::runtime_error(std::string("SFML cannot read ") + font_file);
    }
    return {"20,000 glyphs",
            {with_font_add(renderer, labels, Font::load(font_file, {.pixel_size = font_size})),
             with_sf_text(window, labels, font), with_own_vertices(window, labels, font)},
            ticks_a_turn,
            false};
}

Contest built_in_glyph_contest(Renderer& renderer) {
    return {"20,000 glyphs of the built-in font",
            {with_font_add(renderer, Labels(), Font::built_in())},
            ticks_a_turn,
            false};
}

} // namespace flipbook::bench
