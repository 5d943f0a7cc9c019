#include "support/common.hpp"

#include <cmath>

namespace flipbook::test {
namespace {

TEST(Grid, RowsAreClipsThatEndAtTheirLastInk) {
    const Sheet sheet = Sheet::from_image(drawing({"r.g.", "bwkr", "...."}), {.grid = {1, 1}});
    EXPECT_EQ(sheet.frames().size(), 12);
    EXPECT_THAT(clip_names(sheet), ElementsAre("0", "1", "2"));
    EXPECT_THAT(sheet.clips()[0].frames, ElementsAre(0, 1, 2));
    EXPECT_THAT(sheet.clips()[1].frames, ElementsAre(4, 5, 6, 7));
    EXPECT_EQ(sheet.pose(sheet.hold(3, 0), 1h).frame, 3);
    EXPECT_EQ(sheet.image(sheet.pose(sheet.hold(1, 1), 1h).frame), drawing({"w"}));
}

TEST(Grid, MarginSpacingAndColourKey) {
    const Image image = drawing({"wwwwwww", "wrbwggw", "wwwwwww"});
    for (const Grid grid : {Grid{2, 1, 0, 0, 1, 1}, Grid{.columns = 2, .margin = 1, .spacing = 1}}) {
        const Sheet sheet = Sheet::from_image(image, {.grid = grid, .color_key = blue});
        EXPECT_EQ(sheet.grid(), (Grid{2, 1, 2, 1, 1, 1}));
        EXPECT_EQ(sheet.image(0), drawing({"r."}));
        EXPECT_EQ(sheet.image(1), drawing({"gg"}));
        EXPECT_EQ(sheet.frames()[0].trim, (Rect{0, 0, 1, 1}));
        EXPECT_THAT(sheet.warnings(), IsEmpty());
    }
}

TEST(Grid, MarginAndSpacingMayDifferDownTheImage) {
    const Image image = drawing({"wwwww", "wwwww", "wrwgw", "wbwkw"});
    const Grid grid{1, 1, 2, 2, 1, 1, 2, 0};
    const char* text = R"({"flipbook": {"version": 1, "image": "a.png",
        "grid": {"cell_width": 1, "cell_height": 1, "margin": 1, "spacing": 1, "margin_y": 2, "spacing_y": 0}}})";
    for (const Sheet& sheet :
         {Sheet::from_image(image, {.grid = grid}), load_bytes("a", text, {}, {{"a.png", encoded(image)}})}) {
        EXPECT_EQ(sheet.grid(), grid);
        EXPECT_THAT(all_images(sheet), ElementsAre(drawing({"r"}), drawing({"g"}), drawing({"b"}), drawing({"k"})));
    }
}

TEST(Grid, AFoldedAnimationOrAColumnCanBePlayedWhole) {
    const auto clips = [](const Image& image) { return clip_lists(Sheet::from_image(image, {.grid = {1, 1}})); };
    EXPECT_THAT(clips(drawing({"rgb", "w.."})), ElementsAre("0: 0 1 2", "1: 3", "default: 0 1 2 3"));
    EXPECT_THAT(clips(drawing({"r", ".", "b"})), ElementsAre("0: 0", "1: 1", "2: 2", "default: 0 1 2"));
    EXPECT_THAT(clips(drawing({"rgb"})), ElementsAre("0: 0 1 2"));
    const char* text = R"({"flipbook": {"version": 1, "image": "a.png", "grid": {"columns": 2, "rows": 2},
        "clips": [{"name": "blink", "row": "all"}]}})";
    EXPECT_THAT(clip_lists(load_bytes("a", text, {}, {{"a.png", encoded(drawing({"r.", "g."}))}})),
                ElementsAre("blink: 0 1 2"));
}

TEST(Grid, AGuessTakesTheSizeFromTheName) {
    EXPECT_EQ(load_bytes("walk_strip3.png", encoded(Image({36, 4}, red)), {.guess_grid = true}).grid(),
              (Grid{12, 4, 3, 1}));
}

TEST(Grid, RectanglesMayOverlapAndDiffer) {
    const Sheet sheet =
        Sheet::from_image(drawing({"rgb", "wk."}), {.rects = {{0, 0, 2, 2}, {1, 0, 2, 1}}, .anchor = Vec2{0.5, 1}});
    EXPECT_EQ(sheet.image(0), drawing({"rg", "wk"}));
    EXPECT_EQ(sheet.image(1), drawing({"gb"}));
    EXPECT_EQ(sheet.frames()[0].pivot, Vec2(1, 2));
}

