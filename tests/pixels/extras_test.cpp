#include "support/gl.hpp"
#include "support/gl_spy.hpp"

namespace flipbook::test {
namespace {

constexpr std::array<Color, 4> inks{{{200, 40, 30}, {201, 40, 30}, {10, 250, 90}, {0, 0, 0}}};

/// Sprites with every extra and every blend, and what they should look like by a model that knows none of the shaders.
class ExtrasScene {
public:
    static constexpr Size size{60, 40};
    static constexpr Color background{90, 140, 200};

    ExtrasScene(unsigned seed, Renderer& renderer, bool crops) : dice_(seed) {
        std::generate(art_.pixels.begin(), art_.pixels.end(), [&] {
            Color ink = inks[dice_.whole(0, 3)];
            // Translucent, the first two inks are the same to the atlas.
            ink.a = ink.r < 200 && dice_.one_in(3) ? 140 : 255;
            return dice_.one_in(5) ? clear : ink;
        });
        id_ = renderer.upload(Sheet::from_image(art_, {.anchor = Vec2{0, 0}}));
        for (int i = 0; i < 60; ++i) {
            std::vector<ColorSwap> swaps(dice_.whole(0, 3));
            std::generate(swaps.begin(), swaps.end(), [&] {
                return ColorSwap{
                    inks[dice_.whole(0, 3)],
                    {dice_.byte(), dice_.byte(), dice_.byte(), dice_.one_in(4) ? dice_.byte() : std::uint8_t{255}}};
            });
            SpriteExtras extras{.palette = swaps.empty() ? PaletteId{} : renderer.add_palette(swaps)};
            if (crops && dice_.one_in(2)) {
                extras.crop = {1.0F * dice_.whole(-1, 3), 1.0F * dice_.whole(0, 3), 1.0F * dice_.whole(3, 9),
                               1.0F * dice_.whole(2, 7)};
            }
            if (dice_.one_in(2)) {
                extras.sort_y = dice_.whole(0, size.height);
            }
            list.add(random_sprite(), extras);
            looks_.push_back(look_of(swaps, extras.crop));
        }
    }

    [[nodiscard]] Canvas model(bool smoothing) const {
        std::vector<std::size_t> order(list.size());
        std::iota(order.begin(), order.end(), 0);
        const auto rank = [&](std::size_t i) {
            return std::pair(list.sprites()[i].layer, list.extras()[i].sort_y.value_or(list.sprites()[i].position.y));
        };
        std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) { return rank(a) < rank(b); });
        Canvas canvas(size, background);
        for (const std::size_t i : order) {
            canvas.draw(looks_[i], {}, list.sprites()[i], {size, {30, 20}}, smoothing);
        }
        return canvas;
    }

    SpriteList list;

private:
    Sprite random_sprite() {
        return {.sheet = id_,
                .position = {dice_.whole(-20, size.width + 20), dice_.whole(-5, size.height)},
                .scale = {dice_.whole(1, 3) * (dice_.one_in(3) ? -1 : 1), dice_.whole(1, 3)},
                .rotation = dice_.one_in(4) ? dice_.real(-3, 3) : 0,
                .tint = dice_.one_in(3) ? Color{dice_.byte(), dice_.byte(), dice_.byte(), dice_.byte()} : white,
                .layer = static_cast<std::int16_t>(dice_.whole(0, 1)),
                .blend = static_cast<Blend>(dice_.whole(0, 3))};
    }

    [[nodiscard]] Image look_of(const std::vector<ColorSwap>& swaps, const Crop& crop) const {
        Image look = art_;
        for (int y = 0; y < look.size.height; ++y) {
            for (int x = 0; x < look.size.width; ++x) {
                Color& texel = look.at(x, y);
                const auto swap = std::find_if(swaps.begin(), swaps.end(), [&](ColorSwap each) {
                    return each.from == Color{texel.r, texel.g, texel.b};
                });
                if (swap != swaps.end()) {
                    texel = {swap->to.r, swap->to.g, swap->to.b,
                             static_cast<std::uint8_t>((texel.a * swap->to.a + 127) / 255)};
                }
                texel = x >= crop.left && x < crop.right && y >= crop.top && y < crop.bottom ? texel : clear;
            }
        }
        return look;
    }

