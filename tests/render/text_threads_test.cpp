#ifndef __EMSCRIPTEN__

#include "support/font_samples.hpp"

#include <flipbook/text_layout.hpp>

#include <thread>

namespace flipbook::test {
namespace {

TEST(Threads, ShareAFontAndALayout) {
    const auto make = [] {
#ifdef FLIPBOOK_FREETYPE
        return Font::load(truetype_sample, {.cache_bytes = 20'000}).with_fallback(Font::built_in());
#else
        return Font::built_in({.cache_bytes = 20'000});
#endif
    };
    const auto positions = [](const Font& font, const TextLayout& layout) {
        std::vector<Vec2> all;
        for (int round = 0; round < 60; ++round) {
            SpriteList list;
            font.add(list, {}, "AVfi " + std::to_string(round * 37), {.outline = black});
            font.add(list, {.tint = {0, 0, 0, 99}}, "كلب é " + std::to_string(round),
                     {.width = 30, .outline = black, .size = 10 + round % 20});
            layout.add(list, {});
            std::ranges::transform(list.sprites(), std::back_inserter(all), &Sprite::position);
        }
        return all;
    };
    const Font font = make();
    const TextLayout layout(font, "שלום");
    std::array<std::vector<Vec2>, 3> results;
    std::vector<std::thread> threads;
    threads.reserve(results.size());
    for (std::vector<Vec2>& result : results) {
        threads.emplace_back([&] { result = positions(font, layout); });
    }
    std::ranges::for_each(threads, &std::thread::join);
    EXPECT_THAT(results, testing::Each(positions(make(), layout)));
}

} // namespace
} // namespace flipbook::test

#endif