TEST(Grid, StillsOfEachFormatAreOneFrame) {
    for (const char* name : {"still.png", "still.bmp", "still.tga", "still.qoi", "still.webp"}) {
        const Sheet sheet = Sheet::from_memory(std::as_bytes(std::span(samples().at(name))));
        EXPECT_EQ(sheet.frames().size(), 1);
        EXPECT_EQ(sheet.image(0), sample_page()) << name;
    }
    EXPECT_GT(load_bytes("misnamed.png", samples().at("still.jpg")).image(0).at(3, 3).r, 250);
}

TEST(Grid, WarnsOfLeftoversAndRefusesWhatCannotFit) {
    const auto cut = [](const SheetOptions& options) {
        return [=] { return load_bytes("a.png", samples().at("still.png"), options); };
    };
    EXPECT_THAT(cut({.grid = {4, 3}})().warnings(), ElementsAre(AllOf(HasSubstr("a.png"), HasSubstr("1 column of"))));
    EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"a.png", "9x3", "160x144"}, cut({.grid = {160, 144}})));
    EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"a.png", "negative"}, cut({.grid = {-1, 3}})));
    EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"a.png", "0x3"}, cut({.grid = {0, 3}})));
    EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"a.png", "rectangle 0"}, cut({.rects = {{8, 0, 2, 1}}})));
    EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"a.png"}, cut({.fps = 0})));
}

TEST(Grid, GuessesTheProjectsOwnSheets) {
    for (const auto& [name, cell] : Files{
             {"dog.png", "160x144"}, {"runner.png", "160x200"}, {"burst.png", "256x256"}, {"walker.png", "104x150"}}) {
        EXPECT_THAT(
            Sheet::load(std::filesystem::path(FLIPBOOK_SOURCE_DIR) / "assets" / name, {.guess_grid = true}).warnings(),
            ElementsAre(AllOf(HasSubstr("guess"), HasSubstr(cell))));
    }
}

TEST(Grid, GuessesTilesThatStrayIntoTheirGutters) {
    Image image({240, 160});
    for (int i = 0; i < 240 * 160; ++i) {
        image.pixels[i] = (i % 240 + 36) % 40 < 32 && (i / 240 + 36) % 40 < 32 ? red : clear;
    }
    for (const int edge : {3, 76}) {
        image.at(edge, 10) = image.at(10, edge) = green;
    }
    EXPECT_EQ(Sheet::from_image(image, {.guess_grid = true}).grid(), (Grid{32, 32, 6, 4, 4, 8}));
}

Grid guess_for(Size size, const std::function<Color(int, int)>& color_at) {
    Image image(size);
    for (int i = 0; i < size.width * size.height; ++i) {
        image.pixels[i] = color_at(i % size.width, i / size.width);
    }
    return Sheet::from_image(image, {.guess_grid = true}).grid();
}

/// A disc in a cell of that size.
Color figure_at(int x, int y, Size cell, double radius) {
    return std::hypot(x % cell.width - cell.width / 2, y % cell.height - cell.height / 2) < radius ? red : clear;
}

TEST(Grid, GuessesCellsBetweenDrawnLines) {
    const auto lined = [](int x, int y) { return x % 31 == 0 || y % 21 == 0 ? green : figure_at(x, y, {31, 21}, 5); };
    EXPECT_EQ(guess_for({4 * 31 + 1, 3 * 21 + 1}, lined), (Grid{30, 20, 4, 3, 1, 1}));
}

TEST(Grid, GuessesCellsInAnImageThatIsPaddedToAPowerOfTwo) {
    const auto padded = [](int x, int y) { return x < 5 * 45 && y < 2 * 52 ? figure_at(x, y, {45, 52}, 14) : clear; };
    EXPECT_EQ(guess_for({256, 128}, padded), (Grid{45, 52, 5, 2}));
}

TEST(Grid, GuessesFiguresThatTouchAndTilesThatFillTheirCells) {
    EXPECT_EQ(guess_for({6 * 24, 2 * 24},
                        [](int x, int y) {
                            return figure_at(x, y, {24, 24}, 12.2);
                        }),
              (Grid{24, 24, 6, 2}));
    const auto tiles = [](int x, int y) {
        Dice dice(x / 20 + y / 20 * 7);
        return Color{dice.byte(), dice.byte(), static_cast<std::uint8_t>(dice.whole(0, 200) + x * y % 7)};
    };
    EXPECT_EQ(guess_for({6 * 20, 4 * 20}, tiles), (Grid{20, 20, 6, 4}));
}

TEST(Grid, GuessesGapsThatDifferAcrossAndDown) {
    const auto tiles = [](int x, int y) { return x >= 2 && (x - 2) % 19 < 16 && y % 17 < 16 ? red : clear; };
    EXPECT_EQ(guess_for({2 + 5 * 19 - 1, 3 * 17 - 1}, tiles), (Grid{16, 16, 5, 3, 2, 3, 0, 1}));
}

