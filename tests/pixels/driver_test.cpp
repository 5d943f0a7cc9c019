// What a driver sees of us: calls, queries, buffers and compiles.

#include "embedded_test_art.hpp"
#include "gl/target.hpp"
#include "support/gl.hpp"
#include "support/gl_spy.hpp"

#include <set>

namespace flipbook::test {
namespace {

using detail::Streaming;

struct SpiedRig : Rig {
    explicit SpiedRig(Size size, const RendererOptions& options = {}, const detail::Tuning& tuning = {}) : Rig(size) {
        renderer = detail::tuned_renderer(GlSpy::loader(target.loader()), on_tested_path(options), tuning);
    }
    GlSpy::Log watch(std::span<const Sprite> sprites, const DrawOptions& options = {}) {
        return GlSpy::watch([&] { stats = renderer.draw(sprites, view, {}, options); });
    }
    detail::Stream& ring() { return *detail::Access::internals(renderer)->stream; }
};

/// One-pixel sprites of random colours, and the picture that they make. Few are in view if `spread` is large.
struct Confetti {
    static constexpr Size size{200, 100};

    Confetti(const Sprite& dot, int count, int spread, int layers, Sort sort)
        : sprites(count, dot), picture(size, black) {
        Dice dice(static_cast<unsigned>(count));
        for (Sprite& sprite : sprites) {
            sprite.position = {dice.whole(0, size.width * spread - 1),
                               static_cast<float>(dice.whole(0, size.height - 1)) + dice.real(0, 0.25F)};
            sprite.tint = {dice.byte(), dice.byte(), dice.byte()};
            sprite.layer = static_cast<std::int16_t>(dice.whole(1, layers));
        }
        std::vector<Sprite> order = sprites;
        const auto key = [&](const Sprite& s) { return std::pair{s.layer, sort == Sort::y ? s.position.y : 0}; };
        std::stable_sort(order.begin(), order.end(), [&](const Sprite& a, const Sprite& b) { return key(a) < key(b); });
        for (const Sprite& sprite : order) {
            if (sprite.position.x < size.width) {
                picture.at(static_cast<int>(sprite.position.x), static_cast<int>(sprite.position.y)) = sprite.tint;
            }
        }
    }

