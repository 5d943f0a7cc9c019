#include "support/gl.hpp"

#include <numeric>

namespace flipbook::test {
namespace {

TEST(GlRenderer, SheetsShareOneDrawAndFollowTheClock) {
    Rig rig({3, 1});
    const Sheet sheet = Sheet::from_image(drawing({"rgb"}), {.grid = {1, 1}, .anchor = Vec2{0, 0}});
    const SheetId id = rig.renderer.upload(sheet);
    const std::array sprites{Sprite{id, sheet.play(0, {})}, rig.sprite(drawing({"w"}), {1, 0}),
                             Sprite{id, sheet.play(0, 100ms, {.repeat = 1}), {2, 0}}};
    EXPECT_EQ(rig.draw(sprites, {}, black, 200ms), drawing({"bwg"}));
    EXPECT_EQ(rig.draw(sprites, {}, black, 700ms), drawing({"gwb"}));
    EXPECT_EQ(rig.stats.draw_calls, 1);
}

TEST(GlRenderer, ASteadyFrameAllocatesNothing) {
    if (counts_the_drivers_allocations()) {
        GTEST_SKIP() << "the build without sanitizers checks this";
    }
    Rig rig(RandomScene::size);
    const Sheet sheet = RandomScene::random_sheet(1);
    const RandomScene scene(3, RandomScene::rotations, sheet, rig.renderer.upload(sheet));
    const auto frames = [&] {
        for (int i = 0; i < 20; ++i) {
            rig.renderer.draw(scene.sprites, scene.camera.matrix(), tick_time(i),
                              {static_cast<Filter>(i % 4), Sort::y});
        }
        return allocations();
    };
    const long warmed_up = frames();
    EXPECT_EQ(frames(), warmed_up);
}

TEST(GlRenderer, OrderHoldsAcrossAtlasPages) {
    Rig rig({3, 1}, {.occlusion = false, .max_texture_size = 64});
    const Sprite first = rig.sprite(Image({50, 50}, red));
    std::array sprites{first, rig.sprite(Image({50, 50}, green), {1, 0}), first};
    sprites[2].position.x = 2;
    EXPECT_EQ(rig.draw(sprites), drawing({"rgr"}));
    EXPECT_EQ(rig.stats.draw_calls, 1);
}

TEST(GlRenderer, InterleavedPagesMakeOneDraw) {
    // With 3 to a bank, the pages are spread over several texture arrays, as full-size ones are.
    for (const int pages_a_bank : {0, 3, 1}) {
        Rig rig({80, 50});
        rig.renderer = detail::tuned_renderer(rig.target.loader(), on_tested_path({.max_texture_size = 64}),
                                              {.pages_a_bank = pages_a_bank});
        const std::array colors{red, green, blue, white};
        std::vector<Sprite> kinds;
        for (const Color color : colors) {
            Image image({56, 56});
            image.at(0, 0) = color;
            image.at(55, 55) = {0, 0, 0, 1};
            kinds.push_back(rig.sprite(image));
        }
        std::vector<Sprite> sprites;
        Image expected({80, 50});
        for (int i = 0; i < 4000; ++i) {
            sprites.push_back(kinds[i % 7 % 4]);
            sprites.back().position = {i % 80, i / 80};
            expected.pixels[i] = colors.at(i % 7 % 4);
        }
        for (const Filter filter : {Filter::nearest, Filter::linear, Filter::smooth}) {
            EXPECT_TRUE(within(1, rig.draw(sprites, {filter}), expected)) << pages_a_bank;
            EXPECT_EQ(rig.stats.draw_calls, 1);
        }
    }
}

TEST(GlRenderer, AFullAtlasIsAnErrorThatKeepsTheArt) {
    Rig rig({1, 1});
    rig.renderer =
        detail::tuned_renderer(rig.target.loader(), on_tested_path({.max_texture_size = 64}), {.pages_a_bank = 1});
    const Sprite keeper = rig.sprite(Image({56, 56}, green));
    EXPECT_TRUE(refuses(ErrorCode::over_limit, {"8 pages of 64x64"}, [&] {
        for (int i = 0; i < 12; ++i) {
            rig.sprite(Image({56, 56}, red));
        }
    }));
    Image strip({56 * 6, 56}, blue);
    for (int i = 0; i < 6; ++i) {
        strip.at(i * 57, 0) = red;
    }
    EXPECT_TRUE(refuses(ErrorCode::over_limit, {"8 pages"}, [&] {
        rig.renderer.replace(keeper.sheet, Sheet::from_image(strip, {.grid = {56, 56}}));
    }));
    EXPECT_EQ(rig.draw(keeper), drawing({"g"}));
}

TEST(GlRenderer, StaleIdsAndNonFiniteNumbersAreSkippedAndCounted) {
    Rig rig({1, 1});
    const Sprite gone = rig.sprite(drawing({"r"}));
    rig.renderer.release(gone.sheet);
    std::vector<Sprite> sprites(6, rig.sprite(drawing({"g"})));
    sprites[1] = gone;
    sprites[2].sheet = {};
    sprites[3].position.x = NAN;
    sprites[4].scale.y = HUGE_VALF;
    sprites[5].rotation = NAN;
    EXPECT_EQ(rig.draw(sprites), drawing({"g"}));
    EXPECT_EQ(rig.stats.skipped, 5);
    EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"stale"}, [&] { return rig.renderer.sheet(gone.sheet); }));
}