    Dice dice_;
    Image art_{{8, 6}};
    SheetId id_;
    std::vector<Image> looks_;
};

TEST(GlExtras, EveryWayMatchesTheModel) {
    const std::array<std::pair<RendererOptions, detail::Tuning>, 4> ways{
        {{{}, {}},
         {{.plain = true}, {}},
         {{.occlusion = false}, {}},
         {{}, {.streaming = detail::Streaming::texture, .dual_source = false}}}};
    unsigned seed = 0;
    for (const auto& [options, tuning] : ways) {
        Rig rig(ExtrasScene::size);
        rig.renderer = detail::tuned_renderer(rig.target.loader(), on_tested_path(options), tuning);
        insist_on_occlusion(rig.renderer);
        const bool in_one_draw = tuning.dual_source && rig.gl.dual_source;
        EXPECT_TRUE(rig.gl.dual_source || rig.gl.es);
        for (const Filter filter : {Filter::nearest, Filter::nearest, Filter::linear}) {
            SCOPED_TRACE(++seed);
            const ExtrasScene scene(seed, rig.renderer, filter == Filter::nearest);
            const Canvas model = scene.model(filter == Filter::linear);
            const int levels = filter == Filter::linear ? 4 : 1;
            const DrawOptions drawn{.filter = filter, .sort = Sort::y};
            EXPECT_TRUE(model.admits(rig.draw(scene.list, drawn, ExtrasScene::background), levels));
            EXPECT_EQ(rig.stats.draw_calls == 1, in_one_draw);
            Crowd crowd(rig.renderer);
            crowd.add_all(scene.list);
            EXPECT_TRUE(model.admits(rig.draw(crowd, drawn, ExtrasScene::background), levels));
            EXPECT_EQ(rig.stats.draw_calls == 1, in_one_draw);
        }
    }
}

TEST(GlExtras, BlendsNeedNoExtrasAndShareADrawWhereTheyCan) {
    for (const bool dual_source : {true, false}) {
        Rig rig({5, 1});
        rig.renderer = detail::tuned_renderer(rig.target.loader(), on_tested_path(), {.dual_source = dual_source});
        std::vector<Sprite> sprites(5, rig.sprite(Image({1, 1}, {51, 102, 255})));
        const std::array blends{Blend::normal, Blend::additive, Blend::multiply, Blend::multiply, Blend::screen};
        for (int i = 0; i < 5; ++i) {
            sprites[i].position.x = i;
            sprites[i].blend = blends[i];
        }
        Image wanted({5, 1});
        wanted.pixels = {{51, 102, 255}, {151, 255, 255}, {20, 80, 50}, {20, 80, 50}, {131, 222, 255}};
        EXPECT_TRUE(within(1, rig.draw(sprites, {}, {100, 200, 50}), wanted));
        EXPECT_EQ(rig.stats.draw_calls, dual_source && rig.gl.dual_source ? 1 : 3);
        rig.draw(sprites, {.restore_state = false});
        EXPECT_EQ(rig.gl.integer(GL_BLEND_DST_RGB), GL_ONE_MINUS_SRC_ALPHA);
    }
}

