// A render target as a sprite, in an interface, blurred, and following a camera.

#include "support/gl.hpp"
#include "support/gl_spy.hpp"
#include "support/painter.hpp"

#include <flipbook/compose.hpp>

namespace flipbook::test {
namespace {

void paint_with(Rig& rig, RenderTarget& target, const Image& image) {
    const Art art = rig.renderer.load(Sheet::from_image(image, {.anchor = Vec2{0, 0}}));
    target.paint(clear, [&] { rig.renderer.draw(art.sprite(), ortho(target.size()), {}); });
}

TEST(GlTargetSprite, IsDrawnAsASheetOfItsPixelsWouldBe) {
    Rig rig({70, 60});
    Dice dice(8);
    const Image image = random_frame(dice, {32, 16});
    RenderTarget target(rig.renderer, image.size);
    paint_with(rig, target, image);
    const Art art = rig.renderer.load(Sheet::from_image(image));
    const ShaderId shader = rig.renderer.compile("vec4 shade(vec2 at) { return sprite_color(at + vec2(2, 1)).bgra; }");
    for (int trial = 0; trial < 16; ++trial) {
        const Sprite like{.position = {35.2, 30.3},
                          .scale = Vec2{1, -1} * std::array{2.0F, 1.3F, 0.24F}[trial % 3],
                          .rotation = trial % 5 == 4 ? 0.6F : 0,
                          .tint = {255, dice.byte(), 200, 230},
                          .blend = static_cast<Blend>(trial / 4)};
        const DrawOptions options{.filter = static_cast<Filter>(trial % 4),
                                  .shader = trial % 8 == 1 ? shader : ShaderId{}};
        const Image expected = rig.draw(art.sprite(like), options, {90, 120, 60});
        EXPECT_LE(pixels_off_by(8, rig.draw(target.sprite(like), options, {90, 120, 60}), expected),
                  like.rotation != 0 ? 20 : 0)
            << trial;
    }
}

TEST(GlTargetSprite, ManyShareADrawAndFollowEachPaintWithNoReading) {
    Rig rig({12, 1});
    rig.renderer = Renderer(GlSpy::loader(rig.target.loader()), on_tested_path());
    std::vector<RenderTarget> targets;
    Crowd crowd(rig.renderer);
    SpriteList list;
    for (int i = 0; i < 12; ++i) {
        list.add(targets.emplace_back(rig.renderer, Size{1, 1}).sprite({.position = {i + 0.5, 0.5}}));
        targets.back().paint(i % 2 == 0 ? red : blue, {});
    }
    crowd.add_all(list);
    EXPECT_EQ(rig.draw(list), drawing({"rbrbrbrbrbrb"}));
    EXPECT_EQ(rig.stats.draw_calls, 1);
    EXPECT_EQ(GlSpy::watch([&] { rig.renderer.draw(list, rig.view, {}); }).count("glDraw"), 1) << "nothing has changed";
    targets[3].paint(green, {});
    EXPECT_EQ(GlSpy::watch([&] { crowd.draw(rig.view, {}); }).count("glReadPixels"), 0);
    targets.pop_back();
    EXPECT_EQ(rig.draw(crowd), drawing({"rbrgrbrbrbrk"}));
    EXPECT_EQ(rig.stats.skipped, 1);
    EXPECT_EQ(rig.renderer.pick(list, {3.5, 0.5}, {}), 3);
}

TEST(GlTargetSprite, DrawnIntoItselfItShowsItsLastPicture) {
    Rig rig({4, 1});
    RenderTarget trail(rig.renderer, {4, 1});
    const Sprite before = trail.sprite({.position = {2, 0.5}, .tint = {128, 128, 128}});
    for (int x = 0; x < 3; ++x) {
        SpriteList list;
        list.add(before);
        add_rectangle(list, {.position = {x, 0}}, {1, 1});
        trail.paint(black, [&] { rig.renderer.draw(list, ortho(trail.size()), {}); });
    }
    const Image picture = trail.read();
    EXPECT_LE(distance(picture.at(0, 0), {64, 64, 64}), 1);
    EXPECT_LE(distance(picture.at(1, 0), {128, 128, 128}), 1);
    EXPECT_EQ(picture.at(2, 0), white);
    EXPECT_EQ(picture.at(3, 0), black);

    EXPECT_THROW(trail.paint(black, [&] { trail.resize({5, 1}); }), Error);
    EXPECT_THROW(trail.paint(black, [&] { static_cast<void>(trail.follow({})); }), Error);
    trail.resize({5, 1});
    EXPECT_EQ(trail.read().size, (Size{5, 1}));
}

TEST(GlTargetSprite, KeepsItsPictureAsTheAtlasGrowsAndShrinks) {
    Rig rig({2, 2}, {.max_texture_size = 1024});
    std::vector<Art> bulk{rig.renderer.load(Sheet::from_image(Image({1000, 1000}, white)))};
    RenderTarget target(rig.renderer, {2, 2});
    paint_with(rig, target, drawing({"rg", "b."}));
    const Sprite sprite = target.sprite({.position = {1, 1}});
    for (const int more : {0, 2, 0}) {
        EXPECT_EQ(rig.draw(sprite), drawing({"rg", "bk"}));
        bulk.clear();
        while (std::ssize(bulk) < more) {
            bulk.push_back(rig.renderer.load(Sheet::from_image(Image({1000, 1000}, white))));
        }
    }
    // So tall a picture is stored lying down.
    target.resize({2, 600});
    Image tall({2, 600}, white);
    std::tie(tall.at(1, 299), tall.at(0, 300)) = std::pair(red, green);
    paint_with(rig, target, tall);
    EXPECT_EQ(rig.draw(sprite), drawing({"wr", "gw"}));
    EXPECT_TRUE(refuses(ErrorCode::over_limit, {"render target", "1023x2"}, [&] { target.resize({1023, 2}); }));
    EXPECT_EQ(rig.draw(sprite), drawing({"wr", "gw"}));
    rig.renderer.restore(rig.target.loader());
    EXPECT_EQ(rig.draw(sprite), drawing({"kk", "kk"}));
}

TEST(GlTargetSprite, CanBeAMaskAndHaveItsOwnFilter) {
    Rig rig({4, 1});
    RenderTarget target(rig.renderer, {2, 1});
    paint_with(rig, target, drawing({".w"}));
    const Sprite sprite = target.sprite({.position = {2, 0.5}, .scale = {2, 1}});
    SpriteList list;
    const GroupScope scope = list.group({.mask = sprite});
    add_rectangle(list, {.tint = red}, {4, 1});
    EXPECT_EQ(rig.draw(list), drawing({"kkrr"}));
    target.set_filter(Filter::linear);
    EXPECT_LE(distance(rig.draw(sprite).at(1, 0), {64, 64, 64}), 2);
}

TEST(GlTargetSprite, ForAnInterfaceItIsUprightAndNotPremultiplied) {
    Rig rig({1, 1});
    RenderTarget target(rig.renderer, {2, 2});
    Image image = drawing({"rg", ".."});
    image.at(1, 0) = {0, 255, 100, 102};
    paint_with(rig, target, image);
    const auto stored = [&] { return rig.renderer.sheet_from_texture({target.ui_texture(), {2, 2}}).image(0); };
    EXPECT_TRUE(within(1, stored(), image));
    target.paint({200, 100, 50, 204}, {});
    EXPECT_TRUE(within(1, stored(), Image({2, 2}, {200, 100, 50, 204})));
}

/// The share of a Gaussian about `at` that lies between two places.
double gaussian_share(double at, double from, double to, double deviation) {
    return (std::erf((to - at) / deviation / std::sqrt(2.0)) - std::erf((from - at) / deviation / std::sqrt(2.0))) / 2;
}

TEST(GlTargetEffects, ABlurIsAGaussianAtAnyRadius) {
    Rig rig({1, 1});
    const Size size{101, 77};
    RenderTarget target(rig.renderer, size);
    SpriteList list;
    // It reaches the left edge, which counts as going on.
    add_rectangle(list, {.position = {0, 20}}, {45, 31});
    for (const float radius : {1.5F, 5.0F, 6.5F, 14.0F, 40.0F}) {
        target.paint(black, [&] { rig.renderer.draw(list, ortho(size), {}); });
        target.blur(radius);
        EXPECT_TRUE(within(4, target.read(),
                           sampled_centres(size,
                                           [&](Spot p) {
                                               const auto grey = static_cast<std::uint8_t>(
                                                   std::lround(255 * gaussian_share(p.real(), -1e9, 45, radius) *
                                                               gaussian_share(p.imag(), 20, 51, radius)));
                                               return Color{grey, grey, grey};
                                           })))
            << radius;
    }
    const Image before = target.read();
    target.blur(0);
    EXPECT_EQ(target.read(), before);
    EXPECT_TRUE(refuses(ErrorCode::over_limit, {"0 to 256"}, [&] { target.blur(300); }));
    EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"radius"}, [&] { target.blur(NAN); }));
    EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"threshold"}, [&] { target.glow({.threshold = 1}); }));
}

