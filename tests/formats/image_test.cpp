// Still and animated images.

#include "support/common.hpp"
#include "support/containers.hpp"

namespace flipbook::test {
namespace {

TEST(Gif, DisposalsAndDelays) {
    const Sheet sheet = load_bytes("a", samples().at("moving.gif"));
    EXPECT_THAT(all_images(sheet), ElementsAre(drawing({"rr."}), drawing({"rgg"}), drawing({"br."}), drawing({".rg"})));
    EXPECT_THAT(sheet.clips()[0].durations,
                ElementsAre(FrameTime::ms(50), FrameTime::ms(100), FrameTime::ms(200), FrameTime::ms(20)));
}

TEST(Gif, DisposalFourAndStrayBytesChangeNothing) {
    const std::string& clean = samples().at("moving.gif");
    const std::size_t second = clean.find("!\xF9\x04\x0D");
    ASSERT_NE(second, std::string::npos);
    const std::vector<Image> wanted = all_images(load_bytes("a", clean));
    EXPECT_EQ(all_images(load_bytes("a", std::string(clean).replace(second + 3, 1, 1, '\x11'))), wanted);
    const Sheet strayed = load_bytes("a", std::string(clean).insert(second, 1, '\0'));
    EXPECT_EQ(all_images(strayed), wanted);
    EXPECT_THAT(strayed.warnings(), ElementsAre(HasSubstr("stray")));
}

TEST(AnimatedPng, DisposalsBlendsAndDelays) {
    const Sheet sheet = load_bytes("a", samples().at("moving.png"));
    EXPECT_THAT(all_images(sheet), ElementsAre(drawing({"rr."}), drawing({"rrg"}), drawing({"br."}), drawing({"..w"})));
    EXPECT_THAT(sheet.clips(),
                ElementsAre(Clip{"default",
                                 {0, 1, 2, 3},
                                 {FrameTime::ms(50), FrameTime::fps(15), FrameTime::ms(100), FrameTime::ms(3)},
                                 Direction::forward,
                                 2}));
    const Sheet mixed = load_bytes("a", animated_png({{Image({1, 1}, {255, 0, 0, 102})},
                                                      {.image = Image({1, 1}, {0, 0, 255, 153}), .blends = true}}));
    // 0.6 over 0.4 covers 0.76, of which the red has 0.16.
    EXPECT_EQ(mixed.image(1).at(0, 0), (Color{54, 0, 201, 194}));
}

TEST(AnimatedPng, ItsPosterIsNoFrameButIsWhatAGridOrADescriptionCuts) {
    const std::string png = animated_png({{drawing({"wk"})}, {drawing({"rg"})}, {drawing({"bb"})}}, 0, true);
    EXPECT_THAT(all_images(load_bytes("a.png", png)), ElementsAre(drawing({"rg"}), drawing({"bb"})));
    const Files description{{"a.flipbook.json", R"({"flipbook": {"version": 1, "grid": {"columns": 2}}})"}};
    for (const Sheet& sheet : {load_bytes("a.png", png, {.grid = {1, 1}}), load_bytes("a.png", png, {}, description)}) {
        EXPECT_THAT(all_images(sheet), ElementsAre(drawing({"w"}), drawing({"k"})));
        EXPECT_THAT(sheet.warnings(), ElementsAre(HasSubstr("animated")));
    }
}

TEST(AnimatedPng, AFrameOffTheCanvasIsRefused) {
    EXPECT_TRUE(refuses(ErrorCode::broken_file, {"a.png", "2x1 at 1,0"}, [] {
        return load_bytes("a.png", animated_png({{drawing({"rg"})}, {drawing({"bb"}), 1}}));
    }));
}

TEST(WebP, AnAnimationKeepsItsFramesTimingAndPasses) {
    const Sheet sheet = load_bytes("a", samples().at("moving.webp"));
    EXPECT_THAT(all_images(sheet),
                ElementsAre(drawing({"rr..", "...."}), drawing({"rrgg", "...."}), drawing({"b...", "..ww"})));
    EXPECT_THAT(
        sheet.clips(),
        ElementsAre(Clip{
            "default", {0, 1, 2}, {FrameTime::ms(50), FrameTime::ms(70), FrameTime::ms(120)}, Direction::forward, 2}));
}

TEST(Bmp, RunsLiteralsAndJumps) {
    EXPECT_EQ(load_bytes("a", samples().at("runs.bmp")).image(0), drawing({"bgr.", "...g", "rr.."}));
    EXPECT_EQ(
        load_bytes("a", run_length_bmp({6, 2}, 4, {3, 0x12, 0, 0, 0, 5, 0x32, 0x10, 0x30, 0, 9, 0x11, 0, 1})).image(0),
        drawing({"bgrkbr", "rgr..."}));
}

TEST(Tga, RowsMayRunFromRightToLeft) {
    std::string tga = encoded(drawing({"rgb", "wk."}), "tga");
    tga[17] |= 0x10;
    EXPECT_EQ(load_bytes("a", tga).image(0), drawing({"bgr", ".kw"}));
}

} // namespace
} // namespace flipbook::test
