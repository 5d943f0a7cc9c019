// What a game asks of a level. tests/program/test_levels.py holds its picture to Tiled's.

#include "support/common.hpp"
#include "support/level_samples.hpp"
#include "support/painted.hpp"

namespace flipbook::test {
namespace {

Image level_picture(const Level& level, Size size, Time now = {}) {
    SpriteList list;
    level.add_area(list, {0, 0, size.width, size.height});
    return painted(list, level.sheet(), size, now);
}

MATCHER_P2(IsNearPoint, x, y, "") {
    return std::abs(arg.x - x) < 1e-4 && std::abs(arg.y - y) < 1e-4;
}

TEST(Levels, HaveTypedProperties) {
    const Level level = sample_level("map.tmx");
    const Property& all = level.properties();
    EXPECT_EQ(all["story"].text(), "two\nlines");
    EXPECT_EQ(all["sky"].color(), (Color{0x10, 0x20, 0x30, 0x80}));
    EXPECT_EQ(all["stats"]["speed"].number(), 1.5);
    EXPECT_EQ(all["steps"].members.at(0).number(), 3);
    EXPECT_EQ(all["steps"].members.at(1).text(), "x");
    EXPECT_EQ(all["missing"]["too"].integer(7), 7);
    EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"\"story\" is a text, not an integer"},
                        [&] { return all["story"].integer(); }));
    const Level json = sample_level("map.tmj");
    EXPECT_EQ(json.properties()["stats"]["speed"].number(), 1.5);
    EXPECT_EQ(json.properties()["stats"]["data"].members.at(0).integer(), 7);
    EXPECT_TRUE(json.properties()["stats"]["on"].flag());
}

TEST(Levels, ObjectsInheritFromTheirTemplateAndTile) {
    const Level level = sample_level("map.tmx");
    const LevelObject& chest = *level.objects_of("chest").at(0);
    EXPECT_EQ(chest.name, "chest");
    EXPECT_EQ(chest.bounds, FloatRect(2, 12, 4, 4));
    EXPECT_EQ(chest.properties["gold"].integer(), 9);
    EXPECT_TRUE(chest.properties["locked"].flag());
    EXPECT_EQ(chest.properties["sound"].file(), "sets/creak.ogg");
    EXPECT_EQ(level.tilesets().size(), 2U) << "the template shares the map's";
    EXPECT_EQ(level.shapes(chest).at(0).bounds, FloatRect(4, 12, 2, 1));
    const LevelObject& door = *level.find_object("door");
    EXPECT_EQ(door.shape, LevelObject::Shape::ellipse);
    EXPECT_EQ(door.class_name, "exit");
    EXPECT_EQ(level.find_object(door.properties["key"].object()), &chest);
    EXPECT_THAT(level.find_object("path")->points,
                ElementsAre(IsNearPoint(4, 12), IsNearPoint(4, 15), IsNearPoint(2.5, 15)));
    EXPECT_EQ(level.find_object("sign")->text, "Hello");
    EXPECT_THAT(level.sheet().warnings(), ElementsAre(AllOf(HasSubstr("\"sign\""), HasSubstr("not drawn"))));
    EXPECT_EQ(level.find_object("nobody"), nullptr);
}

TEST(Levels, IsometricShapesAreProjected) {
    const Level level =
        load_level("a.tmx", tmx(R"(<objectgroup><object x="2" y="0" width="2" height="4"/></objectgroup>)",
                                R"(orientation="isometric" tilewidth="4")"));
    EXPECT_THAT(level.objects()[0].points, ElementsAre(Vec2{18, 1}, Vec2{20, 2}, Vec2{16, 4}, Vec2{14, 3}));
}