TEST(Grid, GuessesOpaqueTilesWithAMarginAndSpacingOfAnyColour) {
    for (const bool has_black_gaps : {true, false}) {
        const auto tiles = [&](int x, int y) {
            // Otherwise a gap repeats the edge of the tile after it.
            if (has_black_gaps && (x % 33 == 0 || y % 33 == 0)) {
                return black;
            }
            Dice dice(x / 33 + y / 33 * 9);
            return Color{dice.byte(), dice.byte(), static_cast<std::uint8_t>(dice.whole(0, 200) + x * y % 7)};
        };
        EXPECT_EQ(guess_for({8 * 33 + 1, 6 * 33 + 1}, tiles), (Grid{32, 32, 8, 6, 1, 1})) << has_black_gaps;
    }
}

TEST(Grid, GuessesACellForEachUpscaledFigureThoughTheGapsAreUneven) {
    for (unsigned seed = 0; seed < 20; ++seed) {
        Dice dice(seed);
        Image small({7 * 23 + dice.whole(0, 4), 3 * 26 + dice.whole(0, 2)});
        std::vector<Rect> figures;
        for (int i = 0; i < 21; ++i) {
            const Rect body{i % 7 * 23 + dice.whole(1, 6), i / 7 * 26 + dice.whole(1, 4), dice.whole(12, 16),
                            dice.whole(17, 21)};
            for (int y = body.y; y < body.y + body.height; ++y) {
                std::generate_n(&small.at(body.x, y), body.width, [&] { return dice.one_in(3) ? red : blue; });
            }
            figures.push_back({4 * body.x, 4 * body.y, 4 * body.width, 4 * body.height});
        }
        const Grid grid = guess_for({4 * small.size.width, 4 * small.size.height},
                                    [&](int x, int y) { return small.at(x / 4, y / 4); });
        ASSERT_EQ(Size({grid.columns, grid.rows}), Size({7, 3})) << seed;
        for (int i = 0; i < 21; ++i) {
            const Rect cell{grid.margin + i % 7 * (grid.cell_width + grid.spacing),
                            grid.margin_y.value_or(grid.margin) +
                                i / 7 * (grid.cell_height + grid.spacing_y.value_or(grid.spacing)),
                            grid.cell_width, grid.cell_height};
            EXPECT_EQ(detail::intersection(cell, figures[i]), figures[i]) << seed;
        }
    }
}

TEST(Grid, RowsThatTouchAreNotTakenForOneRowOfTallFigures) {
    const auto walkers = [](int x, int y) { return std::hypot(1.6 * (x % 32 - 16), y % 32 - 16) < 16.2 ? red : clear; };
    EXPECT_EQ(guess_for({8 * 32, 2 * 32}, walkers), (Grid{32, 32, 8, 2}));
}

TEST(Grid, EveryGuessFitsItsImage) {
    Dice dice(3);
    for (int round = 0; round < 300; ++round) {
        const int step = dice.whole(1, 12);
        const Color other = dice.one_in(2) ? clear : blue;
        const Size size{dice.whole(1, 50), dice.whole(1, 50)};
        EXPECT_GT(
            guess_for(size,
                      [&](int x, int y) { return x % step == 0 || y % step == 0 || dice.one_in(40) ? other : red; })
                .columns,
            0);
    }
}

TEST(Folders, NamesGiveTheClipsInNaturalOrder) {
    const Folder folder;
    for (const char* name : {"Run (10).png", "Run (9).png", "Jump_Attack__000.png", "Jump_Attack__001.png",
                             "Glide_000.png", "swim/1.png", "swim/2.PNG"}) {
        folder.write(name, encoded(drawing({name[5] == '9' ? "g" : "r"})));
    }
    folder.write("._Run (9).png", "a resource fork");
    folder.write("notes.txt", "not a frame");
    const Sheet sheet = Sheet::load(folder.path);
    EXPECT_THAT(clip_names(sheet), ElementsAre("Glide", "Jump_Attack", "Run", "swim"));
    EXPECT_EQ(sheet.image(sheet.clips()[2].frames[0]), drawing({"g"}));
    EXPECT_THAT(sheet.warnings(), IsEmpty());
    folder.write("Run (12).png", encoded(drawing({"r"})));
    EXPECT_THAT(Sheet::load(folder.path).warnings(), ElementsAre(HasSubstr("Run")));
}

TEST(Folders, SeveralStripsMakeOneCharacter) {
    const Folder folder;
    const Sheet sheet = Sheet::load_all(
        {folder.write("Idle.png", encoded(drawing({"rg"}))), folder.write("Run.png", encoded(drawing({"bwk"})))},
        {.grid = {1, 1}});
    EXPECT_THAT(clip_names(sheet), ElementsAre("Idle", "Run"));
    EXPECT_THAT(sheet.clips()[1].frames, ElementsAre(2, 3, 4));
    EXPECT_EQ(sheet.image(3), drawing({"w"}));
}

} // namespace
} // namespace flipbook::test
