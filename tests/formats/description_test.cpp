#include "support/common.hpp"
#include "support/containers.hpp"

namespace flipbook::test {
namespace {

std::string description(const std::string& fields) {
    return R"({"flipbook": {"version": 2, )" + fields + "}}";
}

const std::string renaming = R"("keep_clips": true, "clips": [{"from": 0, "name": "renamed"}])";

TEST(Stored, Version3DescriptionsOpenWhole) {
    const Sheet sheet = Sheet::load(FLIPBOOK_SOURCE_DIR "/tests/stored/v3/frames");
    EXPECT_THAT(sheet.clips(), ElementsAre(Clip{"run", {0, 1}, {{}, FrameTime::ms(30)}, {}, 0, {}, {{"step", 1}}}));
    EXPECT_THAT(sheet.warnings(), IsEmpty());
}

TEST(Stored, AKeyThatALaterVersionTookWasTheUsersOwn) {
    const Sheet sheet =
        Sheet::from_image(Image({2, 1}, red), {.description = R"({"flipbook": {"version": 2, "as_stored": [],
        "grid": {"columns": 2}, "clips": [{"row": 0, "markers": [{"name": "step", "frame": 1, "on": "grass"}]}]}})"});
    EXPECT_THAT(sheet.clip(0).markers, ElementsAre(Marker{"step", 1}));
}

TEST(Stored, Version2DescriptionsOpenWhole) {
    const auto ms = FrameTime::ms;
    const auto load = [](const char* name) {
        return Sheet::load(std::filesystem::path(FLIPBOOK_SOURCE_DIR) / "tests/stored/v2" / name);
    };
    for (const char* name : {"hero.json", "hero.json.flipbook.json"}) {
        const Sheet hero = load(name);
        EXPECT_THAT(
            hero.clips(),
            ElementsAre(
                Clip{"stand", {0, 1}, {ms(40), FrameTime::fps(15)}, Direction::reverse, 2, Vec2{1, 2}, {{"blink", 1}}},
                Clip{"mix", {3, 0}, {ms(10), ms(20)}}));
        EXPECT_THAT(hero.frames()[0].boxes, ElementsAre(Box{"head", {0, 0, 2, 1}}, Box{"feet", {0, 1, 2, 1}}));
        EXPECT_EQ(hero.frames()[3], (Frame{"hero 3.aseprite",
                                           {2, 2},
                                           {0, 0, 2, 2},
                                           {0.5, 2},
                                           {{"head", {1, 1, 1, 1}}, {"hand", {2, 1, 0, 0}}},
                                           Borders{1, 0, 0, 1}}));
        EXPECT_THAT(hero.warnings(), ElementsAre(HasSubstr(R"(clip "gone")")));
    }
    const Sheet cut = load("cut.png");
    EXPECT_THAT(all_images(cut), ElementsAre(drawing({"rg", "b."}), drawing({"w"})));
    EXPECT_THAT(cut.clips(), ElementsAre(Clip{"both", {1, 0}, std::vector(2, FrameTime::fps(12))}));
    const Sheet frames = load("frames");
    EXPECT_THAT(clip_lists(frames), ElementsAre("run: 0 1", "back: 1 0"));
    EXPECT_EQ(frames.frames()[1].pivot, Vec2(0, 1));
    EXPECT_THAT(clip_lists(load("both.flipbook.json")), ElementsAre("renamed: 0 1"));
}

TEST(Descriptions, Version1StillIgnoresTheKeysOfVersion2) {
    const Sheet sheet =
        load_bytes("a.flipbook.json", R"({"flipbook": {"version": 1, "image": "page.png", "grid": {"columns": 3},
        "source": "a scan", "keep_clips": "perhaps", "frames": [{"index": 0, "frame": "oak"}],
        "clips": [{"name": "a", "frames": [2], "from": {}, "removed": true, "times": 3}]}})");
    EXPECT_THAT(clip_lists(sheet), ElementsAre("a: 2"));
}

TEST(Descriptions, ApplyToArtInsideFoldersZipsAndLists) {
    const Files files{
        {"hero.aseprite", samples().at("layers.aseprite")},
        {"hero.aseprite.flipbook.json", description(R"("source": "old name.ase", )" + renaming)},
        {"folder.flipbook.json", description(R"("source": ".", "clips": [{"from": "renamed", "repeat": 9}])")}};
    const Folder folder;
    std::vector<std::filesystem::path> all;
    for (const auto& [name, bytes] : files) {
        all.push_back(folder.write(name, bytes));
    }
    for (const Sheet& sheet : {Sheet::load(folder.path), Sheet::load(all[0]), load_bytes("a.zip", zip_of(files))}) {
        ASSERT_THAT(clip_names(sheet), ElementsAre("renamed"));
        EXPECT_EQ(sheet.clips()[0].repeat, 9);
    }
    EXPECT_EQ(Sheet::load_all(all).clips(), Sheet::load(all[1]).clips());
    EXPECT_EQ(Sheet::load(all[1]).clips()[0].name, "renamed");
}