    std::vector<Sprite> sprites;
    Image picture;
};

TEST(GlDriver, EveryWayOfSendingGivesTheSamePicture) {
    Rig rig(Confetti::size);
    std::vector<detail::Tuning> tunings{
        {.quads_an_instance = 1}, {.quads_an_instance = 256}, {.maps_system_memory = true}};
    for (const Streaming way : ways_of_streaming(rig.gl)) {
        tunings.push_back({.streaming = way});
    }
    const Sprite blank{};
    std::array crowds{Confetti(blank, 1, 1, 1, Sort::layer), Confetti(blank, 140'001, 9, 1, Sort::layer),
                      Confetti(blank, 70'003, 1, 3, Sort::layer), Confetti(blank, 777, 1, 1, Sort::layer),
                      Confetti(blank, 90'002, 1, 2, Sort::y)};
    for (std::size_t i = 0; i < tunings.size(); ++i) {
        rig.renderer = detail::tuned_renderer(rig.target.loader(),
                                              on_tested_path({.threads = 1 + static_cast<int>(i % 2)}), tunings[i]);
        const SheetId id = rig.sprite(drawing({"w"})).sheet;
        for (Confetti& crowd : crowds) {
            std::for_each(crowd.sprites.begin(), crowd.sprites.end(), [&](Sprite& sprite) { sprite.sheet = id; });
            const Sort sort = &crowd == &crowds.back() ? Sort::y : Sort::layer;
            ASSERT_TRUE(within(1, rig.draw(crowd.sprites, {.sort = sort}), crowd.picture))
                << "tuning " << i << ", " << crowd.sprites.size();
            ASSERT_EQ(rig.stats.draw_calls, 1);
            ASSERT_EQ(rig.gl.binding(GL_COPY_READ_BUFFER), 0);
        }
    }
}

TEST(GlDriver, TheRingNeverOverwritesADrawThatIsStillQueued) {
    Rig rig({60, 1});
    for (const Streaming way : ways_of_streaming(rig.gl)) {
        rig.renderer =
            detail::tuned_renderer(rig.target.loader(), on_tested_path({.occlusion = false}), {.streaming = way});
        Sprite dot = rig.sprite(drawing({"w"}));
        Image expected({60, 1});
        rig.target.clear(black);
        for (int x = 0; x < 60; ++x) {
            dot.position.x = static_cast<float>(x);
            dot.tint = expected.at(x, 0) = {static_cast<std::uint8_t>(4 * x), 255, 0};
            rig.renderer.draw(std::vector(x % 5 == 4 ? 9000 : 3000, dot), rig.view, {});
        }
        EXPECT_TRUE(within(1, rig.target.read(), expected));
    }
}

TEST(GlDriver, SortingSendsOnlyIndices) {
    SpiedRig rig({4, 4}, {.path = RenderPath::gpu});
    std::vector<Sprite> sprites(1000, rig.sprite(drawing({"r"})));
    sprites[7] = {.sheet = sprites[0].sheet, .position = {1, 1}, .rotation = 1, .tint = green, .flash = blue};
    rig.watch(sprites);
    EXPECT_EQ(rig.stats.upload_bytes, 32'000);
    rig.watch(sprites, {.sort = Sort::y});
    EXPECT_EQ(rig.stats.upload_bytes, 36'000);
}

TEST(GlDriver, ADrawSendsOnlyTheColumnsInUse) {
    Rig rig({4, 4}, {.occlusion = false});
    const ShaderId shader = rig.renderer.compile("vec4 shade(vec2 texel) { return flipbook_data; }");
    const PaletteId palette = rig.renderer.add_palette(std::array{ColorSwap{red, green}});
    const std::vector<Sprite> sprites(2048, rig.sprite(drawing({"r"})));
    const auto bytes_a_sprite = [&](const SpriteExtras& of_one, DrawOptions options = {}) {
        std::vector<SpriteExtras> extras(sprites.size());
        extras[7] = of_one;
        Crowd crowd(rig.renderer);
        for (std::size_t i = 0; i < sprites.size(); ++i) {
            crowd.add(sprites[i], extras[i]);
        }
        const Image resident = rig.draw(crowd, options);
        const std::size_t resident_bytes = rig.stats.upload_bytes / sprites.size();
        options.extras = extras;
        EXPECT_EQ(rig.draw(sprites, options), resident);
        EXPECT_EQ(resident_bytes - 52, rig.stats.upload_bytes / sprites.size() - 32);
        return rig.stats.upload_bytes / sprites.size();
    };
    EXPECT_EQ(bytes_a_sprite({}), 32);
    EXPECT_EQ(bytes_a_sprite({.sort_y = 3}), 32);
    EXPECT_EQ(bytes_a_sprite({.data = {1}}), 32);
    EXPECT_EQ(bytes_a_sprite({.crop = {.right = 1}}), 32 + 16);
    EXPECT_EQ(bytes_a_sprite({.palette = palette}), 32 + 8);
    EXPECT_EQ(bytes_a_sprite({.data = {1}}, {.shader = shader}), 32 + 16);
}

TEST(GlDriver, WhatOneCallCannotHoldTakesSeveral) {
    Rig rig(Confetti::size, {}, Rig::with_depth);
    rig.renderer = detail::tuned_renderer(rig.target.loader(), on_tested_path(), {.most_stream_bytes = 10'000});
    const Confetti crowd(rig.sprite(drawing({"w"})), 3001, 1, 3, Sort::y);
    const std::vector<SpriteExtras> extras(crowd.sprites.size(), {.crop = {.right = 1}});
    for (const Depth depth : {Depth::test, Depth::order}) {
        EXPECT_TRUE(
            within(1, rig.draw(crowd.sprites, {.sort = Sort::y, .depth = depth, .extras = extras}), crowd.picture));
        EXPECT_GT(rig.stats.draw_calls, 10);
    }
}

TEST(GlDriver, ADrawDependsOnNoEarlierOne) {
    SpiedRig rig(Confetti::size);
    const Sprite dot = rig.sprite(drawing({"w"}));
    const Confetti few_seen(dot, 70'000, 50, 1, Sort::layer);
    const Confetti all_seen(dot, 70'000, 1, 2, Sort::layer);
    const auto work_for = [&](const Confetti& crowd) {
        const int calls = rig.watch(crowd.sprites).count("glDrawElements");
        return std::tuple(calls, rig.stats.drawn, rig.stats.upload_bytes);
    };
    const auto first = work_for(all_seen);
    work_for(few_seen);
    EXPECT_EQ(work_for(all_seen), first);
}

TEST(GlDriver, EachDrawOfAFrameGetsATextureOfItsOwn) {
    Rig rig({4, 4});
    rig.renderer = detail::tuned_renderer(rig.target.loader(), on_tested_path(), {.streaming = Streaming::texture});
    const Sprite dot = rig.sprite(drawing({"r"}));
    std::set<GLuint> textures;
    for (int draw = 0; draw < 20; ++draw) {
        detail::BindingGuard bindings(rig.gl);
        detail::Stream& stream = *detail::Access::internals(rig.renderer)->stream;
        std::memset(stream.open(1600, bindings), 0, 1600);
        stream.bind(1600, detail::Stream::Reading::scattered, bindings);
        textures.insert(rig.gl.binding(GL_TEXTURE_BINDING_2D));
        stream.finish();
    }
    EXPECT_EQ(textures.size(), 20);
    EXPECT_EQ(rig.draw(dot).at(0, 0), red);
}

TEST(GlDriver, ByDefaultADeepPileShadesFewPixelsOnEitherPath) {
    Rig rig({640, 360});
    Renderer unoccluded(rig.target.loader(), on_tested_path({.occlusion = false}));
    const Sheet sheet =
        Sheet::from_memory(std::as_bytes(std::span(embedded_test_art("dog.png"))), {.grid = {160, 144}});
    std::vector<Sprite> pile(2500, {.sheet = rig.renderer.upload(sheet)});
    Dice dice(7);
    for (Sprite& dog : pile) {
        dog.playback = sheet.play(dice.whole(0, 2), -1ms * dice.whole(0, 3000));
        dog.position = {dice.whole(0, 640), dice.whole(0, 360)};
    }
    const Image picture = rig.draw(pile);
    EXPECT_LT(rig.stats.drawn, 600);
    const SheetId id = unoccluded.upload(sheet);
    std::for_each(pile.begin(), pile.end(), [&](Sprite& dog) { dog.sheet = id; });
    rig.target.clear(black);
    EXPECT_EQ(unoccluded.draw(pile, rig.view, {}).drawn, pile.size());
    EXPECT_TRUE(within(1, picture, rig.target.read()));
}

TEST(GlDriver, TheRingIsSizedByRecentUse) {
    constexpr std::size_t mebibyte = 1 << 20;
    SpiedRig rig({4, 4}, {.occlusion = false});
    const Sprite dot = rig.sprite(drawing({"r"}), {1, 1});
    std::vector<Sprite> crowd(200'000, dot);
    rig.watch(crowd);
    const std::size_t for_the_crowd = rig.ring().capacity();
    EXPECT_GT(for_the_crowd, 6 * mebibyte);
    rig.gl.Finish();
    const GlSpy::Log again = rig.watch(crowd);
    EXPECT_EQ(again.allocated_bytes + again.count("glTexImage"), 0);
    for (int i = 0; i < 100; ++i) {
        rig.watch({&dot, 1});
    }
    const std::size_t for_small_draws = (rig.gl.es ? 3 : 1) * mebibyte;
    EXPECT_LT(rig.ring().capacity(), for_the_crowd + for_small_draws);
    EXPECT_GT(rig.ring().capacity(), 6 * mebibyte) << "the crowd may be back in the next frame";
    rig.ring().drop_idle(std::chrono::steady_clock::now() + 3s);
    EXPECT_LT(rig.ring().capacity(), for_small_draws);
}

TEST(GlDriver, SpritesOutOfViewTakeNoRoom) {
    SpiedRig rig({4, 4});
    std::vector<Sprite> world(400'000, rig.sprite(drawing({"r"}), {999, 0}));
    world.back().position = {1, 1};
    rig.watch(world);
    EXPECT_LT(rig.ring().capacity(), 3'000'000);
    EXPECT_EQ(rig.stats.drawn, 1);
}

TEST(GlDriver, AHostThatNeedsNothingRestoredPaysForNoQuery) {
    SpiedRig rig({2, 1});
    const std::array sprites{rig.sprite(drawing({"g"}), {1, 0.25}), rig.sprite(drawing({"r"}))};
    DrawOptions options{.restore_state = false, .target = DrawTarget{{2, 1}}};
    for (const Sort sort : {Sort::layer, Sort::y}) {
        options.sort = sort;
        rig.renderer.warm_up(options);
        rig.target.clear(black);
        EXPECT_EQ(rig.watch(sprites, options).queries_of_state(), 0);
        EXPECT_EQ(rig.target.read(), drawing({"rg"}));
    }
    EXPECT_GT(rig.watch(sprites).queries(), 10);
}

// The spy aborts at any timer query, so none can steer these draws.
TEST(GlDriver, AfterAWarmUpNoDrawCompilesOrRebuilds) {
    SpiedRig rig(RandomScene::size, {.max_texture_size = 512});
    const Sheet sheet = RandomScene::random_sheet(1);
    const SheetId id = rig.renderer.upload(sheet);
    const ShaderId shader = rig.renderer.compile("vec4 shade(vec2 texel) { return sprite_color(texel); }");
    const std::array<DrawOptions, 3> kinds{{{}, {Filter::smooth}, {.filter = Filter::linear, .shader = shader}}};
    rig.target.clear(black);
    for (const DrawOptions& options : kinds) {
        EXPECT_GT(GlSpy::watch([&] { rig.renderer.warm_up(options); }).count("glLinkProgram"), 0);
    }
    EXPECT_EQ(count_of(rig.target.read(), black), 150 * 70);
    for (unsigned seed = 0; seed < 120; ++seed) {
        if (seed == 100) {
            rig.sprite(Image({500, 500}, red)); // A second page, and so another kind of texture.
        }
        const RandomScene scene(seed, static_cast<RandomScene::Transforms>(seed / 3 % 3), sheet, id);
        DrawOptions options = kinds.at(seed % 3);
        options.sort = scene.sort;
        rig.view = scene.camera.matrix();
        const GlSpy::Log log = rig.watch(scene.sprites, options);
        ASSERT_EQ(log.count("glCompileShader") + log.count("glTexImage"), 0) << seed;
        ASSERT_LE(log.count("glTexSubImage"), rig.gl.es ? 4 : 0) << "only OpenGL ES sends instances as a texture";
    }
}

TEST(GlDriver, AHiddenTintedSpriteChangesNothingForTheRest) {
    SpiedRig rig({8, 8}, {.path = RenderPath::software});
    insist_on_occlusion(rig.renderer);
    std::array sprites{rig.sprite(drawing({"w"})), rig.sprite(Image({4, 4}, red)), rig.sprite(drawing({"g"}), {6, 6})};
    rig.watch(sprites);
    const std::size_t untinted_bytes = rig.stats.upload_bytes;
    sprites[0].tint = blue;
    EXPECT_EQ(rig.watch(sprites).count("glLinkProgram"), 0);
    EXPECT_LE(rig.stats.upload_bytes, untinted_bytes);
}

// In a browser, some queries never reach the device's functions, so it cannot pose as a desktop's.
#ifndef __EMSCRIPTEN__
TEST(GlDriver, AWindowsEncodingIsTakenFromTheDriverOnlyWhereThatTellsTheTruth) {
    Rig rig({1, 1});
    // A desktop window with GL_FRAMEBUFFER_SRGB on, whose driver gives `encoding`.
    static GLint encoding = 0;
    detail::Device gl(rig.target.loader());
    gl.es = false;
    gl.IsEnabled = [](GLenum name) -> GLboolean { return name == GL_FRAMEBUFFER_SRGB; };
    gl.GetIntegerv = [](GLenum name, GLint* value) {
        std::fill_n(value, name == GL_VIEWPORT ? 4 : 1,
                    name == GL_DRAW_BUFFER0 ? GL_BACK
                    : name == GL_VIEWPORT   ? 1
                                            : 0);
    };
    gl.GetFramebufferAttachmentParameteriv = [](GLenum /*target*/, GLenum attachment, GLenum name, GLint* value) {
        EXPECT_EQ(attachment, GL_BACK_LEFT);
        *value = name == GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING ? encoding : GL_FRAMEBUFFER_DEFAULT;
    };
    const auto encodes = [&](const char* version, GLint reported) {
        gl.names.version = version;
        encoding = reported;
        return detail::current_target(gl).srgb;
    };
    EXPECT_TRUE(encodes("4.6.0 NVIDIA 550.54", GL_LINEAR));
    EXPECT_FALSE(encodes("4.6 (Core Profile) Mesa 24.0.5", GL_LINEAR));
    EXPECT_TRUE(encodes("4.6 (Core Profile) Mesa 24.0.5", GL_SRGB));
}
#endif

TEST(Quirks, DriversAreKnownByTheirNames) {
    using detail::Quirk;
    const auto has = [](const char* renderer, Quirk quirk) { return detail::has_quirk({renderer, "4.5"}, quirk); };
    EXPECT_TRUE(has("llvmpipe (LLVM 15.0.6, 256 bits)", Quirk::prefers_bgra));
    EXPECT_TRUE(has("zink (llvmpipe (LLVM 15.0.6, 256 bits))", Quirk::software_rasteriser));
    EXPECT_FALSE(has("zink (llvmpipe (LLVM 15.0.6, 256 bits))", Quirk::prefers_bgra));
    EXPECT_FALSE(has("AMD Radeon RX 6800 (radeonsi, navi21, LLVM 15.0.6)", Quirk::software_rasteriser));
    EXPECT_TRUE(
        detail::has_quirk({"NVIDIA GeForce RTX 3060/PCIe/SSE2", "4.6.0 NVIDIA 550.54"}, Quirk::maps_system_memory));
}

} // namespace
} // namespace flipbook::test
