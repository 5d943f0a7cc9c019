// Text that must be shaped, and glyphs that are met for the first time.

#include "contest.hpp"

#include <fmt/format.h>

namespace flipbook::bench {
namespace {

constexpr const char* arabic_file = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
constexpr const char* chinese_file = "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc";
constexpr int chinese_size = 24;

/// A thousand of them, each with a number. Making the strings is timed, and alike in both ways.
Way arabic_labels(Renderer& renderer, const char* name, bool change) {
    return {name, true,
            [&renderer, change, font = Font::load(arabic_file, {.pixel_size = 8}), list = SpriteList(),
             frame = 0](int /*tick*/) mutable {
                list.clear();
                frame += change ? 1 : 0;
                for (int label = 0; label < 1000; ++label) {
                    const int row = label / 13;
                    font.add(list, {.position = {label % 13 * 98, row * 9}},
                             fmt::format("مرحبا بالكلب {}", 1'000'000 + 1000 * frame + label));
                }
                renderer.draw(list, ortho(screen_size), {}, as_the_only_renderer);
            }};
}

/// Twenty lines of 25 ideographs, none of which is on another page.
sf::String chinese_page(int page) {
    sf::String text;
    for (int i = 0; i < 500; ++i) {
        text += static_cast<sf::Uint32>(U'一' + 500 * page + i);
        text += i % 25 == 24 ? "\n" : "";
    }
    return text;
}

Way new_chinese(Renderer& renderer, const char* name, bool distance_field) {
    const Font font = Font::load(chinese_file, {.pixel_size = chinese_size, .distance_field = distance_field});
    return {name, true, [&renderer, font, list = SpriteList(), page = 0](int /*tick*/) mutable {
                const auto text = chinese_page(page++).toUtf8();
                list.clear();
                font.add(list, {}, {reinterpret_cast<const char*>(text.data()), text.size()});
                renderer.draw(list, ortho(screen_size), {}, as_the_only_renderer);
            }};
}

} // namespace

Contest shaping_contest(Renderer& renderer) {
    return {"1,000 Arabic labels",
            {arabic_labels(renderer, "flipbook, unchanged", false), arabic_labels(renderer, "flipbook, all new", true)},
            10,
            false};
}

Contest new_glyph_contest(sf::RenderWindow& window, Renderer& renderer) {
    const auto font = std::make_shared<sf::Font>();
    if (!font->loadFromFile(chinese_file)) {
        throw std::runtime_error(std::string("SFML cannot read ") + chinese_file);
    }
    const Way with_sf_text{"SFML, one `sf::Text`", false, [&window, font, page = 0](int /*tick*/) mutable {
                               window.draw(sf::Text(chinese_page(page++), *font, chinese_size));
                           }};
    return {"500 new Chinese glyphs",
            {new_chinese(renderer, "flipbook", false), new_chinese(renderer, "flipbook, as distance fields", true),
             with_sf_text},
            3,
            false};
}

} // namespace flipbook::bench