TEST(Levels, CollisionShapesLieOnTheTexelsThatTheyCover) {
    for (const YAxis axis : {YAxis::down, YAxis::up}) {
        Level level = load_level("a.tmx", tmx(tmx_layer("a", {1, 1}, "0")), {.y_axis = axis});
        Level upright = load_level("a.tmx", tmx(tmx_layer("a", {1, 1}, "0")));
        for (int flips = 0; flips < 8; ++flips) {
            const LevelTile tile{0, 0, (flips & 1) != 0, (flips & 2) != 0, (flips & 4) != 0};
            level.set_tile("a", {}, tile);
            upright.set_tile("a", {}, tile);
            EXPECT_EQ(level.tile(0, {}), tile);
            const FloatRect wall = level.shapes("a", {}).at(0).bounds;
            const Vec2 middle{wall.x + wall.width / 2, std::abs(wall.y + wall.height / 2)};
            EXPECT_EQ(level_picture(upright, {2, 2}).at(static_cast<int>(middle.x), static_cast<int>(middle.y)), green);
            EXPECT_EQ(wall.width, tile.flip_diagonal ? 0.5 : 1);
            // The same texel of a free sprite.
            const Sprite sprite = level.sprite(tile, {.position = level.cell_center(0, {})});
            const Quad frame = world_frame(level.sheet(), sprite, {}, axis);
            EXPECT_THAT(
                (frame.corners[1] + frame.center()) / 2,
                IsNearPoint(std::floor(middle.x) + 0.5, (std::floor(middle.y) + 0.5) * (axis == YAxis::up ? -1 : 1)));
        }
    }
}

TEST(Levels, EveryPointIsInTheCellThatDrawsIt) {
    // Each tile's ink is just its cell, so the picture says which cell holds a pixel.
    const Image diamond = drawing({"...ww...", ".wwwwww.", ".wwwwww.", "...ww..."});
    const Image flat_hexagon = drawing({"..wwww..", ".wwwwww.", ".wwwwww.", "..wwww.."});
    const Image tall_hexagon = drawing({"...ww...", "wwwwwwww", "wwwwwwww", "...ww..."});
    const std::vector<std::pair<std::string, Image>> kinds{
        {"", Image({8, 4}, white)},
        {R"(orientation="isometric")", diamond},
        {R"(orientation="staggered")", diamond},
        {R"(orientation="staggered" staggeraxis="x" staggerindex="even")", diamond},
        {R"(orientation="hexagonal" staggeraxis="x" hexsidelength="4")", flat_hexagon},
        {R"(orientation="hexagonal" staggerindex="even" hexsidelength="2")", tall_hexagon}};
    for (const auto& [attributes, ink] : kinds) {
        SCOPED_TRACE(attributes);
        Level level =
            load_level("a.tmx",
                       tmx(R"(<tileset firstgid="9" tilewidth="8" tileheight="4"><image source="ink.png"/></tileset>
                                        <layer offsetx="3" offsety="-1"><data/></layer>)",
                           attributes + R"( tilewidth="8" tileheight="4" infinite="1")"),
                       {.position = {60, 60}, .scale = 2}, {{"ink.png", encoded(ink)}});
        for (const LevelCell cell : {LevelCell{0, 0}, {1, 2}, {-3, 1}, {-2, -3}, {1, -1}}) {
            level.set_tile(0, cell, LevelTile{1});
            const Image picture = level_picture(level, {200, 120});
            int inked = 0;
            for (int i = 0; i < 200 * 120; ++i) {
                // The middles of texels.
                if (const LevelCell pixel{i % 200, i / 200};
                    pixel.x % 2 + pixel.y % 2 == 2 && picture.pixels[i] == white) {
                    ASSERT_EQ(level.cell_at(0, {pixel.x, pixel.y}), cell) << pixel.x << "," << pixel.y;
                    ++inked;
                }
            }
            EXPECT_GE(inked, 16);
            EXPECT_EQ(level.cell_at(0, level.cell_center(0, cell)), cell);
            level.set_tile(0, cell, std::nullopt);
        }
    }
}

