#include "support/canvas.hpp"

namespace flipbook::test {
namespace {

Image first_frame(const Ase& file, const SheetOptions& options = {}) {
    return load_bytes("a.ase", file.bytes(), options).image(0);
}

TEST(Aseprite, TagsSlicesDurationsAndLinkedCels) {
    const Sheet sheet = load_bytes("a.ase", samples().at("layers.aseprite"));
    EXPECT_EQ(sheet.image(0), drawing({"rr..", "b...", "...."}));
    EXPECT_EQ(sheet.image(1), drawing({"rg..", "b...", "...."}));
    EXPECT_THAT(sheet.clips(),
                ElementsAre(Clip{"walk", {0, 1}, {FrameTime::ms(100), FrameTime::ms(50)}, Direction::pingpong, 3}));
    EXPECT_THAT(sheet.frames()[2].boxes, ElementsAre(Box{"hit", {1, 1, 2, 2}}));
    EXPECT_EQ(sheet.frames()[2].pivot, Vec2(2, 2));
}

TEST(Aseprite, GreyAndIndexedPixels) {
    EXPECT_EQ(first_frame(Ase({1, 1}, 16).layer("a").cel(0, {1, 1}, "\x40\x80", {})).at(0, 0),
              (Color{64, 64, 64, 128}));
    for (const bool old : {false, true}) {
        const auto indexed = [&](int flags) {
            return Ase({2, 1}, 8, 1, 2)
                .palette({red, green, blue}, old)
                .layer("a", {.flags = flags})
                .cel(0, {2, 1}, "\1\2", {});
        };
        EXPECT_EQ(first_frame(indexed(1)), drawing({"g."}));
        EXPECT_EQ(first_frame(indexed(9)), drawing({"gb"})) << "a background layer has no clear index";
    }
}

TEST(Aseprite, HiddenGroupsAndAChoiceOfLayers) {
    const Ase file = Ase({2, 1})
                         .layer("body")
                         .layer("gear", {.flags = 0, .type = 1})
                         .layer("hat", {.depth = 1})
                         .cel(0, drawing({"rr"}))
                         .cel(2, drawing({"gg"}), {.x = -1});
    EXPECT_EQ(first_frame(file), drawing({"rr"}));
    EXPECT_EQ(first_frame(file, {.layers = {"gear"}}), drawing({"g."}));
    EXPECT_EQ(first_frame(file, {.layers = {"body", "hat"}}), drawing({"gr"}));
    EXPECT_TRUE(refuses(ErrorCode::not_found, {"cape", "body, gear, hat"},
                        [&] { return first_frame(file, {.layers = {"cape"}}); }));
}

TEST(Aseprite, OpacityAndZIndex) {
    EXPECT_EQ(first_frame(Ase({1, 1}).layer("a", {.opacity = 128}).cel(0, drawing({"r"}), {.opacity = 128})).at(0, 0),
              (Color{255, 0, 0, 64}));
    EXPECT_EQ(first_frame(Ase({1, 1}).layer("a").layer("b").cel(0, drawing({"r"}), {.z = 1}).cel(1, drawing({"g"}))),
              drawing({"r"}));
    const Ase group = Ase({1, 1}, 32, 3)
                          .layer("g", {.type = 1, .opacity = 128})
                          .layer("a", {.depth = 1})
                          .layer("b", {.depth = 1})
                          .cel(1, drawing({"r"}))
                          .cel(2, drawing({"g"}));
    EXPECT_EQ(first_frame(group).at(0, 0), (Color{0, 255, 0, 128}));
}

TEST(Aseprite, TilemapsWithFlips) {
    const Ase file = Ase({8, 2})
                         .tileset({2, 2}, drawing({"..", "..", "rg", "bw"}))
                         .layer("map", {.type = 2})
                         .tiles(0, {4, 1}, {1, 0, 0x80000001, 0x20000001});
    EXPECT_EQ(first_frame(file), drawing({"rg..grrb", "bw..wbgw"}));
}

// (60, 140, 230) over (200, 100, 40). Cairo's operators gave the first sixteen; the rest are sums.
TEST(Aseprite, EveryBlendMode) {
    const std::array<Color, 19> expected{{{60, 140, 230},
                                          {47, 55, 36},
                                          {213, 185, 234},
                                          {171, 110, 72},
                                          {60, 100, 40},
                                          {200, 140, 230},
                                          {255, 222, 255},
                                          {21, 0, 16},
                                          {94, 115, 213},
                                          {177, 106, 88},
                                          {140, 40, 190},
                                          {166, 130, 198},
                                          {61, 137, 222},
                                          {205, 98, 34},
                                          {57, 138, 228},
                                          {203, 102, 42},
                                          {255, 240, 255},
                                          {140, 0, 0},
                                          {255, 182, 44}}};
    for (int mode = 0; mode < 19; ++mode) {
        const Ase file = Ase({1, 1})
                             .layer("a")
                             .layer("b", {.blend = mode})
                             .cel(0, Image({1, 1}, {200, 100, 40}))
                             .cel(1, Image({1, 1}, {60, 140, 230}));
        EXPECT_LE(distance(first_frame(file).at(0, 0), expected.at(mode)), 1) << mode;
    }
}

} // namespace
} // namespace flipbook::test
