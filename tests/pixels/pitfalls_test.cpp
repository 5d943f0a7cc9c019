// Faults that sprite renderers are known for.

#include "support/gl.hpp"

#include <set>

namespace flipbook::test {
namespace {

constexpr std::array all_filters{Filter::nearest, Filter::linear, Filter::pixel_art, Filter::smooth};

int first_column_of(const Image& image, Color color) {
    return static_cast<int>(std::find(image.pixels.begin(), image.pixels.end(), color) - image.pixels.begin()) %
           image.size.width;
}

void expect_no_bleeding(Rig& rig, const std::function<Image()>& read) {
    Image strip({48, 16});
    for (int i = 0; i < 48 * 16; ++i) {
        strip.pixels[i] = std::array{red, green, blue}.at(i % 48 / 16);
    }
    const Sheet sheet = Sheet::from_image(strip, {.grid = {16, 16}});
    Sprite sprite{rig.renderer.upload(sheet), sheet.hold(1)};
    for (int i = 0; i < 24 * 8; ++i) {
        const float scale = 0.32F + static_cast<float>(i % 24) * 2.58F / 23;
        sprite.scale = {scale, scale};
        sprite.position = Vec2{40 + i % 7 / 7.0, 40 + i % 4 / 4.0};
        sprite.rotation = i / 24 % 2 == 0 ? 0 : 0.5236F;
        rig.target.clear(black);
        rig.renderer.draw({&sprite, 1}, rig.view, {}, {all_filters.at(i / 48)});
        const Image image = read();
        ASSERT_TRUE(std::none_of(image.pixels.begin(), image.pixels.end(), [](Color c) { return c.r + c.b > 0; })) << i;
        ASSERT_EQ(image.at(40, 40), green) << i;
    }
}

TEST(GlPitfalls, TheNextFrameNeverBleedsIn) {
    Rig rig({80, 80});
    expect_no_bleeding(rig, [&] { return rig.target.read(); });
    const HostTarget multisampled(rig, 4);
    expect_no_bleeding(rig, [&] { return multisampled.read(); });
}

TEST(GlPitfalls, TilesLeaveNoSeams) {
    Rig rig({64, 64});
    std::vector<Sprite> tiles(25, rig.sprite(Image({16, 16}, white)));
    for (int step = 0; step <= 50; ++step) {
        rig.view =
            Camera{{64, 64}, {40 + step % 5 * 0.25, 40 + step % 3 * 0.37}, 1 + static_cast<float>(step) / 100}.matrix();
        for (int variant = 0; variant < 8; ++variant) {
            const std::uint8_t alpha = variant < 4 ? 255 : 128;
            for (int i = 0; i < 25; ++i) {
                tiles[i].position = {i % 5 * 16, i / 5 * 16};
                tiles[i].tint.a = alpha;
            }
            ASSERT_TRUE(
                within(1, rig.draw(tiles, {all_filters.at(variant % 4)}), Image({64, 64}, {alpha, alpha, alpha})))
                << step << ' ' << variant;
        }
    }
}

TEST(GlPitfalls, ClearBlackLeavesNoDarkFringe) {
    Rig rig({32, 32});
    Sprite sprite = rig.sprite(drawing({"....", ".ww.", ".w..", "...."}));
    sprite.scale = {8, 8};
    EXPECT_TRUE(within(1, rig.draw(sprite, {Filter::linear}, white), Image({32, 32}, white)));
    EXPECT_GT(rig.draw(sprite, {Filter::linear}).at(12, 12).r, 240);
}

TEST(GlPitfalls, NothingIsPremultipliedTwice) {
    Rig rig({1, 1});
    const Sheet sheet =
        Sheet::from_image(Image({1, 1}, {128, 128, 128, 128}), {.premultiplied = true, .anchor = Vec2{0, 0}});
    EXPECT_EQ(rig.draw(Sprite{rig.renderer.upload(sheet)}).at(0, 0), (Color{128, 128, 128}));
}

TEST(GlPitfalls, SnappedSpritesDoNotJitter) {
    Rig rig({64, 4});
    const std::array pair{rig.sprite(drawing({"r"}), {10.3, 1}), rig.sprite(drawing({"g"}), {20.7, 1})};
    for (const Filter filter : all_filters) {
        std::set<int> gaps;
        std::set<int> places;
        for (int step = 0; step < 60; ++step) {
            rig.view = Camera{{64, 4}, {28 + step * 0.05, 2}}.matrix();
            const Image image = rig.draw(pair, {.filter = filter, .snap = true});
            ASSERT_EQ(count_of(image, red) + count_of(image, green), 2);
            gaps.insert(first_column_of(image, green) - first_column_of(image, red));
            places.insert(first_column_of(image, red));
        }
        EXPECT_THAT(gaps, ElementsAre(11));
        EXPECT_EQ(places.size(), 4);
    }
}

TEST(GlPitfalls, AFollowedSpriteStandsStill) {
    for (const auto& [side, width, zoom] :
         {std::tuple{15, 320, 1.0F}, {16, 321, 1.0F}, {15, 321, 1.0F}, {5, 321, 3.0F}, {16, 320, 1.0F}}) {
        const Size viewport{width, width - 300};
        Rig rig(viewport);
        Sprite hero{rig.renderer.upload(Sheet::from_image(Image({side, side}, red)))};
        Crowd crowd(rig.renderer);
        const SpriteId member = crowd.add(hero);
        rig.view = Camera{viewport, {}, zoom}.matrix();
        const Image first = rig.draw(hero, {.snap = true});
        EXPECT_EQ(count_of(first, red), side * side * zoom * zoom);
        for (int frame = 0; frame < 120; ++frame) {
            hero.position = {-30 + frame * 0.37, 2000 + frame * 0.25};
            crowd.set(member, hero);
            rig.view = Camera{viewport, hero.position, zoom}.matrix();
            const DrawOptions options{.filter = frame % 3 == 0 ? Filter::linear : Filter::nearest, .snap = true};
            ASSERT_TRUE(within(1, frame % 5 == 0 ? rig.draw(crowd, options) : rig.draw(hero, options), first))
                << side << " in " << width << ", frame " << frame;
        }
    }
}

TEST(GlPitfalls, EqualDepthsKeepTheirOrder) {
    Rig rig({25, 20}, {.occlusion = false});
    Dice dice(2);
    Sprite dot = rig.sprite(drawing({"w"}));
    for (int frame = 0; frame < 10; ++frame) {
        std::vector<Sprite> sprites;
        for (int i = 0; i < 1000; ++i) {
            const int pair = i * 7 % 500;
            dot.position = {pair % 25, pair / 25};
            dot.layer = static_cast<std::int16_t>(pair % 3 * 3000);
            dot.tint = i < 500 ? red : green;
            sprites.push_back(dot);
            dot.position = {dice.real(0, 25), dice.real(0, 20)};
            dot.layer = -1;
            dot.tint = blue;
            sprites.insert(sprites.end(), dice.whole(0, 2), dot);
        }
        EXPECT_EQ(count_of(rig.draw(sprites, {.sort = static_cast<Sort>(frame % 3)}), green), 500);
        EXPECT_EQ(rig.stats.draw_calls, 1);
    }
}

TEST(GlPitfalls, MirroringRespectsTrim) {
    Rig rig({32, 1});
    const Sheet sheet = Sheet::from_image(drawing({"..rwwwwwwwww...................."}));
    EXPECT_EQ(rig.draw({.sheet = rig.renderer.upload(sheet), .position = {16, 0.5}, .scale = {-1, 1}}, {}, clear),
              drawing({"....................wwwwwwwwwr.."}));
}

TEST(GlPitfalls, ThePivotStaysOnItsPixel) {
    Rig rig({20, 1});
    const Sheet sheet = Sheet::from_image(drawing({"wr.www.r..."}),
                                          {.rects = {{0, 0, 3, 1}, {3, 0, 8, 1}},
                                           .clips = {{.name = "narrow", .frames = {0}, .pivot = Vec2{1.5, 0}},
                                                     {.name = "wide", .frames = {1}, .pivot = Vec2{4.5, 0}}}});
    const SheetId id = rig.renderer.upload(sheet);
    for (int i = 0; i < 4; ++i) {
        EXPECT_EQ(first_column_of(rig.draw({id, sheet.play(i % 2, {}), {10.5, 0}, {i < 2 ? 1 : -1, 1}}), red), 10) << i;
    }
}

TEST(GlPitfalls, SixteenBitIndicesDoNotOverflow) {
    Rig rig({900, 660});
    const Sprite square = rig.sprite(Image({2, 2}, white));
    for (const int count : {16'383, 16'384, 16'385, 65'537}) {
        std::vector<Sprite> sprites(count, square);
        for (int i = 0; i < count; ++i) {
            sprites[i].position = {i % 300 * 3, i / 300 * 3};
        }
        EXPECT_EQ(count_of(rig.draw(sprites), white), 4 * count);
        EXPECT_EQ(rig.stats.draw_calls, 1);
    }
}

TEST(GlPitfalls, AStripWiderThanTheDeviceAllowsIsRepacked) {
    Rig rig({288, 8}, {.max_texture_size = 4096});
    Dice dice(3);
    Image strip({13'824, 8});
    std::generate(strip.pixels.begin(), strip.pixels.end(), [&] {
        return Color{dice.byte(), dice.byte(), dice.byte()};
    });
    const Sheet sheet = Sheet::from_image(strip, {.grid = {288, 8}});
    const SheetId id = rig.renderer.upload(sheet);
    for (int frame = 0; frame < 48; ++frame) {
        Image expected({288, 8});
        for (int y = 0; y < 8; ++y) {
            std::copy_n(&strip.at(frame * 288, y), 288, &expected.at(0, y));
        }
        ASSERT_TRUE(within(0, rig.draw({id, sheet.hold(frame), {144, 4}}), expected));
    }
    EXPECT_TRUE(refuses(ErrorCode::over_limit, {"13824x8", "4096x4096"}, [&] { return rig.sprite(strip); }));
}

TEST(GlPitfalls, AMinimisedWindowDrawsNothing) {
    Rig rig({4, 4});
    const Sprite sprite = rig.sprite(Image({4, 4}, red));
    rig.gl.Viewport(0, 0, 0, 0);
    rig.view = ortho({0, 0});
    EXPECT_TRUE(
        std::all_of(rig.view.values.begin(), rig.view.values.end(), [](float value) { return std::isfinite(value); }));
    EXPECT_EQ(count_of(rig.draw(sprite), black), 16);
    EXPECT_EQ(rig.stats.draw_calls, 0);
}

} // namespace
} // namespace flipbook::test
