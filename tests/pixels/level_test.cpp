// Levels with the rest of the library. tests/program/test_levels.py holds their pictures to Tiled's.

#include "support/level_samples.hpp"
#include "support/reloading.hpp"

#include <flipbook/compose.hpp>

namespace flipbook::test {
namespace {

Image seen_by(Rig& rig, const Level& level, const Camera& camera, const DrawOptions& options = {}) {
    SpriteList list(camera.y_axis);
    level.add(list, camera);
    rig.target.clear(black);
    rig.stats = rig.renderer.draw(list, camera, {}, options);
    return rig.target.read();
}

/// Tiles with every flip, trees that overlap them, and turned objects.
std::string busy_map(Dice& dice, const std::string& attributes) {
    std::string floor;
    std::string trees;
    std::string objects;
    for (int i = 0; i < 40 * 40; ++i) {
        floor += std::to_string(static_cast<unsigned>(dice.whole(0, 7)) << 29 | dice.whole(0, 4)) + ",";
        trees += std::to_string(dice.one_in(20) ? static_cast<unsigned>(dice.whole(0, 7)) << 29 | 9 : 0) + ",";
    }
    for (int i = 0; i < 60; ++i) {
        for (const char* name : {R"(<object gid="1" x=")", R"(" y=")", R"(" rotation=")"}) {
            objects += name + std::to_string(dice.whole(0, 80));
        }
        objects += i % 9 == 0 ? R"(" width="14" height="6"/>)" : R"("/>)";
    }
    return tmx(
        R"(<tileset firstgid="9" tilewidth="2" tileheight="8"><tileoffset x="-3" y="2"/><image source="tree.png"/></tileset>)" +
            tmx_layer("floor", {40, 40}, floor) + tmx_layer("trees", {40, 40}, trees) +
            R"(<objectgroup draworder="index">)" + objects + "</objectgroup>",
        attributes + R"( width="40" height="40")");
}

TEST(GlLevel, LooksTheSameWhateverIsCulledSortedKeptOrMirrored) {
    Rig rig({48, 40});
    Dice dice(2);
    for (const char* attributes : {R"(renderorder="left-up")", "", R"(orientation="isometric" tilewidth="4")",
                                   R"(orientation="staggered" staggeraxis="x")",
                                   R"(orientation="hexagonal" tileheight="4" hexsidelength="2")"}) {
        SCOPED_TRACE(attributes);
        const std::string text = busy_map(dice, attributes);
        const Level level = load_level("a.tmx", text);
        const Level upward = load_level("a.tmx", text, {.position = {5, 7}, .scale = 0.25, .y_axis = YAxis::up});
        SpriteList whole;
        level.add_area(whole, {-99, -99, 999, 999});
        Crowd crowd(rig.renderer);
        crowd.add_all(whole);
        for (int round = 0; round < 3; ++round) {
            const Camera camera{{48, 40}, {dice.whole(20, 50), dice.whole(15, 35)}, 2};
            rig.view = camera.matrix();
            const Image expected = rig.draw(whole);
            EXPECT_LT(count_of(expected, black), 48 * 40 - 100);
            EXPECT_EQ(seen_by(rig, level, camera), expected);
            EXPECT_EQ(rig.stats.draw_calls, 1);
            EXPECT_LT(rig.stats.drawn, whole.size() / 2);
            EXPECT_EQ(seen_by(rig, level, camera, {.sort = Sort::y}), expected);
            EXPECT_LE(pixels_that_differ(rig.draw(crowd, {.sort = Sort::y}), expected), 8);
            const Camera mirrored{{48, 40}, Vec2{5, 7} + Vec2{camera.center.x, -camera.center.y} / 4, 8, 0, {},
                                  YAxis::up};
            EXPECT_LE(pixels_that_differ(seen_by(rig, upward, mirrored), expected), 8);
        }
    }
}

TEST(GlLevel, TilesThatNeedNoOrderLookAsThoseThatDo) {
    Rig rig({48, 40});
    Dice dice(3);
    const std::string text = busy_map(dice, "");
    const Camera camera{{48, 40}, {33.3, 21.7}, 1.7F};
    EXPECT_EQ(seen_by(rig, load_level("a.tmx", text), camera),
              seen_by(rig, load_level("a.tmx", text, {.standing = {"floor"}}), camera));
}

TEST(GlLevel, HasNoSeams) {
    Rig rig({64, 48});
    Dice dice(4);
    std::string cells;
    for (int i = 0; i < 64 * 64; ++i) {
        cells += std::to_string(static_cast<unsigned>(dice.whole(0, 7)) << 29 | 5) + ",";
    }
    const std::string text =
        tmx(R"(<tileset firstgid="5" tilewidth="7" tileheight="7"><image source="veil.png"/></tileset>
        <group offsetx="0.37" parallaxy="0.93">)" +
                tmx_layer("a", {64, 64}, cells) + "</group>",
            R"(tilewidth="7" tileheight="7")");
    for (int round = 0; round < 60; ++round) {
        const float scale = std::array{1.0F, 1.5F, 0.1F, 1 / 7.0F, 0.01F}.at(round % 5);
        const Level level = load_level("a.tmx", text, {.position = {dice.real(-9, 9) * scale, 0}, .scale = scale},
                                       {{"veil.png", encoded(Image({7, 7}, {255, 255, 255, 128}))}});
        const Camera camera{{64, 48},
                            Vec2{dice.real(200, 250), dice.real(200, 250)} * scale,
                            dice.real(0.4F, 5) / scale,
                            round % 2 == 0 ? 0 : dice.real(-3, 3)};
        const Image picture =
            seen_by(rig, level, camera, {.filter = static_cast<Filter>(round % 4), .snap = round % 3 == 0});
        EXPECT_TRUE(within(2, picture, Image({64, 48}, {128, 128, 128}))) << "round " << round;
    }
}

TEST(GlLevel, CharactersSortAmongTallTilesAndTileObjectsByTheirFeet) {
    Rig rig({16, 80});
    const Image tree({16, 64}, green);
    const std::string set =
        R"(<tileset firstgid="5" tilewidth="16" tileheight="64"><image source="tall.png"/></tileset>)";
    const Sprite hero{.sheet = rig.renderer.upload(Sheet::from_image(Image({16, 30}, red), {.anchor = Vec2{0, 1}}))};
    const auto expect_in_front_to_64 = [&](const SpriteList& scenery) {
        for (const auto& [feet, shown] : {std::pair{50, green}, {63, green}, {65, red}}) {
            SpriteList list = scenery;
            list.add(hero);
            list.sprites().back().position.y = static_cast<float>(feet);
            EXPECT_EQ(rig.draw(list, {.sort = Sort::y}).at(8, 45), shown) << feet;
        }
    };
    for (const std::string& layer : {tmx_layer("a", {1, 4}, "0,0,0,5"), tmx_layer("a", {1, 4}, "0,0,0,1073741829"),
                                     std::string(R"(<objectgroup name="a"><object gid="5" y="64"/></objectgroup>)")}) {
        SpriteList list;
        load_level("a.tmx", tmx(set + layer, R"(tilewidth="16" tileheight="16")"), {.standing = {"a"}},
                   {{"tall.png", encoded(tree)}})
            .add(list, {{16, 80}, {8, 40}});
        expect_in_front_to_64(list);
    }
    for (const int rows : {1, 4}) {
        TileLayer layer({1, rows});
        layer.at(0, rows - 1) = {0};
        SpriteList list;
        Tileset(Sheet::from_image(tree), {.cell = {16, 64 / rows}}).add_cells(list, {}, layer, {0, 0, 1, 4});
        expect_in_front_to_64(list);
    }
}

TEST(GlLevel, FollowsItsFilesAndKeepsTheGamesChanges) {
    Rig rig({6, 1});
    const Folder folder;
    for (const char* name : {"tiles.png", "sets/tiles.tsx"}) {
        save(folder, name, level_samples().at(name));
    }
    const std::string coin = R"(<objectgroup><object id="3" gid="4" y="2"/></objectgroup>)";
    Level level = Level::load(
        save(folder, "a.tmx", tmx(tmx_layer("a", {3, 1}, "2,2,2") + tmx_layer("roof", {1, 1}, "3") + coin)));
    const Camera camera{{6, 1}, {3, 0.5}};
    EXPECT_EQ(seen_by(rig, level, camera), drawing({"bbrrrr"}));
    level.set_visible("roof", false);
    level.set_visible(ObjectId{"3"}, false);
    // No tile of the file is flipped diagonally, so this changes the sheet.
    level.set_tile("a", {1, 0}, LevelTile{.flip_diagonal = true});
    EXPECT_EQ(seen_by(rig, level, camera), drawing({"rrrbrr"}));

    const WarningLog log;
    save(folder, "a.tmx", tmx(tmx_layer("a", {3, 1}, "2,2,99")));
    EXPECT_EQ(reload_later(rig.renderer), 0);
    EXPECT_THAT(log.lines, ElementsAre(AllOf(HasSubstr("tile 99"), HasSubstr("stays as it was"))));
    EXPECT_EQ(seen_by(rig, level, camera), drawing({"rrrbrr"}));

    save(folder, "a.tmx", tmx("<group/>" + tmx_layer("a", {3, 1}, "2,3,3") + coin + tmx_layer("roof", {1, 1}, "3")));
    EXPECT_EQ(reload_later(rig.renderer), 1);
    EXPECT_EQ(seen_by(rig, level, camera), drawing({"rrrbgg"}));
    save(folder, "tiles.png", encoded(drawing({"wwbbwwkk", "gwbbwwkk"})));
    EXPECT_EQ(reload_later(rig.renderer), 1);
    EXPECT_EQ(seen_by(rig, level, camera), drawing({"bbwgww"}));
    EXPECT_EQ(level.reloads(), 2);
}

} // namespace
} // namespace flipbook::test
