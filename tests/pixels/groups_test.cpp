#include "support/gl.hpp"
#include "support/gl_spy.hpp"
#include "support/painter.hpp"

#include <flipbook/compose.hpp>

#include <glm/gtc/matrix_transform.hpp>

namespace flipbook::test {
namespace {

TEST(GlGroups, PlaceTheirSpritesAsTheModelDoes) {
    Rig rig(RandomScene::size);
    const Sheet sheet = RandomScene::random_sheet(5);
    const Art art = rig.renderer.load(sheet);
    for (unsigned seed = 0; seed < 12; ++seed) {
        // The scene's camera becomes two groups, and its order theirs.
        const RandomScene scene(seed, seed % 2 == 0 ? RandomScene::whole_scales : RandomScene::rotations, sheet,
                                art.id());
        SpriteList list;
        const GroupScope outer = list.group({.position = {75, 35}, .rotation = -scene.camera.rotation});
        const GroupScope inner =
            list.group({.scale = Vec2{1, 1} * scene.camera.zoom, .scroll = scene.camera.center, .sort = scene.sort});
        list.add_all(scene.sprites);
        EXPECT_TRUE(scene.model(sheet, false).admits(rig.draw(list, {}, scene.background), 1)) << seed;
    }
}

TEST(GlGroups, ClipsNestAndHoldUnderRotationAndSkew) {
    const Size size{60, 50};
    Rig rig(size);
    Dice dice(2);
    for (int trial = 0; trial < 6; ++trial) {
        const Group outer{.position = {30, 25},
                          .scale = {dice.real(0.8F, 1.3F), dice.real(-1.3F, -0.8F)},
                          .rotation = dice.real(-3, 3),
                          .skew = {dice.real(-0.4F, 0.4F), dice.real(-0.4F, 0.4F)},
                          .scroll = {3, -2},
                          .clip = FloatRect{-17, -12, 30, 25}};
        const Group inner{.position = {5, 0}, .rotation = dice.real(-3, 3), .clip = FloatRect{-20, -7.5, 35, 16}};
        SpriteList list;
        const GroupScope first = list.group(outer);
        const GroupScope second = list.group(inner);
        add_rectangle(list, {}, {200, 200}, {0.5, 0.5});
        const auto is_ink = [&](Spot p) {
            return holds(*outer.clip, inside(outer, p)) &&
                   holds(*inner.clip, inside(inner, inside(outer, p) + spot_of(outer.scroll)));
        };
        EXPECT_TRUE(has_the_ink_of(rig.draw(list), sampled_ink(size, is_ink), 8)) << trial;
        const Image hard = sampled_centres(size, [&](Spot p) { return is_ink(p) ? white : black; });
        EXPECT_LE(pixels_off_by(0, rig.draw(list, {.snap = true}), hard), has_coarse_corners() ? 12 : 3) << trial;
        EXPECT_EQ(sampled_centres(size,
                                  [&](Spot p) {
                                      return rig.renderer.pick(list, {p.real(), p.imag()}, {}) ? white : black;
                                  }),
                  hard);
    }
}

TEST(GlGroups, AClipOnWholePixelsIsExactAndWhatItHidesIsNotSent) {
    Rig rig({5, 4});
    const Sprite row = rig.sprite(drawing({"rgbw"}));
    SpriteList list;
    {
        const GroupScope bag = list.group({.position = {1, 1}, .scroll = {1, 500}, .clip = FloatRect{0, 0, 2, 2}});
        for (int y = 0; y < 1000; ++y) {
            list.add({.sheet = row.sheet, .position = {0, y}});
        }
    }
    list.add(row);
    EXPECT_EQ(rig.draw(list), drawing({"rgbwk", "kgbkk", "kgbkk", "kkkkk"}));
    EXPECT_LT(rig.stats.drawn, 30);
    EXPECT_EQ(rig.stats.draw_calls, 1);
}

TEST(GlGroups, AMaskShowsThemAsFarAsItsCurrentFrameIsOpaque) {
    Rig rig({6, 2});
    Image frames = drawing({"k...", ".k.k"});
    frames.at(2, 0) = {0, 0, 0, 100};
    const Art mask = rig.renderer.load(Sheet::from_image(frames, {.grid = {2, 2}, .anchor = Vec2{0, 0}}));
    SpriteList list;
    const GroupScope masked = list.group({.position = {1, 0}, .mask = mask.sprite({.scale = {2, 1}})});
    add_rectangle(list, {.position = {-9, -9}}, {99, 99});
    EXPECT_EQ(rig.draw(list), drawing({"kwwkkk", "kkkwwk"}));
    const Image later = rig.draw(list, {}, black, 100ms);
    EXPECT_LE(distance(later.at(1, 0), {100, 100, 100}), 1);
    EXPECT_TRUE(rig.renderer.pick(list, {1.5, 0.5}, {}));
    EXPECT_FALSE(rig.renderer.pick(list, {1.5, 0.5}, 100ms));
    EXPECT_FALSE(rig.renderer.pick(list, {0.5, 0.5}, {}));
}

TEST(GlGroups, AMaskMayBeOnAnotherPageLyingDownOrShrunk) {
    Rig rig({3, 60}, {.max_texture_size = 1024});
    const Art filler = rig.renderer.load(Sheet::from_image(Image({1000, 1000}, red)));
    Image tall({30, 600}, clear);
    for (int y = 0; y < 600; ++y) {
        std::fill_n(&tall.at(0, y), y < 200 ? 30 : y < 400 ? 20 : 10, white);
    }
    for (const Filter filter : {Filter::nearest, Filter::smooth}) {
        const Art mask = rig.renderer.load(Sheet::from_image(tall, {.anchor = Vec2{0, 0}, .filter = filter}));
        SpriteList list;
        const GroupScope masked = list.group({.mask = mask.sprite({.scale = {0.1, 0.1}})});
        list.add(filler.sprite());
        const Image picture = rig.draw(list);
        for (int x = 0; x < 3; ++x) {
            for (int third = 0; third < 3; ++third) {
                // A smooth mask blends two texels of a mipmap, which lets through up to a sixth beside an edge.
                EXPECT_LE(distance(picture.at(x, 10 + 20 * third), x + third < 3 ? red : black),
                          filter == Filter::smooth ? 44 : 0);
            }
        }
    }
}

TEST(GlGroups, TintAndOpacityMultiplyDownToFlashesAndOutlines) {
    Rig rig({2, 1});
    SpriteList list;
    const GroupScope outer = list.group({.tint = {255, 128, 255}, .opacity = 0.5F});
    const GroupScope inner = list.group({.tint = {255, 255, 0, 128}});
    add_rectangle(list, {.tint = {200, 200, 200}}, {1, 1});
    add_rectangle(list, {.position = {1, 0}, .flash = {0, 255, 255, 255}}, {1, 1});
    const Image picture = rig.draw(list, {}, {0, 0, 100});
    EXPECT_LE(distance(picture.at(0, 0), {50, 25, 75}), 1);
    EXPECT_LE(distance(picture.at(1, 0), {0, 32, 75}), 1);
}

TEST(GlGroups, SortAsOneAndKeepTheirOwnLayersInside) {
    Rig rig({3, 1}, {}, Rig::with_depth);
    const auto bar = [](SpriteList& list, Color color, float x, float y, int layer = 0) {
        add_rounded_rectangle(list, {.position = {x, y}, .tint = color, .layer = static_cast<std::int16_t>(layer)},
                              {9, 200}, 0, {0, 0.5});
    };
    for (const float group_y : {4.0F, 6.0F}) {
        SpriteList list;
        {
            const GroupScope bubble = list.group({.sort_y = group_y});
            bar(list, red, 2, -50, 9);
            {
                const GroupScope inner = list.group({.layer = 1});
                bar(list, green, 1, -60, 30);
            }
            bar(list, blue, 0, 50, -9);
        }
        bar(list, white, 0, 5);
        for (const Depth depth : {Depth::test, Depth::order}) {
            EXPECT_EQ(rig.draw(list, {.sort = Sort::y, .depth = depth}), drawing({group_y > 5 ? "bgr" : "www"}));
        }
        for (std::size_t x = 0; x < 3; ++x) {
            EXPECT_EQ(rig.renderer.pick(list, {x + 0.5, 0.5}, {}, Sort::y), group_y > 5 ? 2 - x : 3);
        }
    }
}

TEST(GlGroups, PanelsAndTilesInThemHaveNoSeamsAndOnlyTheTilesInViewAreAdded) {
    const Size size{90, 70};
    Rig rig(size);
    const Camera camera{size, {1e5, 0}};
    rig.view = camera.matrix();
    const Tileset tileset(Sheet::from_image(Image({8, 8}, white)));
    const NineSlice panel(Sheet::from_image(Image({9, 9}, white)), {.borders = Borders{3, 3, 3, 3}, .tiled = true});
    const TileLayer ground({3000, 3000}, {.frame = 0});
    Dice dice(3);
    for (int trial = 0; trial < 12; ++trial) {
        SpriteList list;
        const GroupScope scope = list.group({.position = {1e5 + dice.real(-3, 3), dice.real(-3, 3)},
                                             .scale = {dice.real(0.7F, 2), dice.real(0.7F, 2)},
                                             .rotation = trial % 3 == 0 ? 0 : dice.real(-3, 3),
                                             .skew = {trial % 3 == 2 ? 0.3F : 0, 0},
                                             .scroll = {12'000, 12'000},
                                             .opacity = 0.5F});
        trial % 2 == 0 ? tileset.add(list, {}, ground, camera)
                       : panel.add(list, {.position = {12'000, 12'000}}, {240, 240}, {0.5, 0.5});
        EXPECT_LT(list.size(), trial % 2 == 0 ? 1000 : 7000);
        EXPECT_TRUE(within(1, rig.draw(list), Image(size, {128, 128, 128}))) << trial;
    }
}

TEST(GlGroups, AsABillboardOneStaysInOnePiece) {
    Rig rig({40, 40});
    const Mat4 view = glm::perspective(1.0F, 1.0F, 1.0F, 99.0F) *
                      glm::lookAt(glm::vec3(30, 0, 5), glm::vec3(0, 0, 5), glm::vec3(0, 1, 0));
    rig.view = view;
    SpriteList list(YAxis::up);
    {
        const GroupScope sign = list.group({.scale = {2, 2}, .clip = FloatRect{-4, -9, 8, 18}});
        add_rectangle(list, {.position = {-9, 2}, .tint = red}, {9, 4});
        add_rectangle(list, {.position = {0, 2}, .tint = green}, {9, 4});
    }
    const std::array z{5.0F, 5.0F};
    const Image picture = rig.draw(list, {.z = z, .facing = Facing::camera});
    // A unit of the world is 20 / (30 tan 0.5) = 1.22 pixels.
    EXPECT_EQ(
        std::tuple(picture.at(8, 20), picture.at(12, 20), picture.at(27, 17), picture.at(31, 20), picture.at(27, 13)),
        std::tuple(black, red, green, black, black));
    EXPECT_EQ(
        rig.renderer.pick(list, {27, 17}, {}, {.view = view, .viewport = {40, 40}, .z = z, .facing = Facing::camera}),
        1);
}

TEST(GlGroups, BadOnesAreSkippedAndCountedOrRefused) {
    Rig rig({1, 1});
    const Sprite dot = rig.sprite(drawing({"r"}));
    const std::array<std::pair<Group, std::size_t>, 9> cases{{{{.position = {NAN, 0}}, 2},
                                                              {{.skew = {INFINITY, 0}}, 2},
                                                              {{.scroll = {0, NAN}}, 2},
                                                              {{.opacity = NAN}, 2},
                                                              {{.clip = FloatRect{0, 0, NAN, 1}}, 2},
                                                              {{.mask = Sprite{}}, 2},
                                                              {{.scale = {0, 1}}, 0},
                                                              {{.clip = FloatRect{1, 0, -1, 1}}, 0},
                                                              {{.opacity = -1}, 0}}};
    Crowd crowd(rig.renderer);
    for (const auto& [group, skipped] : cases) {
        SpriteList list;
        const GroupScope outer = list.group(group);
        list.add(dot);
        const GroupScope inner = list.group({});
        list.add(dot);
        EXPECT_EQ(rig.draw(list), drawing({"k"}));
        EXPECT_EQ(rig.stats.skipped, skipped);
        EXPECT_EQ(crowd.draw_with(list, rig.view, {}).skipped, skipped);
        EXPECT_EQ(rig.target.read(), drawing({"k"}));
        EXPECT_FALSE(rig.renderer.pick(list, {0.5, 0.5}, {}));
        EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"draw_with"}, [&] { return crowd.add_all(list); }));
    }
    SpriteList list;
    const std::function<void(int)> nest = [&](int more) {
        const GroupScope scope = list.group({.clip = FloatRect{0, 0, 1, 1}, .mask = dot});
        more > 1 ? nest(more - 1) : list.add(dot);
    };
    EXPECT_TRUE(refuses(ErrorCode::over_limit, {"32 deep"}, [&] { nest(Group::deepest + 1); }));
    nest(Group::deepest);
    EXPECT_EQ(rig.draw(list), drawing({"r"}));
    SpriteList outer;
    const GroupScope scope = outer.group({});
    EXPECT_TRUE(refuses(ErrorCode::over_limit, {"32 deep"}, [&] { outer.add_all(list); }));
}

