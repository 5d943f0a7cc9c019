// The atlas on a real driver: its memory, what it sends, and what a refusal leaves.

#include "support/gl.hpp"
#include "support/texture_ledger.hpp"

#include <future>

namespace flipbook::test {
namespace {

struct LedgerRig : Rig {
    explicit LedgerRig(Size size, const RendererOptions& options = {}, const detail::Tuning& tuning = {}) : Rig(size) {
        renderer = detail::tuned_renderer(TextureLedger::loader(target.loader()), on_tested_path(options), tuning);
    }
};

Image noise(Dice& dice, Size size) {
    Image image(size);
    std::generate(image.pixels.begin(), image.pixels.end(), [&] {
        return Color{dice.byte(), dice.byte(), dice.byte()};
    });
    return image;
}

/// The image at the top left of a black picture.
Image shown_in(Size size, const Image& image) {
    Image picture(size, black);
    for (int y = 0; y < std::min(size.height, image.size.height); ++y) {
        std::copy_n(&image.at(0, y), std::min(size.width, image.size.width), &picture.at(0, y));
    }
    return picture;
}

TEST(GlAtlas, LargeArtTakesLittleMoreThanItsSizeAndGivesItBack) {
    struct Case {
        std::vector<Size> images;
        int times;
    };
    for (const auto& [images, times] : {Case{{{2048, 2048}}, 2}, {{{512, 512}}, 2}, {{{4096, 256}, {256, 4096}}, 4}}) {
        LedgerRig rig({1, 1});
        const Sprite keeper = rig.sprite(drawing({"g"}));
        const std::int64_t before = TextureLedger::held_bytes();
        std::int64_t art = 0;
        std::vector<SheetId> ids;
        for (const Size size : images) {
            ids.push_back(rig.sprite(Image(size, red)).sheet);
            art += 4 * detail::area(size);
        }
        EXPECT_LE(TextureLedger::held_bytes(), times * art) << images[0].width;
        for (const SheetId id : ids) {
            rig.renderer.release(id);
        }
        EXPECT_EQ(TextureLedger::held_bytes(), before);
        EXPECT_EQ(rig.draw(keeper), drawing({"g"}));
    }
}

TEST(GlAtlas, AmongThousandsOfSheetsLittleIsSentAgain) {
    LedgerRig rig({1, 1});
    const auto bytes_for = [](auto action) {
        TextureLedger::sent_bytes = 0;
        action();
        return TextureLedger::sent_bytes;
    };
    const auto color_of = [](std::size_t i) {
        return Color{static_cast<std::uint8_t>(i), static_cast<std::uint8_t>(i >> 8), 9};
    };
    std::vector<Sprite> sprites(2500);
    const std::int64_t one = bytes_for([&] { rig.sprite(Image({8, 8}, red)); });
    for (std::size_t i = 0; i < sprites.size(); ++i) {
        ASSERT_LE(bytes_for([&] { sprites[i] = rig.sprite(Image({8, 8}, color_of(i))); }), one) << i;
    }
    const std::int64_t most = TextureLedger::held_bytes();
    for (std::size_t i = 0; i < sprites.size(); ++i) {
        ASSERT_LE(bytes_for([&] { rig.renderer.release(i % 20 != 0 ? sprites[i].sheet : SheetId{}); }), 4 * one) << i;
    }
    EXPECT_LT(TextureLedger::held_bytes(), most / 4);
    for (std::size_t i = 0; i < sprites.size(); i += 20) {
        ASSERT_EQ(rig.draw(sprites[i]).at(0, 0), color_of(i)) << i;
    }
}

TEST(GlAtlas, ALongUprightPictureDrawsAsItsFlatTwinDoes) {
    Rig rig({40, 40});
    Dice dice(1);
    Image upright({12, 700});
    Image flat({700, 12});
    for (int y = 2; y < 700; ++y) {
        for (int x = 1; x < 12; ++x) {
            upright.at(x, y) = flat.at(y, x) = {dice.byte(), dice.byte(), dice.byte()};
        }
    }
    std::array pair{rig.sprite(upright), rig.sprite(flat)};
    const ShaderId gradient = rig.renderer.compile(
        "vec4 shade(vec2 at) { return vec4(sprite_color(at).r, frame_size().x / 255.0, floor(at.x) / 255.0, 1); }");
    EXPECT_EQ(rig.draw(pair[0], {.shader = gradient}).at(5, 30), (Color{upright.at(5, 30).r, 12, 5}));
    for (const Filter filter : {Filter::nearest, Filter::linear, Filter::pixel_art, Filter::smooth}) {
        for (const auto& [scale, angle] : {std::pair{1.0F, 0.0F}, {2.3F, 0}, {0.23F, 0}, {3.0F, 0.3F}}) {
            pair[0].scale = pair[1].scale = {scale, scale};
            pair[0].rotation = angle;
            pair[1].rotation = -angle;
            const Image first = rig.draw(pair[0], {filter});
            const Image second = rig.draw(pair[1], {filter});
            int unlike = 0;
            for (int i = 0; i < 40 * 40; ++i) {
                unlike +=
                    distance(first.pixels[i], second.at(i / 40, i % 40)) > (filter == Filter::nearest ? 0 : 24) ? 1 : 0;
            }
            EXPECT_LT(count_of(first, black), 40 * 40 - 60);
            EXPECT_LE(unlike, scale == 1 ? 0 : 60) << static_cast<int>(filter) << " at " << scale;
        }
    }
}

TEST(GlAtlas, ASampleBetweenTwoTexelsIsTheSameInAnyAtlas) {
    Rig rig({32, 32});
    Dice dice(2);
    const Image image = noise(dice, {64, 64});
    for (int round = 0; round < 12; ++round) {
        rig.sprite(Image({dice.whole(50, 700), dice.whole(50, 300)}, red));
        Sprite sprite = rig.sprite(image);
        sprite.scale = {0.5, 0.5};
        const Image shown = rig.draw(sprite);
        for (int i = 0; i < 32 * 32; ++i) {
            ASSERT_EQ(shown.pixels[i], image.at(i % 32 * 2 + 1, i / 32 * 2 + 1))
                << "round " << round << ", pixel " << i;
        }
    }
}

TEST(GlAtlas, AHeldCellFollowsAGridThatGainsAColumn) {
    Rig rig({3, 1});
    const auto grid_of = [](const Image& image) {
        return Sheet::from_image(image, {.grid = {1, 1}, .anchor = Vec2{}});
    };
    const Sheet before = grid_of(drawing({"ww", "rg", "ww"}));
    const SheetId id = rig.renderer.upload(before);
    const std::array sprites{Sprite{id, before.hold(0, 1)}, Sprite{id, before.hold(1, 1), {1, 0}},
                             Sprite{id, before.hold(1, 2), {2, 0}}};
    Crowd crowd(rig.renderer);
    for (const Sprite& sprite : sprites) {
        crowd.add(sprite);
    }
    EXPECT_EQ(rig.draw(sprites), drawing({"rgw"}));
    EXPECT_EQ(rig.draw(crowd), drawing({"rgw"}));
    rig.renderer.replace(id, grid_of(drawing({"wwb", "rgb"})));
    EXPECT_EQ(rig.draw(sprites), drawing({"rgk"}));
    EXPECT_EQ(rig.stats.skipped, 1);
    EXPECT_EQ(rig.draw(crowd), drawing({"rgk"}));
}

TEST(GlAtlas, ReleasedArtLeavesNothingBehind) {
    Rig rig({1, 1});
    const Sheet strip = strip_of(2, {});
    const auto come_and_go = [&](int first) {
        for (int number = first; number < first + 20; ++number) {
            std::vector<Clip> clips(100, {.frames = {0, 1}});
            for (Clip& clip : clips) {
                clip.name = std::to_string(100 * number + (&clip - clips.data()));
            }
            rig.renderer.release(rig.renderer.upload(strip.with_clips(clips)));
        }
    };
    come_and_go(0);
    const std::size_t before = bytes_in_use();
    come_and_go(20);
    EXPECT_LT(bytes_in_use(), before + 50'000) << "2,000 clips would take ten times that";
}

TEST(GlAtlas, ARefusedTextureIsAnErrorThatKeepsTheArt) {
    LedgerRig rig({2, 1});
    const Sprite keeper = rig.sprite(drawing({"gb"}));
    const Sheet large = Sheet::from_image(Image({300, 300}, red));
    const Sheet many = Sheet::from_image(Image({64, 64}, red), {.grid = {1, 1}});
    TextureLedger::grants_left = 0;
    for (const Sheet& sheet : {large, many}) {
        EXPECT_TRUE(
            refuses(ErrorCode::over_limit, {"(image)", "no memory"}, [&] { return rig.renderer.upload(sheet); }));
        EXPECT_TRUE(refuses(ErrorCode::over_limit, {"no memory"}, [&] { rig.renderer.replace(keeper.sheet, sheet); }));
    }
    TextureLedger::grants_left = -1;
    EXPECT_EQ(rig.draw(keeper), drawing({"gb"}));
    EXPECT_EQ(rig.draw(Sprite{rig.renderer.upload(large)}), drawing({"rr"}));
}

TEST(GlAtlas, RandomChangesAndRefusalsKeepEverySheetsPixels) {
    constexpr Size view{24, 24};
    int refusals = 0;
    for (const auto& [cap, pages_a_bank] : {std::pair{0, 0}, {200, 0}, {128, 3}}) {
        LedgerRig rig(view, {.max_texture_size = cap}, {.pages_a_bank = pages_a_bank});
        Dice dice(static_cast<unsigned>(cap));
        std::vector<std::pair<SheetId, Image>> live;
        for (int round = 0; round < 160 || !live.empty(); ++round) {
            const Image image =
                noise(dice, dice.one_in(9) ? Size{120, 110} : Size{dice.whole(1, 60), dice.whole(1, 60)});
            const Sheet sheet = Sheet::from_image(image, {.anchor = Vec2{0, 0}});
            const auto chosen = live.begin() + dice.whole(0, std::max(static_cast<int>(live.size()), 1) - 1);
            TextureLedger::grants_left = dice.whole(-2, 1);
            try {
                if (round < 160 && (live.empty() || !dice.one_in(round < 100 ? 3 : 1))) {
                    live.emplace_back(rig.renderer.upload(sheet), image);
                } else if (round < 160 && dice.one_in(2)) {
                    rig.renderer.replace(chosen->first, sheet);
                    chosen->second = image;
                } else {
                    rig.renderer.release(chosen->first);
                    live.erase(chosen);
                }
            } catch (const Error& error) {
                ASSERT_THAT(error.what(), HasSubstr("no memory"));
                ++refusals;
            }
            TextureLedger::grants_left = -1;
            for (std::size_t i = round % 8; i < live.size(); i += 8) {
                ASSERT_EQ(rig.draw(Sprite{live[i].first}), shown_in(view, live[i].second)) << cap << ", " << round;
            }
        }
    }
    EXPECT_GT(refusals, 3);
}

#ifndef __EMSCRIPTEN__
TEST(GlAtlas, ACallFromAThreadWithNoContextIsAnErrorThatKeepsTheArt) {
    Rig rig({1, 1});
    const Sprite keeper = rig.sprite(drawing({"g"}));
    const Sheet large = Sheet::from_image(Image({300, 300}, red));
    Crowd crowd(rig.renderer);
    const std::vector<std::function<void()>> calls{
        [&] { static_cast<void>(rig.renderer.upload(large)); },
        [&] { rig.renderer.replace(keeper.sheet, large); },
        [&] { rig.renderer.release(keeper.sheet); },
        [&] { static_cast<void>(rig.renderer.compile("vec4 shade(vec2 at) { return vec4(1); }")); },
        [&] { rig.renderer.warm_up(); },
        [&] {
            rig.renderer.draw({&keeper, 1}, rig.view, {});
        },
        [&] {
            rig.renderer.draw({&keeper, 1}, rig.view, {}, {.target = DrawTarget{{1, 1}}});
        },
        [&] { crowd.add(keeper); },
        [&] { crowd.draw(rig.view, {}); }};
    for (const std::function<void()>& call : calls) {
        EXPECT_TRUE(refuses(ErrorCode::no_context, {"this thread"}, [&] {
            std::async(std::launch::async, call).get();
        })) << &call - calls.data();
    }
    EXPECT_EQ(rig.draw(keeper), drawing({"g"}));
}
#endif

} // namespace
} // namespace flipbook::test
