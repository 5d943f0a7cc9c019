#include "support/painted.hpp"

namespace flipbook::test {
namespace {

Tileset two_by_two_tiles() {
    const Sheet art = Sheet::from_image(drawing({"rgwwkk", "b.w.kk"}), {.grid = {2, 2}});
    return Tileset(art, {.animations = {{.frames = {1, 2}, .durations = {FrameTime::ms(50)}}}});
}

TEST(Tiles, FlipAsInTiledAndAnimate) {
    const Tileset tileset = two_by_two_tiles();
    TileLayer layer({4, 3});
    for (int flips = 0; flips < 8; ++flips) {
        layer.at(flips % 4, flips / 4) = {0, (flips & 1) != 0, (flips & 2) != 0, (flips & 4) != 0};
    }
    layer.at(0, 2) = {1};
    layer.at(1, 2) = {.frame = 1, .flip_x = true, .flip_diagonal = true};
    layer.at(2, 2) = {3};
    SpriteList list;
    tileset.add_cells(list, {}, layer, {-5, -5, 99, 99});
    EXPECT_EQ(painted(list, tileset.sheet(), {8, 6}),
              drawing({"rggrb..b", "b..brggr", "rbbrg..g", "g..grbbr", "wwww....", "w..w...."}));
    EXPECT_EQ(painted(list, tileset.sheet(), {8, 6}, 50ms).at(2, 5), black);
}

Sheet tiled_tileset(const std::string& body) {
    return load_bytes("a.tsx", R"(<tileset tilewidth="1" tileheight="1">)" + body + "</tileset>", {},
                      {{"a.png", encoded(drawing({"rg", "bw"}))}});
}

Image first_two_tiles(const Tileset& tileset, Time now) {
    TileLayer layer({2, 1}, {0});
    layer.at(1, 0) = {1};
    SpriteList list;
    tileset.add_cells(list, {}, layer, {0, 0, 2, 1});
    return painted(list, tileset.sheet(), {2, 1}, now);
}

TEST(Tiles, ATiledAnimationPlaysOnTheTileThatOwnsIt) {
    const Sheet sheet = tiled_tileset(R"(<image source="a.png"/><tile id="0"><animation>
        <frame tileid="1" duration="100"/><frame tileid="2" duration="100"/></animation></tile>)");
    Clip slower = sheet.clips()[0];
    slower.durations = {FrameTime::ms(140)};
    for (const std::vector<Clip>& given : {sheet.clips(), {}, {slower}}) {
        EXPECT_EQ(first_two_tiles(Tileset(sheet, {.animations = given}), 0ms), drawing({"gg"}));
        EXPECT_EQ(first_two_tiles(Tileset(sheet, {.animations = given}), 150ms), drawing({"bg"}));
    }
    EXPECT_EQ(first_two_tiles(Tileset(sheet, {.animations = {slower}}), 120ms), drawing({"gg"}));
}

TEST(Tiles, ATiledTilesetWithNoAnimationsIsStill) {
    const Sheet sheet = tiled_tileset(R"(<image source="a.png"/>)");
    EXPECT_EQ(first_two_tiles(Tileset(sheet, {.animations = sheet.clips()}), 150ms), drawing({"rg"}));
}

TEST(Tiles, KeepATiledTilesetsOffsetAndTileSize) {
    const Files art{{"a.png", encoded(Image({16, 16}, red))}};
    const Tileset tileset(load_bytes("a.tsx", R"(<tileset tilewidth="16" tileheight="16"><tileoffset x="-3" y="5"/>
        <tile id="2"><image source="a.png"/></tile></tileset>)",
                                     {}, art));
    TileLayer layer({2, 2});
    layer.at(1, 1) = {2};
    SpriteList list;
    // It sees only what the offset has moved out of the cell.
    tileset.add(list, {}, layer, {{2, 2}, {13, 36}});
    ASSERT_EQ(list.size(), 1U);
    EXPECT_EQ(world_frame(tileset.sheet(), list.sprites()[0], {}).corners[0], Vec2(13, 21));
}

TEST(Tiles, AHugeMapAddsOnlyWhatIsSeen) {
    const Tileset tileset = two_by_two_tiles();
    const TileLayer layer({4096, 4096}, {2});
    SpriteList list;
    tileset.add(list, {}, layer, {{20, 10}, {5000, 7000}});
    EXPECT_LE(list.size(), 12 * 7);
    EXPECT_GE(list.size(), 10 * 5);
    list.clear();
    for (const Camera& camera : {Camera{{20, 10}, {-50, 0}}, Camera{{20, 10}, {1e30, 0}}, Camera{{20, 10}, {NAN, 0}}}) {
        tileset.add(list, {}, layer, camera);
    }
    tileset.add(list, {.scale = {0, 1}}, layer, {{20, 10}});
    EXPECT_EQ(list.size(), 0);
    EXPECT_TRUE(refuses(ErrorCode::not_found, {"4096,0"}, [&] { return layer.at(4096, 0); }));
    EXPECT_TRUE(refuses(ErrorCode::over_limit, {"32768"}, [] { return TileLayer({40'000, 1}); }));
}

TEST(Tiles, NoTileInViewIsLeftOut) {
    const Sheet tall = Sheet::from_image(Image({5, 7}, red), {.rects = {{0, 0, 2, 2}, {0, 0, 5, 7}}});
    const Tileset tileset(tall);
    Dice dice(1);
    TileLayer layer({24, 24}, {0});
    for (int i = 0; i < 100; ++i) {
        layer.at(dice.whole(0, 23), dice.whole(0, 23)) = {1, false, false, dice.one_in(2)};
    }
    for (int round = 0; round < 100; ++round) {
        const Camera camera{{16, 12}, {dice.real(-30, 30), dice.real(-30, 30)}, dice.real(0.5, 3), dice.real(-3, 3)};
        const Sprite like{
            .position = {dice.real(-9, 9), 3}, .scale = {dice.one_in(2) ? 1.5 : -1, 1}, .rotation = dice.real(-3, 3)};
        const Quad view{
            {camera.to_world({0, 0}), camera.to_world({16, 0}), camera.to_world({16, 12}), camera.to_world({0, 12})}};
        const auto in_view = [&](const SpriteList& list) {
            return std::count_if(list.sprites().begin(), list.sprites().end(), [&](const Sprite& tile) {
                return world_frame(tileset.sheet(), tile, {}).overlaps(view);
            });
        };
        SpriteList all;
        SpriteList culled;
        tileset.add_cells(all, like, layer, {0, 0, 24, 24});
        tileset.add(culled, like, layer, camera);
        ASSERT_EQ(in_view(culled), in_view(all)) << round;
    }
}

TEST(Backdrop, RepeatsAndLagsBehindTheWorld) {
    const Sheet sheet = Sheet::from_image(drawing({"rgb"}), {.anchor = Vec2{0, 0}});
    const auto seen_from = [&](float x, const BackdropOptions& options) {
        const Camera camera{{4, 2}, {x, 0}};
        SpriteList list;
        add_backdrop(list, {}, sheet, camera, {}, options);
        for (Sprite& copy : list.sprites()) {
            copy.position = camera.to_screen(copy.position);
        }
        return painted(list, sheet, camera.viewport);
    };
    EXPECT_EQ(seen_from(0, {}), drawing({"gbrg", "gbrg"}));
    EXPECT_EQ(seen_from(-3002, {}), drawing({"brgb", "brgb"}));
    EXPECT_EQ(seen_from(4, {.parallax = {0.5, 1}, .repeat_y = false}), drawing({"....", "rgbr"}));
    EXPECT_EQ(seen_from(777, {.parallax = {0, 0}, .repeat_x = false}), drawing({"..rg", "..rg"}));
    SpriteList list;
    EXPECT_TRUE(refuses(ErrorCode::over_limit, {"backdrop"}, [&] {
        add_backdrop(list, {}, sheet, {{999, 999}, {}, 1e-4F}, {});
    }));
}

} // namespace
} // namespace flipbook::test