TEST(Descriptions, OneThatCouldBelongToTwoFilesSaysWhich) {
    const Files of_image{{"a.gif.flipbook.json", R"({"flipbook": {"version": 1, "grid": {"columns": 3}}})"}};
    const Files of_gif{{"a.gif.flipbook.json", description(R"("source": "a.gif", )" + renaming)}};
    const auto first_clip = [](const char* name, const char* sample, const Files& beside) {
        return load_bytes(name, samples().at(sample), {}, beside).clips()[0].name;
    };
    EXPECT_EQ(first_clip("a.gif", "moving.gif", of_gif), "renamed");
    EXPECT_EQ(first_clip("a.gif", "moving.gif", of_image), "default");
    EXPECT_EQ(first_clip("a.gif.png", "still.png", of_gif), "default");
    EXPECT_EQ(first_clip("a.gif.png", "still.png", of_image), "0");
}

TEST(Descriptions, AReaderThatGivesOneFileForEveryPathStillWorks) {
    const auto bytes = std::as_bytes(std::span(samples().at("moving.gif")));
    const auto always = [&](const std::filesystem::path& /*path*/) { return std::vector(bytes.begin(), bytes.end()); };
    EXPECT_EQ(Sheet::load("a.gif", {.read_file = always}).clips(), Sheet::from_memory(bytes).clips());
}

TEST(Descriptions, CanComeFromMemory) {
    const auto bytes = std::as_bytes(std::span(samples().at("moving.gif")));
    EXPECT_THAT(clip_names(Sheet::from_memory(bytes, {.description = description(renaming)})), ElementsAre("renamed"));
    EXPECT_THAT(clip_lists(Sheet::from_image(sample_page(),
                                             {.description = description(R"("grid": {"columns": 3}, )" + renaming)})),
                ElementsAre("renamed: 0 1 2"));
    EXPECT_TRUE(refuses(ErrorCode::broken_file, {"not a description"},
                        [&] { return Sheet::from_memory(bytes, {.description = "{}"}); }));
}

TEST(Descriptions, CannotNameThemselves) {
    const Folder folder;
    EXPECT_TRUE(refuses(ErrorCode::unsupported, {"a.json", "part of other art"},
                        [&] { return Sheet::load(folder.write("a.json", description(R"("source": "a.json")"))); }));
    folder.write("a.json", description(R"("source": ".")"));
    folder.write("b.png", samples().at("still.png"));
    EXPECT_EQ(Sheet::load(folder.path).frames().size(), 1);
}

TEST(Descriptions, RectanglesThatTheImageShrankFromKeepTheirNumbers) {
    const Sheet sheet =
        load_bytes("a.flipbook.json",
                   description(R"("image": "page.png", "rects": [[8, 0, 4, 1], [20, 20, 2, 2], [0, 0, 3, 2]])"));
    EXPECT_EQ(sheet.image(2), sample_frame(0));
    EXPECT_THAT(sheet.warnings(), ElementsAre(HasSubstr("rectangle 0"), HasSubstr("rectangle 1")));
}

TEST(Descriptions, NumbersMayBeWrittenAsText) {
    const Sheet sheet = load_bytes("a.json", description(R"("image": "page.png", "grid": {"columns": "3"},
        "frames": [{"frame": ["0", "2"], "borders": ["1", "0", "1", "0"]}], "clips": [{"name": "a", "frames": ["2"]}])"));
    EXPECT_EQ(sheet.frames()[sheet.clips()[0].frames[0]].borders, (Borders{1, 0, 1, 0}));
}

TEST(Descriptions, FaultsOfShapeAreStillErrors) {
    for (const auto& [fields, place] : Files{{R"("clips": [{"name": "a"}])", "clips[0]"},
                                             {R"("frames": [{"frame": [1, 2, 3]}])", "frames[0].frame"},
                                             {R"("clips": [{"from": 0, "times": [{"frame": 0}]}])", "times[0].ms"},
                                             {R"("source": [])", "names no file"}}) {
        const std::string text = description(R"("image": "page.png", )" + fields);
        EXPECT_TRUE(refuses(ErrorCode::broken_file, {"a.json", place}, [&] { return load_bytes("a.json", text); }));
    }
}

TEST(Descriptions, TheFirstOneToBeSavedMakesALoadedSheetOutdated) {
    const Folder folder;
    const std::filesystem::path gif = folder.write("a.gif", samples().at("moving.gif"));
    const Sheet running = Sheet::load(gif);
    folder.write("unrelated.txt", "");
    EXPECT_FALSE(running.is_outdated());
    folder.write("a.gif.flipbook.json", description(R"("source": "a.gif")"));
    EXPECT_TRUE(running.is_outdated());
    EXPECT_FALSE(Sheet::load(gif).is_outdated());
    EXPECT_FALSE(strip_of(1, {}).is_outdated());
}

TEST(Descriptions, ANewFrameShowsEvenIfItsFolderKeepsItsTime) {
    const Folder folder;
    folder.write("run_1.png", samples().at("still.png"));
    const Sheet running = Sheet::load(folder.path);
    const auto before = std::filesystem::last_write_time(folder.path);
    folder.write("run_2.png", samples().at("still.png"));
    std::error_code may_refuse;
    std::filesystem::last_write_time(folder.path, before, may_refuse);
    EXPECT_TRUE(running.is_outdated());
}

} // namespace
} // namespace flipbook::test