TEST(GlGroups, AScopeThatOutlivesAClearClosesNothing) {
    Rig rig({3, 1});
    SpriteList list;
    std::unique_ptr<const GroupScope> stale(new GroupScope(list.group({.position = {1, 0}})));
    list.clear();
    const GroupScope fresh = list.group({.position = {2, 0}});
    stale.reset();
    add_rectangle(list, {}, {1, 1});
    EXPECT_EQ(rig.draw(list), drawing({"kkw"}));
}

TEST(GlGroups, AfterAWarmUpAFrameCompilesAndAllocatesNothing) {
    Rig rig({32, 32});
    rig.renderer = Renderer(GlSpy::loader(rig.target.loader()), on_tested_path());
    const Font font = Font::built_in({.filter = Filter::linear});
    const std::array<Light, 1> lights{};
    const DrawOptions options{.lighting = Lighting{.lights = lights}};
    SpriteList list;
    const auto fill = [&] {
        list.clear();
        const GroupScope scope = list.group({.clip = FloatRect{0, 0, 20, 20}});
        font.add(list, {.layer = 1}, "Hi");
        add_polyline(list, {}, std::array<Vec2, 3>{{{0, 0}, {9, 30}, {30, 2}}});
    };
    fill();
    rig.renderer.warm_up(list, options);
    const GlSpy::Log log = GlSpy::watch([&] { rig.renderer.draw(list, rig.view, {}, options); });
    EXPECT_EQ(log.count("glLinkProgram"), 0);
    EXPECT_EQ(log.count("glDraw"), 2);
    EXPECT_EQ(GlSpy::watch([&] { rig.renderer.draw(list, rig.view, {}, options); }).count("glDraw"), 1)
        << "the lights are as they were";

    Renderer unwatched(rig.target.loader(), on_tested_path());
    unwatched.draw(list, rig.view, {}, options);
    const long before = allocations();
    fill();
    unwatched.draw(list, rig.view, {}, options);
    EXPECT_TRUE(allocations() == before || counts_the_drivers_allocations() ||
                std::getenv("FLIPBOOK_TEST_DRIVER") != nullptr);
}

} // namespace
} // namespace flipbook::test
