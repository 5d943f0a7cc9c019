#include "app/editing.hpp"
#include "apps/editor/cutting/ink.hpp"

namespace flipbook::test {
namespace {

using namespace app;

TEST(Ink, TheWalkerNeedsNoMeasuring) {
    const Image image = Sheet::load(Path(FLIPBOOK_SOURCE_DIR) / "assets/walker.png").image(0);
    const InkFrames found = frames_from_ink(image);
    EXPECT_THAT(found.rows,
                ElementsAre(ElementsAre(0, 1, 2, 3, 4, 5), ElementsAre(6, 7, 8, 9, 10, 11), ElementsAre(12, 13)));
    // The cells in which the art was drawn.
    SheetOptions drawn{.rects = cells_of({104, 149, 6, 2, 0, 0, 0, 1}, image.size)};
    drawn.rects.insert(drawn.rects.end(), {{0, 301, 104, 149}, {100, 301, 104, 149}});
    const Sheet measured = Sheet::from_image(image, drawn);
    const Sheet cut = Sheet::from_image(image, {.rects = found.rects});
    for (int frame = 0; frame < 14; ++frame) {
        const auto ink_in_image = [&](const Sheet& sheet, Rect cell) {
            const Rect trim = sheet.frames().at(frame).trim;
            return Rect{cell.x + trim.x, cell.y + trim.y, trim.width, trim.height};
        };
        EXPECT_EQ(ink_in_image(cut, found.rects.at(frame)), ink_in_image(measured, drawn.rects[frame])) << frame;
    }
}

TEST(Ink, ScatteredFiguresKeepTheirSwordsAndSparks) {
    for (unsigned seed = 0; seed < 40; ++seed) {
        Dice dice(seed);
        Image image({400, 200});
        std::vector<Rect> figures;
        for (int row = 0; row < 3; ++row) {
            for (int x = dice.whole(0, 9); x < 340; x = right_of(figures.back()) + dice.whole(7, 15)) {
                const Rect body{x, row * 64 + dice.whole(8, 18), dice.whole(18, 28), dice.whole(28, 36)};
                const Rect sword{right_of(body) + dice.whole(1, 3), body.y + 9, dice.whole(6, 14), 2};
                const Rect spark{body.x + 4, body.y - dice.whole(3, 5), 2, 2};
                paint(image, figures.emplace_back(body), red);
                for (const Rect part : {sword, spark}) {
                    if (dice.one_in(2)) {
                        paint(image, part, white);
                        figures.back() = rect_around(figures.back(), part);
                    }
                }
            }
        }
        const InkFrames found = frames_from_ink(image);
        ASSERT_EQ(found.rects.size(), figures.size()) << seed;
        EXPECT_EQ(found.rows.size(), 3) << seed;
        for (std::size_t i = 0; i < figures.size(); ++i) {
            const Rect first_in_row = found.rects[found.rows.at(figures[i].y / 64)[0]];
            EXPECT_EQ(found.rects[i], (Rect{figures[i].x, first_in_row.y, figures[i].width, first_in_row.height}))
                << seed;
            EXPECT_EQ(intersection(found.rects[i], figures[i]), figures[i]) << seed;
        }
    }
}

TEST(Ink, TwoFiguresThatTouchDoNotStretchTheOthers) {
    Image image({130, 70});
    for (int i = 0; i < 8; ++i) {
        paint(image, {5 + i % 4 * 30, 5 + i / 4 * 32, 20, 26}, red);
    }
    paint(image, {40, 31, 4, 6}, red);
    std::vector<int> heights;
    std::ranges::transform(frames_from_ink(image).rects, std::back_inserter(heights), &Rect::height);
    EXPECT_THAT(heights, testing::UnorderedElementsAre(26, 26, 26, 26, 26, 26, 58));
}

TEST(Ink, FiguresThatNearlyTouchStayApartUnlessTheDistanceSaysSo) {
    const Image image = drawing({"rr.gg...b.", "rr.gg..b.b", ".......b.b"});
    EXPECT_THAT(frames_from_ink(image).rects, ElementsAre(Rect{0, 0, 2, 3}, Rect{3, 0, 2, 3}, Rect{7, 0, 3, 3}));
    EXPECT_EQ(frames_from_ink(image, 1).rects.size(), 2);
    EXPECT_EQ(frames_from_ink(image, 2).rects.size(), 1);
}

TEST(Ink, NoiseAndEmptinessAreRefused) {
    Image dots({700, 700});
    for (int i = 0; i < 350 * 350; ++i) {
        dots.at(i % 350 * 2, i / 350 * 2) = red;
    }
    EXPECT_TRUE(refuses(ErrorCode::over_limit, {"100000", "pieces"}, [&] { return frames_from_ink(dots); }));
    EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"transparent"}, [] { return frames_from_ink(Image({3, 3})); }));
}

TEST(Ink, TheBackgroundIsTheOpaqueColourOfMostOfTheBorder) {
    EXPECT_EQ(background_color(drawing({"rbbb", "brrb", "bbbb"})), blue);
    EXPECT_EQ(background_color(drawing({"r...", ".rr.", "...."})), std::nullopt);
    EXPECT_EQ(background_color(drawing({"rgbw", "krrg", "bwkr"})), std::nullopt);
}

TEST(Ink, ASplitCrossesTheLeastInk) {
    const Split split = best_split(drawing({"rrr.gggggg", "rrrrgggggg", "rrr.gggggg"}), {0, 0, 10, 3});
    EXPECT_TRUE(split.side_by_side);
    EXPECT_EQ(split.at, 3);
}

TEST(Feet, AWobbleIsUndoneExactlyDespiteASwordAndAShadow) {
    Dice dice(5);
    Image image({8 * 64, 64});
    std::vector<Vec2> feet;
    for (int frame = 0; frame < 8; ++frame) {
        const int x = frame * 64 + dice.whole(6, 20);
        const int y = dice.whole(2, 14);
        paint(image, {x + 3, y, 6, 8}, white);
        paint(image, {x, y + 8, 12, 28}, red);
        paint(image, {x + 12, y + 14, frame * 4, 3}, green);
        paint(image, {x - 4, y + 36, 20, frame % 3}, {0, 0, 0, 60});
        feet.emplace_back(x - frame * 64 + 5, y + 36);
    }
    const Sheet sheet = Sheet::from_image(image, {.grid = {64, 64}});
    EXPECT_EQ(pivots_at_feet(sheet, sheet.clips()[0].frames), feet);
}

} // namespace
} // namespace flipbook::test