TEST(GlRenderer, LiveSpritesCarryOnAfterAReplace) {
    Rig rig({1, 1});
    const auto version = [](const char* art, std::vector<Clip> clips) {
        return Sheet::from_image(drawing({art}), {.grid = {1, 1}, .anchor = Vec2{0, 0}, .clips = std::move(clips)});
    };
    const Sheet before = version("rrrr", {{"idle", {0}}, {"run", {1, 2, 3}}});
    const Sprite sprite{rig.renderer.upload(before), before.play("run", {})};
    rig.renderer.replace(sprite.sheet, version("wgbk", {{"run", {0, 1, 2}}, {"idle", {3}}}));
    EXPECT_EQ(rig.draw(std::vector(9, sprite), {}, black, 150ms), drawing({"g"}));
    rig.renderer.replace(sprite.sheet, version("b", {{"run", {0}}}));
    EXPECT_EQ(rig.draw(std::vector(9, sprite), {}, black, 150ms), drawing({"b"}));
}

TEST(GlRenderer, ASpriteWhoseClipIsGoneIsSkippedUntilItIsBack) {
    Rig rig({1, 1});
    const auto version = [](const char* second) {
        return Sheet::from_image(drawing({"rg"}),
                                 {.grid = {1, 1}, .anchor = Vec2{0, 0}, .clips = {{"idle", {0}}, {second, {1}}}});
    };
    const Sprite sprite{rig.renderer.upload(version("run")), version("run").play("run", {})};
    Crowd crowd(rig.renderer);
    crowd.add(sprite);
    for (const bool is_gone : {true, false}) {
        rig.renderer.replace(sprite.sheet, version(is_gone ? "swim" : "run"));
        for (const Filter filter : {Filter::nearest, Filter::smooth}) {
            EXPECT_EQ(rig.draw(std::vector(9, sprite), {filter}), drawing({is_gone ? "k" : "g"}));
            EXPECT_EQ(rig.stats.skipped, is_gone ? 9 : 0);
        }
        EXPECT_EQ(rig.draw(crowd), drawing({is_gone ? "k" : "g"}));
        EXPECT_EQ(rig.stats.skipped, is_gone ? 1 : 0);
        EXPECT_EQ(rig.renderer.pick({&sprite, 1}, {0.5, 0.5}, {}).has_value(), !is_gone);
    }
}