TEST(GlExtras, AJumperKeepsItsPlace) {
    Rig rig({1, 4}, {}, Rig::with_depth);
    SpriteList list;
    list.add(rig.sprite(drawing({"r", "r", "r"}), {0, 0}), {.sort_y = 2});
    list.add(rig.sprite(drawing({"g", "g", "g"}), {0, 1}), {.sort_y = NAN});
    Crowd crowd(rig.renderer);
    const std::vector<SpriteId> ids = crowd.add_all(list);
    for (const Depth depth : {Depth::order, Depth::test}) {
        EXPECT_EQ(rig.draw(crowd, {.sort = Sort::y, .depth = depth}), drawing({"r", "r", "r", "g"}));
        EXPECT_EQ(rig.draw(list, {.sort = Sort::y, .depth = depth}), drawing({"r", "r", "r", "g"}));
    }
    EXPECT_LE(rig.stats.upload_bytes, 2 * 32 + 16) << "the shader has no need of a sort key";
    EXPECT_EQ(rig.renderer.pick(list.sprites(), {0.5, 1.5}, {}, {.sort = Sort::y, .extras = list.extras()}), 0);
    EXPECT_EQ(crowd.pick({0.5, 1.5}, {}, Sort::y), ids[0]);
    crowd.set_extras(ids[0], {.sort_y = 0.5});
    EXPECT_EQ(rig.draw(crowd, {.sort = Sort::y}), drawing({"r", "g", "g", "g"}));
    EXPECT_EQ(crowd.extras(ids[0]), SpriteExtras{.sort_y = 0.5});
    crowd.remove(ids[0]);
    EXPECT_EQ(crowd.extras(crowd.add(list.sprites()[0])), SpriteExtras{});
}

TEST(GlExtras, FollowTheirSpritesThroughThreadsAndCulling) {
    Rig rig({64, 1}, {.threads = 2});
    SpriteList list;
    Sprite sprite = rig.sprite(drawing({"r"}));
    const PaletteId to_green = rig.renderer.add_palette(std::array{ColorSwap{red, green}});
    Image wanted({64, 1}, black);
    for (int i = 0; i < 140'000; ++i) {
        sprite.position.x = i % 2'000 == 0 ? i / 2'000 : -50;
        list.add(sprite, {.palette = i % 3 == 0 ? to_green : PaletteId{}});
    }
    for (int x = 0; x < 64; ++x) {
        wanted.at(x, 0) = x % 3 == 0 ? green : red;
    }
    EXPECT_EQ(rig.draw(list), wanted);
}

TEST(GlExtras, ACropIsTheSameAtEveryMipmap) {
    Rig rig({8, 1});
    Sprite bar = rig.sprite(Image({64, 8}, red));
    bar.scale = {0.125, 0.125};
    const std::array<SpriteExtras, 1> extras{{{.crop = {.left = 16, .top = NAN, .right = 41, .bottom = INFINITY}}}};
    EXPECT_EQ(rig.draw(bar, {.filter = Filter::smooth, .extras = extras}), drawing({"kkrrrkkk"}));
    EXPECT_EQ(rig.renderer.pick({&bar, 1}, {4.5, 0.5}, {}, {.extras = extras}), 0);
    EXPECT_EQ(rig.renderer.pick({&bar, 1}, {5.5, 0.5}, {}, {.extras = extras}), std::nullopt);
}

TEST(GlExtras, AThousandPalettesShareOneDrawAndAStaleOneSwapsNothing) {
    Rig rig({40, 25});
    SpriteList list;
    Sprite sprite = rig.sprite(drawing({"r"}));
    Image wanted({40, 25});
    for (int i = 0; i < 1000; ++i) {
        const auto [y, x] = std::div(i, 40);
        wanted.at(x, y) = {static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(y), 200};
        sprite.position = {x, y};
        list.add(sprite, {.palette = rig.renderer.add_palette(
                              std::array{ColorSwap{blue, white}, ColorSwap{red, wanted.at(x, y)}})});
    }
    EXPECT_EQ(rig.draw(list, {.filter = Filter::pixel_art}), wanted);
    EXPECT_EQ(rig.stats.draw_calls, 1);
    for (const int gone : {0, 1, 2, 1, 999}) {
        rig.renderer.remove_palette(list.extras()[gone].palette);
        wanted.pixels[gone] = red;
    }
    static_cast<void>(rig.renderer.add_palette(std::vector(5, ColorSwap{red, green})));
    EXPECT_EQ(rig.draw(list), wanted);
    rig.renderer.restore(rig.target.loader());
    EXPECT_EQ(rig.draw(list), wanted);
    EXPECT_TRUE(
        refuses(ErrorCode::over_limit, {"257"}, [&] { return rig.renderer.add_palette(std::vector<ColorSwap>(257)); }));
}