TEST(GlTargetEffects, OnlyWhatIsBrightGlows) {
    Rig rig({1, 1});
    const Size size{90, 40};
    RenderTarget target(rig.renderer, size);
    SpriteList list;
    add_rectangle(list, {.position = {15, 15}, .tint = {255, 0, 0}}, {10, 10});
    add_rectangle(list, {.position = {60, 15}, .tint = {0, 120, 0}}, {10, 10});
    target.paint(black, [&] { rig.renderer.draw(list, ortho(size), {}); });
    const Image before = target.read();
    target.glow({.radius = 4, .threshold = 0.5F, .strength = 1.5F});
    EXPECT_TRUE(within(4, target.read(), sampled_centres(size, [&](Spot p) {
                           Color color = before.at(static_cast<int>(p.real()), static_cast<int>(p.imag()));
                           color.r = static_cast<std::uint8_t>(
                               std::min(color.r + 1.5 * 255 * gaussian_share(p.real(), 15, 25, 4) *
                                                      gaussian_share(p.imag(), 15, 25, 4),
                                        255.0));
                           return color;
                       })));
}

TEST(GlTargetFollowing, ALowResolutionViewGlidesAsAFullOneDoes) {
    const Size window{36, 28};
    Rig rig(window);
    Dice dice(2);
    Image world({40, 40});
    std::generate(world.pixels.begin(), world.pixels.end(), [&] {
        return Color{dice.byte(), dice.byte(), dice.byte()};
    });
    const Art art = rig.renderer.load(Sheet::from_image(world, {.anchor = Vec2{0, 0}}));
    RenderTarget coarse(rig.renderer, {9, 7});
    for (int step = 0; step < 9; ++step) {
        const Camera wanted{.center = Vec2{20, 20} + Vec2{0.25, -0.5} * static_cast<float>(step)};
        const Camera camera = coarse.follow(wanted);
        coarse.paint(red, [&] { rig.renderer.draw(art.sprite(), camera, {}); });
        coarse.show();
        const auto in_world = [&](Spot p) { return (p - Spot(18, 14)) / 4.0 + spot_of(wanted.center); };
        EXPECT_EQ(rig.target.read(), sampled_centres(window,
                                                     [&](Spot p) {
                                                         return world.at(static_cast<int>(in_world(p).real()),
                                                                         static_cast<int>(in_world(p).imag()));
                                                     }))
            << step;
        EXPECT_LT(std::abs(spot_of(camera.to_world(coarse.to_picture({5, 9}, window))) - in_world({5, 9})), 1e-4);
    }
    EXPECT_EQ(coarse.read().size, (Size{9, 7}));
    EXPECT_EQ(rig.draw(coarse.sprite({.position = {4.5, 3.5}})).at(8, 6), coarse.read().at(8, 6));
}

} // namespace
} // namespace flipbook::test