TEST(Levels, LayersAreFoundShownAndFaded) {
    Level level = sample_level("map.tmx", {.standing = {"ground"}, .sprite_layer = 10});
    EXPECT_EQ(level.layer_index("land/ground"), level.layer_index("ground"));
    EXPECT_EQ(level.layer("ground").sprite_layer, 10);
    EXPECT_EQ(level.layer("zstd").sprite_layer, 8);
    EXPECT_EQ(level.layer("things").sprite_layer, 12);
    EXPECT_EQ(sample_level("map.tmx").layer("things").sprite_layer, -2);
    EXPECT_EQ(sample_level("map.tmx", {.standing = {"land"}}).layer("ground").sprite_layer, 0);
    EXPECT_TRUE(refuses(ErrorCode::not_found, {"map.tmx", "\"sea\"", "land/zlib"}, [&] { return level.layer("sea"); }));
    EXPECT_TRUE(
        refuses(ErrorCode::not_found, {"\"sea\""}, [] { return sample_level("map.tmx", {.standing = {"sea"}}); }));
    const auto tints_in = [&](int layer) {
        SpriteList list;
        level.add_area(list, level.bounds());
        std::vector<Color> tints;
        for (const Sprite& sprite : list.sprites()) {
            tints.insert(tints.end(), sprite.layer == layer ? 1 : 0, sprite.tint);
        }
        return tints;
    };
    level.set_opacity("ground", 0.5F);
    level.set_tint("land", red);
    EXPECT_THAT(tints_in(10), ElementsAre(Color{255, 0, 0, 64}, Color{255, 0, 0, 64}));
    level.set_visible("land", false);
    EXPECT_THAT(tints_in(10), IsEmpty());
    EXPECT_EQ(tints_in(12).size(), 1U);
    level.set_visible(level.find_object("chest")->id, false);
    EXPECT_THAT(tints_in(12), IsEmpty());
}

TEST(Levels, RefuseACellOrATileThatIsNotThere) {
    Level level = sample_level("map.tmx");
    const LevelTile before = level.tile("ground", {}).value_or(LevelTile{9});
    EXPECT_EQ(before, (LevelTile{.flip_x = true, .flip_diagonal = true}));
    EXPECT_EQ(level.info(before).class_name, "chest");
    EXPECT_EQ(level.tile("ground", {INT32_MIN, INT32_MAX}), std::nullopt);
    EXPECT_TRUE(refuses(ErrorCode::not_found, {"ground", "2,0"}, [&] { level.set_tile("ground", {2, 0}, before); }));
    EXPECT_TRUE(refuses(ErrorCode::not_found, {"things"}, [&] { level.set_tile("things", {}, before); }));
    EXPECT_TRUE(refuses(ErrorCode::not_found, {"no tile 1"}, [&] { level.set_tile("ground", {}, LevelTile{1, 1}); }));
    EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"hexagonal"},
                        [&] { level.set_tile("ground", {}, LevelTile{.turns = 1}); }));
    EXPECT_EQ(level.tile("ground", {}), before);
    SpriteList upward(YAxis::up);
    EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"y axis"}, [&] { level.add(upward, {{9, 9}}); }));
}

TEST(Levels, AnInfiniteOneCostsOnlyItsTiles) {
    const std::size_t before = bytes_in_use();
    const Level level = sample_level("map.tmj");
    EXPECT_LT(bytes_in_use() - before, 1'000'000U);
    EXPECT_EQ(level.tile("far", {-32, -16}), (LevelTile{.turns = 3}));
    SpriteList list;
    level.add_area(list, {-1e20, -1e20, 2e20, 2e20});
    EXPECT_EQ(list.size(), 4U);
    list.clear();
    level.add(list, {{20, 20}, level.cell_center("far", {1'000'000, 0})});
    level.add(list, {{20, 20}, {NAN, 0}});
    EXPECT_EQ(list.size(), 1U);
}

TEST(Levels, ParallaxFollowsTheCameraAsInEachEditor) {
    const auto first_position = [](const Level& level, Vec2 eye) {
        SpriteList list;
        level.add(list, {{900, 900}, eye});
        return list.sprites()[0].position;
    };
    const std::string layer = R"(<group parallaxx="0.5"><layer parallaxx="0.5" parallaxy="2" width="1" height="1">
        <data encoding="csv">1</data></layer></group>)";
    EXPECT_EQ(first_position(load_level("a.tmx", tmx(layer)), {40, 10}), Vec2(31, -9));
    EXPECT_EQ(first_position(load_level("a.tmx", tmx(layer, R"(parallaxoriginx="8")")), {40, 10}), Vec2(25, -9));
    for (const bool shrinks : {false, true}) {
        std::string project = level_samples().at("world.ldtk");
        project.insert(project.find(R"("intGridValues")"),
                       std::string(R"("parallaxFactorX": 0.5, "parallaxScaling": )") + (shrinks ? "true," : "false,"));
        EXPECT_EQ(first_position(load_level("a.ldtk", project, {.level = "Cave"}), {40, 10}),
                  shrinks ? Vec2(20.5, 0.5) : Vec2(20.5, 1));
    }
}