TEST(GlExtras, AShaderHasItsDataAndItsMarginEvenFromOffScreen) {
    Rig rig({12, 1});
    const ShaderId beam = rig.renderer.compile(
        "vec4 shade(vec2 at) { return at.x < 0.0 || at.x > 1.0 ? flipbook_data : sprite_color(at); }", {.margin = 4});
    SpriteList list;
    Sprite sprite = rig.sprite(drawing({"w"}), {-17, 0});
    sprite.scale = {4, 1};
    list.add(sprite, {.data = {0, 1, 0, 1}});
    sprite.position.x = 9;
    sprite.scale = {1, 1};
    list.add(sprite, {.data = {0, 0, 1, 1}});
    Crowd crowd(rig.renderer);
    crowd.add_all(list);
    sprite.position.x = 5000;
    for (int i = 0; i < 20; ++i) {
        crowd.add(sprite);
    }
    EXPECT_EQ(rig.draw(list, {.shader = beam}), drawing({"gggkkbbbbwbb"}));
    EXPECT_EQ(rig.draw(crowd, {.shader = beam}), drawing({"gggkkbbbbwbb"}));
    // What compute shaders drop is not counted.
    EXPECT_EQ(rig.stats.drawn, rig.gl.has_compute() && on_tested_path().compute == Compute::always ? 22 : 2);
    EXPECT_EQ(rig.draw(list.sprites(), {.shader = beam}), drawing({"kkkkkkkkkwkk"}));
    EXPECT_TRUE(
        refuses(ErrorCode::invalid_argument, {"margin"}, [&] { return rig.renderer.compile("", {.margin = -1}); }));
}

TEST(GlExtras, PickingCanKeepToLayers) {
    Rig rig({1, 1});
    std::vector<Sprite> sprites(3, rig.sprite(drawing({"r"})));
    Crowd crowd(rig.renderer);
    std::vector<SpriteId> ids(3);
    for (std::int16_t layer = 0; layer < 3; ++layer) {
        sprites[layer].layer = layer;
        ids[layer] = crowd.add(sprites[layer]);
    }
    EXPECT_EQ(rig.renderer.pick(sprites, {0.5, 0.5}, {}, {}), 2);
    EXPECT_EQ(rig.renderer.pick(sprites, {0.5, 0.5}, {}, {.highest_layer = 1}), 1);
    EXPECT_EQ(rig.renderer.pick(sprites, {0.5, 0.5}, {}, {.lowest_layer = 3}), std::nullopt);
    EXPECT_EQ(crowd.pick({0.5, 0.5}, {}, {.highest_layer = 0}), ids[0]);
}

TEST(GlExtras, AWarmUpCoversThemAndTheirCountIsChecked) {
    Rig rig({1, 1});
    rig.renderer = Renderer(GlSpy::loader(rig.target.loader()), on_tested_path());
    SpriteList list;
    Sprite sprite = rig.sprite(drawing({"r"}));
    sprite.blend = Blend::screen;
    list.add(sprite, {.crop = {.left = 0}});
    Crowd crowd(rig.renderer);
    crowd.add_all(list);
    rig.target.clear(blue);
    rig.renderer.warm_up({.extras = list.extras()});
    crowd.warm_up();
    EXPECT_EQ(rig.target.read(), drawing({"b"}));
    EXPECT_EQ(GlSpy::watch([&] { EXPECT_EQ(rig.draw(list), rig.draw(crowd)); }).count("glCompileShader"), 0);
    EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"2 sprites but 1 extras"},
                        [&] { return rig.draw(std::vector(2, sprite), {.extras = list.extras()}); }));
    EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"set_extras"},
                        [&] { return rig.draw(crowd, {.extras = list.extras()}); }));
}

} // namespace
} // namespace flipbook::test
