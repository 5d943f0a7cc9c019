// What wins when the art, its description and the caller's options disagree.

#include "support/common.hpp"

#include <flipbook/compose.hpp>

namespace flipbook::test {
namespace {

struct DescribedStrip : Folder {
    std::filesystem::path image = write("walk.png", encoded(drawing({"rrggbb", "rrggbb"})));
    std::filesystem::path description = write("walk.flipbook.json", R"({"flipbook": {"version": 3, "image": "walk.png",
        "grid": {"cell_width": 2, "cell_height": 2}, "fps": 5, "anchor": [1, 1], "keep_clips": true,
        "frames": [{"frame": 1, "pivot": [7, 8], "boxes": [{"name": "hit", "rect": [0, 0, 1, 1]}]}],
        "clips": [{"from": 0, "times": [{"frame": 2, "ms": 300}]},
                  {"name": "timed", "frames": [0], "ms": 40, "pivot": [3, 4]}, {"name": "untimed", "frames": [0]}]}})");
};

TEST(Precedence, TheSameCellsKeepEveryEdit) {
    const DescribedStrip strip;
    const Sheet described = Sheet::load(strip.image);
    for (const SheetOptions& options : {SheetOptions{.grid = {2, 2}}, {.grid = {.columns = 3}}, {.guess_grid = true}}) {
        const Sheet sheet = Sheet::load(strip.image, options);
        EXPECT_EQ(sheet.frames(), described.frames());
        EXPECT_EQ(sheet.clips(), described.clips());
        EXPECT_THAT(sheet.warnings(), IsEmpty());
    }
    EXPECT_EQ(described.frames()[1].boxes.size(), 1);
}

TEST(Precedence, AnotherGridWinsAndSaysSo) {
    const DescribedStrip strip;
    const WarningLog log;
    const Sheet sheet = Sheet::load(strip.image, {.grid = {3, 2}});
    EXPECT_THAT(clip_lists(sheet), ElementsAre("0: 0 1"));
    EXPECT_THAT(sheet.frames()[1].boxes, IsEmpty());
    EXPECT_THAT(log.lines, ElementsAre(AllOf(HasSubstr("walk.flipbook.json"), HasSubstr("2x2"), HasSubstr("3x2"))));
    EXPECT_EQ(log.lines, sheet.warnings());
}

TEST(Precedence, AnEditToOneFrameOrClipBeatsASheetWideOption) {
    const DescribedStrip strip;
    strip.write("other_1.png", encoded(drawing({"rg", "rg"})));
    const SheetOptions options{.fps = 20, .anchor = Vec2{0, 1}};
    for (const std::filesystem::path& path : {strip.image, strip.description, strip.path}) {
        const Sheet sheet = Sheet::load(path, options);
        const int timed = sheet.clip("timed").frames[0];
        EXPECT_THAT(sheet.clip("0").durations, ElementsAre(FrameTime::ms(50), FrameTime::ms(50), FrameTime::ms(300)));
        EXPECT_THAT(sheet.clip("timed").durations, ElementsAre(FrameTime::ms(40)));
        EXPECT_THAT(sheet.clip("untimed").durations, ElementsAre(FrameTime::ms(50)));
        EXPECT_EQ(sheet.clip("timed").pivot, (Vec2{3, 4}));
        EXPECT_EQ(sheet.frames()[timed].pivot, (Vec2{0, 2}));
        EXPECT_EQ(sheet.frames()[timed + 1].pivot, (Vec2{7, 8}));
    }
    const Sheet folder = Sheet::load(strip.path, options);
    EXPECT_THAT(folder.clips().back().durations, ElementsAre(FrameTime::ms(50)));
    EXPECT_EQ(folder.frames()[folder.clips().back().frames[0]].pivot, (Vec2{0, 2}));
}

TEST(Precedence, AFolderOfStripsKeepsItsClipsNamesAndTheirEdits) {
    const DescribedStrip strip;
    const Sheet sheet = Sheet::load(strip.path, {.grid = {2, 2}});
    EXPECT_THAT(clip_names(sheet), ElementsAre("walk", "timed", "untimed"));
    EXPECT_EQ(sheet.clip("walk").durations[2], FrameTime::ms(300));
    EXPECT_THAT(clip_lists(Sheet::load(strip.path, {.grid = {3, 2}})), ElementsAre("walk: 0 1"));
}

TEST(Reloading, WhatIsMadeOfASheetIsOutdatedWithIt) {
    const DescribedStrip strip;
    const auto font_file =
        strip.write("a.fnt", "info\ncommon lineHeight=2 base=2\npage id=0 file=\"walk.png\"\n"
                             "char id=65 x=0 y=0 width=2 height=2 xoffset=0 yoffset=0 xadvance=2 page=0\n");
    const Sheet sheet = Sheet::load(strip.image);
    const std::array made{Tileset(sheet).sheet(), NineSlice(sheet, {.borders = Borders{}}).sheet(),
                          Font::from_grid(sheet, "ABC").sheet(), Font::load(font_file).sheet()};
    for (const Sheet& one : made) {
        EXPECT_FALSE(one.is_outdated());
        EXPECT_THAT(one.files(), Contains(strip.image));
    }
    strip.write("walk.png", encoded(drawing({"rrggbbww", "wrggbbrg"})));
    for (const Sheet& one : made) {
        EXPECT_TRUE(one.is_outdated());
    }
}

TEST(Log, WritesToStandardErrorUntilItIsGivenACallback) {
    const WarningLog log;
    const auto load = [] { return Sheet::from_image(Image({3, 2}, red), {.grid = {2, 2}}); };
    load();
    EXPECT_THAT(log.lines, ElementsAre(HasSubstr("belongs to no cell")));
    testing::internal::CaptureStderr();
    set_log_callback(first_log_callback());
    load();
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "flipbook: warning: " + log.lines[0] + "\n");
}

} // namespace
} // namespace flipbook::test