TEST(Levels, TilesCanFillTheirCellAndAnimateAtTheirOwnSize) {
    const std::string sets =
        R"(<tileset firstgid="5" tilewidth="2" tileheight="8" tilerendersize="grid" fillmode="preserve-aspect-fit">
          <tile id="0" x="2" y="0" width="1" height="2"><image source="tiles.png"/></tile></tileset>
        <tileset firstgid="6" tilewidth="4" tileheight="4"><tile id="0" width="4" height="4"><image source="big.png"/>
          <animation><frame tileid="0" duration="50"/><frame tileid="1" duration="50"/></animation></tile>
          <tile id="1" width="2" height="2"><image source="tiles.png"/></tile></tileset>)";
    const Level level =
        load_level("a.tmx", tmx(sets + tmx_layer("a", {2, 1}, "5,6"), R"(tilewidth="4" tileheight="4")"), {},
                   {{"big.png", encoded(Image({4, 4}, black))}});
    EXPECT_EQ(level_picture(level, {8, 4}), drawing({".rr.kkkk", ".rr.kkkk", ".rr.kkkk", ".rr.kkkk"}));
    EXPECT_EQ(level_picture(level, {8, 4}, 60ms), drawing({".rr.rrgg", ".rr.rrgg", ".rr.bbww", ".rr.bbww"}));
}

TEST(Ldtk, GivesItsLevelsGridsAndEntities) {
    Level level = sample_level("world.ldtk");
    EXPECT_EQ(level.name(), "Start");
    EXPECT_EQ(level.background(), (Color{0, 0, 128}));
    EXPECT_EQ(level.properties()["music"].file(), "tunes/a.ogg");
    EXPECT_EQ(level_picture(level, {6, 6}), drawing({"gr..gg", "wb..gg", "....gg", "...bbg", "......", "......"}));
    EXPECT_THAT(level.tiles("Walls", {}), ElementsAre(LevelTile{0, 1}, LevelTile{0, 0, true}));
    EXPECT_EQ(level.info({0, 1}).properties["data"].text(), "hot");
    EXPECT_TRUE(level.info({0, 1}).properties["Solid"].flag());
    EXPECT_EQ(level.value("Walls", {1, 0}), 2);
    EXPECT_EQ(level.layer("Walls").values.at(0).name, "lava");
    level.set_value("Walls", {1, 0}, 0);
    level.set_tile("Walls", {}, LevelTile{0, 2});
    EXPECT_EQ(level.value("Walls", {1, 0}), 0);
    EXPECT_EQ(level_picture(level, {2, 1}), drawing({"gg"}));

    const LevelObject& bat = *level.objects_of("Bat").at(0);
    EXPECT_EQ(bat.bounds, FloatRect(2, 1, 2, 3));
    EXPECT_EQ(bat.properties["life"].integer(), 3);
    EXPECT_EQ(bat.properties["loot"].text(), "Key");
    EXPECT_EQ(bat.properties["none"].number(4), 4);
    EXPECT_EQ(level.find_object(bat.properties["friend"].object()), &bat);
    EXPECT_EQ(bat.properties["patrol"].members.at(0).point(), Vec2(1, 3));

    ASSERT_EQ(level.project_levels().size(), 3U);
    EXPECT_EQ(level.project_levels()[1].place, (Rect{6, 0, 2, 2}));
    EXPECT_EQ(level_picture(sample_level("world.ldtk", {.level = "Cave"}), {2, 1}), drawing({"bb"}));
    EXPECT_EQ(sample_level("world.ldtk", {.level = "Under/Cave"}).bounds().width, 10);
}

TEST(Ldtk, TakesAnAsepriteFileAsATileset) {
    std::string project = level_samples().at("world.ldtk");
    project.replace(project.find("tiles.png"), 9, "tiles.aseprite");
    const Files art{{"tiles.aseprite", Ase({8, 2}).layer("a").cel(0, Image({2, 2}, white), {.x = 6}).bytes()}};
    EXPECT_EQ(level_picture(load_level("a.ldtk", project, {.level = "Cave"}, art), {2, 1}), drawing({"ww"}));
}

} // namespace
} // namespace flipbook::test