// NOLINTBEGIN(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
TEST(GlRenderer, AMovedFromObjectThrowsUntilItIsAssignedTo) {
    Rig rig({1, 1});
    const Sprite sprite = rig.sprite(drawing({"g"}));
    Crowd crowd(rig.renderer);
    const Crowd other_crowd = std::move(crowd);
    Renderer other_renderer = std::move(rig.renderer);
    Headless other_target = std::move(rig.target);
    const std::vector<std::function<void()>> calls{[&] { crowd.add(sprite); },
                                                   [&] { static_cast<void>(crowd.size()); },
                                                   [&] { rig.sprite(drawing({"r"})); },
                                                   [&] { rig.renderer.draw({}, {}, {}); },
                                                   [&] { const Crowd orphan(rig.renderer); },
                                                   [&] { rig.target.clear(black); }};
    for (const std::function<void()>& call : calls) {
        EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"moved from"}, call)) << &call - calls.data();
    }
    rig.renderer = std::move(other_renderer);
    rig.target = std::move(other_target);
    EXPECT_EQ(rig.draw(sprite), drawing({"g"}));
}
// NOLINTEND(bugprone-use-after-move,clang-analyzer-cplusplus.Move)

TEST(GlRenderer, UploadsAndReleasesInAnyOrderKeepTheOthersIntact) {
    Rig rig({40, 40}, {.max_texture_size = 128});
    Dice dice(9);
    std::vector<std::pair<Sprite, Color>> live;
    for (int round = 0; round < 400; ++round) {
        if (live.size() < 3 || (live.size() < 40 && !dice.one_in(round < 200 ? 3 : 2))) {
            const Color color{dice.byte(), dice.byte(), dice.byte()};
            live.emplace_back(rig.sprite(Image({dice.whole(4, 40), dice.whole(4, 40)}, color)), color);
        } else {
            const auto victim = live.begin() + dice.whole(0, static_cast<int>(live.size()) - 1);
            rig.renderer.release(victim->first.sheet);
            live.erase(victim);
        }
        auto [sprite, color] = live[dice.whole(0, static_cast<int>(live.size()) - 1)];
        const bool shrunk = dice.one_in(9);
        sprite.scale = shrunk ? Vec2{0.25, 0.25} : Vec2{1, 1};
        ASSERT_EQ(rig.draw(sprite, {shrunk ? Filter::smooth : Filter::nearest}).at(0, 0), color) << round;
    }
}

TEST(GlRenderer, PicksTheTopmostByItsRealAlpha) {
    Rig rig({1, 1});
    std::array sprites{rig.sprite(drawing({"rrr"})), rig.sprite(drawing({"g.."}))};
    const auto pick = [&](float x, Sort sort = Sort::layer) {
        return rig.renderer.pick(sprites, {x, 0.5}, {}, sort).value_or(9);
    };
    EXPECT_THAT((std::array{pick(0.5), pick(1.5), pick(3.5)}), ElementsAre(1, 0, 9));
    sprites[1].position.x = 3;
    sprites[1].scale.x = -1;
    EXPECT_THAT((std::array{pick(0.5), pick(2.5)}), ElementsAre(0, 1));
    sprites[0].position.y = 0.25;
    EXPECT_EQ(pick(2.5, Sort::y), 0);
    sprites[1].layer = 1;
    EXPECT_EQ(pick(2.5, Sort::y), 1);
    sprites[1].visible = false;
    EXPECT_EQ(pick(2.5), 0);
}

TEST(GlRenderer, AdditiveAndFlashShareTheDraw) {
    Rig rig({3, 1});
    std::array sprites{rig.sprite(drawing({"r"})), rig.sprite(drawing({"g."}), {1, 0})};
    sprites[0].blend = Blend::additive;
    sprites[1].flash = white;
    EXPECT_THAT(rig.draw(sprites, {}, blue).pixels, ElementsAre(Color{255, 0, 255}, white, blue));
    EXPECT_EQ(rig.stats.draw_calls, 1);
}

TEST(GlRenderer, PixelArtIsCrispAndEvenAtAFractionalZoom) {
    Rig rig({40, 1});
    Sprite sprite = rig.sprite(drawing({"kwkwkwkwkwkwkwkw"}), {0.3, -1});
    sprite.scale = {2.4, 2.4};
    const Image image = rig.draw(sprite, {Filter::pixel_art});
    for (int x = 1; x < 38; ++x) {
        double white_share = 0;
        for (int texel = 1; texel < 16; texel += 2) {
            white_share +=
                std::max(0.0, std::min(x + 1.0, 0.3 + (texel + 1) * 2.4) - std::max<double>(x, 0.3 + texel * 2.4));
        }
        EXPECT_NEAR(image.at(x, 0).r, 255 * white_share, 3) << x;
    }
}

TEST(GlRenderer, ShrinkingNeitherShimmersNorBleeds) {
    Rig rig({32, 32});
    Image strip({512, 256}, red);
    for (int i = 0; i < 256 * 256; ++i) {
        strip.at(i % 256, i / 256) = (i % 256 + i / 256) % 2 == 0 ? green : black;
    }
    const SheetId id = rig.renderer.upload(Sheet::from_image(strip, {.grid = {.columns = 2}}));
    for (int step = 0; step < 40; ++step) {
        const float scale = 0.02F + static_cast<float>(step) * 0.01F;
        const Image image = rig.draw({.sheet = id, .position = {16 + step * 0.013, 16}, .scale = {scale, scale}},
                                     {step % 2 == 0 ? Filter::smooth : Filter::pixel_art});
        EXPECT_NEAR(image.at(16, 16).g, 128, 3) << scale;
        EXPECT_TRUE(std::none_of(image.pixels.begin(), image.pixels.end(), [](Color c) { return c.r > 0; }));
    }
}

TEST(GlRenderer, ShrinkingKeepsTheAmountOfInk) {
    Rig rig({64, 64});
    Dice dice(4);
    for (int round = 0; round < 40; ++round) {
        Image image({dice.whole(100, 200), dice.whole(100, 200)});
        const Rect ink{dice.whole(20, 39), dice.whole(20, 39), dice.whole(20, 41), dice.whole(20, 41)};
        for (int y = 0; y < ink.height; ++y) {
            std::fill_n(&image.at(ink.x, ink.y + y), ink.width, white);
        }
        Sprite sprite = rig.sprite(image);
        const float scale = dice.real(0.12F, 0.3F);
        sprite.scale = {scale, scale};
        const Image shown = rig.draw(sprite, {Filter::smooth});
        const double light = std::accumulate(shown.pixels.begin(), shown.pixels.end(), 0.0,
                                             [](double sum, Color c) { return sum + c.g / 255.0; });
        EXPECT_NEAR(light / (scale * scale) / (ink.width * ink.height), 1, 0.02) << round;
    }
}

TEST(GlRenderer, AHostsShaderMayUseTheNamesOfOurMacros) {
    Rig rig({1, 1});
    const ShaderId shader = rig.renderer.compile(
        "const float CLAMPED = 0.0, FEATURES = 1.0;\nvec4 shade(vec2 at) { return vec4(CLAMPED, FEATURES, 0, 1); }");
    EXPECT_EQ(rig.draw(rig.sprite(drawing({"r"})), {.shader = shader}), drawing({"g"}));
}

TEST(GlRenderer, AHostsShaderSeesTheFrameAndItsParameters) {
    Rig rig({4, 1});
    const ShaderId outline =
        rig.renderer.compile("vec4 shade(vec2 texel) {\n  vec4 own = sprite_color(texel);\n"
                             "  return own.a > 0.0 ? own : parameters[0] * sprite_color(texel + vec2(1, 0)).a;\n}");
    const std::array<float, 4> color{0, 0, 1, 1};
    const Sprite sprite = rig.sprite(drawing({"..r."}));
    EXPECT_EQ(rig.draw(sprite, {.shader = outline, .parameters = color}), drawing({"kbrk"}));
    EXPECT_TRUE(refuses(ErrorCode::shader, {"line 2", "return oops;"},
                        [&] { return rig.renderer.compile("vec4 shade(vec2 texel) {\n  return oops;\n}"); }));
    rig.renderer.release(outline);
    EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"stale"}, [&] { return rig.draw(sprite, {.shader = outline}); }));
}

} // namespace
} // namespace flipbook::test
