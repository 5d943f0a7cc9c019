// Folders and archives as people download them. Each case must open alike in both forms.

#include "support/common.hpp"
#include "support/containers.hpp"

namespace flipbook::test {
namespace {

Sheet downloaded(const Files& files, const SheetOptions& options = {}) {
    const Folder folder;
    Files inside{{"__MACOSX/pack/._a.png", "a resource fork"}, {"pack/", ""}, {"licence.txt", "CC0"}};
    for (const auto& [name, bytes] : files) {
        folder.write(name, bytes);
        inside[std::string("pack/").append(name)] = bytes;
    }
    const Sheet sheet = Sheet::load(folder.path, options);
    const std::string zip = zip_of(inside);
    const Sheet zipped = Sheet::from_memory(std::as_bytes(std::span(zip)), options);
    EXPECT_EQ(zipped.frames(), sheet.frames());
    EXPECT_EQ(zipped.clips(), sheet.clips());
    EXPECT_EQ(all_images(zipped), all_images(sheet));
    // A disk that ignores case finds an image by itself, and so there is less to warn of.
    if (!std::filesystem::exists(folder.path / "page.png") || files.contains("page.png")) {
        EXPECT_EQ(zipped.warnings().size(), sheet.warnings().size());
    }
    return sheet;
}

std::string block(int width, int height) {
    return encoded(Image({width, height}, red));
}

TEST(Downloads, StripsAreCutAsTheirNamesSay) {
    const Sheet sheet = downloaded({{"Double Jump (16x12).png", block(32, 24)},
                                    {"Fall (16x12).png", block(16, 12)},
                                    {"Shadow.png", block(9, 3)},
                                    {"cast_8x8_left.png", block(8, 16)},
                                    {"idle-2frames.png", block(10, 4)},
                                    {"walk_strip3.png", block(9, 5)}});
    EXPECT_THAT(clip_lists(sheet), ElementsAre("cast_left: 0 1", "Double Jump: 2 3 4 5", "Fall: 6", "idle: 7 8",
                                               "walk: 10 11 12", "Shadow: 9"));
    EXPECT_EQ(sheet.frames()[10].size, (Size{3, 5}));
    EXPECT_THAT(sheet.warnings(), IsEmpty());
}

TEST(Downloads, NamesThatOnlyLookLikeStripsAreNot) {
    EXPECT_THAT(clip_lists(downloaded({{"film_strip1.png", block(8, 4)}, {"film_strip2.png", block(8, 4)}})),
                ElementsAre("film_strip: 0 1"));
    const Sheet sheet = downloaded({{"fire_8x8.png", block(64, 64)}, {"walk_strip4.png", block(9, 5)}});
    EXPECT_EQ(sheet.frames().size(), 2);
    EXPECT_THAT(sheet.warnings(), ElementsAre(HasSubstr("fire_8x8.png"), HasSubstr("walk_strip4.png")));
    EXPECT_THAT(clip_lists(downloaded({{"walk_strip3.png", block(8, 4)}}, {.grid = {4, 4}})),
                ElementsAre("walk_strip3: 0 1"));
}

TEST(Downloads, AnAtlasIsReadThroughItsDataFile) {
    for (const char* name : {"hash.json", "starling.xml", "old.atlas", "cocos.plist", "frames.tres", "page.png.meta"}) {
        const Sheet sheet =
            downloaded({{name, samples().at(name)}, {"page.png", encoded(sample_page())}, {"package.json", "{}"}});
        EXPECT_THAT(clip_lists(sheet), ElementsAre("run: 0 1")) << name;
        EXPECT_EQ(sheet.image(0), sample_frame(0));
        EXPECT_THAT(sheet.warnings(), IsEmpty());
    }
}

TEST(Downloads, LooseFramesKeepTheirClipsBesideAnAtlasInTwoFormats) {
    const Files files{{"run_1.png", block(1, 1)},
                      {"run_2.png", block(1, 1)},
                      {"page.png", encoded(sample_page())},
                      {"page.json", samples().at("hash.json")},
                      {"page.xml", samples().at("starling.xml")}};
    EXPECT_THAT(clip_lists(downloaded(files)), ElementsAre("run: 0 1", "page/run: 2 3"));
}

TEST(Downloads, ADataFilesImageMayDifferInCase) {
    const Sheet sheet = downloaded({{"a.json", samples().at("hash.json")}, {"PAGE.png", encoded(sample_page())}});
    EXPECT_THAT(clip_lists(sheet), ElementsAre("run: 0 1"));
}

TEST(Downloads, ABrokenDataFileLeavesTheImagesAndAWarning) {
    const Sheet sheet =
        downloaded({{"a.json", samples().at("hash.json").substr(0, 50)}, {"page.png", encoded(sample_page())}});
    EXPECT_THAT(clip_lists(sheet), ElementsAre("page: 0"));
    EXPECT_THAT(sheet.warnings(), ElementsAre(AllOf(HasSubstr("a.json"), HasSubstr("not valid JSON"))));
}

TEST(Downloads, FramesOfAUnityProjectStayFrames) {
    const std::string meta = "fileFormatVersion: 2\nTextureImporter:\n  spriteMode: 1\n  userData:\n";
    EXPECT_THAT(
        clip_lists(downloaded(
            {{"a_1.png", block(1, 1)}, {"a_1.png.meta", meta}, {"a_2.png", block(1, 1)}, {"a_2.png.meta", meta}})),
        ElementsAre("a: 0 1"));
}

TEST(Downloads, SourcesAreReadUnlessTheirExportsAreThere) {
    Files files{{"frog.aseprite", samples().at("layers.aseprite")},
                {"fly.piskel", samples().at("layers.piskel")},
                {"cover.png", block(9, 9)}};
    EXPECT_THAT(clip_lists(downloaded(files)), ElementsAre("fly: 1 2", "walk: 3 4", "cover: 0"));
    files["hop/1.png"] = files["hop/2.png"] = block(1, 1);
    const Sheet sheet = downloaded(files);
    EXPECT_THAT(clip_lists(sheet), ElementsAre("hop: 1 2", "cover: 0"));
    EXPECT_THAT(sheet.warnings(), ElementsAre(HasSubstr("passed over")));
}

TEST(Downloads, AnAnimatedPreviewComesAfterTheFrames) {
    EXPECT_THAT(
        clip_names(downloaded(
            {{"preview.png", samples().at("moving.png")}, {"run1.png", block(1, 1)}, {"run2.png", block(1, 1)}})),
        ElementsAre("run", "preview"));
}

TEST(Zip, NamesMayHaveBackslashes) {
    const Sheet sheet =
        load_bytes("a.zip", zip_of({{"caf\xC3\xA9\\1.png", block(1, 1)}, {"/\xE7\x8A\xAC/1.png", block(1, 1)}}, false));
    EXPECT_THAT(clip_names(sheet), ElementsAre("caf\xC3\xA9", "\xE7\x8A\xAC"));
    EXPECT_THAT(sheet.files(), ElementsAre("a.zip"));
}

TEST(Zip, NothingOutsideItIsReadAndNothingIsWritten) {
    const Folder folder;
    const std::string outside = folder.write("page.png", encoded(sample_page())).generic_string();
    for (const std::string& image : {std::string("../page.png"), outside}) {
        const auto zip = folder.write(
            "a.zip",
            zip_of({{"a.json", R"({"frames": [], "meta": {"image": ")" + image + "\"}}"}, {"../b.png", block(1, 1)}}));
        EXPECT_TRUE(
            refuses(ErrorCode::unreadable_file, {"a.zip", "page.png", "missing"}, [&] { return Sheet::load(zip); }));
    }
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path), {}), 2);
}

TEST(Zip, FaultsAndLimitsAreNamed) {
    const std::string clean = zip_of({{"a.png", block(1, 1)}}, false);
    const std::size_t listing = clean.find("PK\1\2");
    const auto with = [&](std::size_t at, std::string_view hex) {
        return [=] { return load_bytes("a.zip", std::string(clean).replace(at, hex.size() / 2, from_hex(hex))); };
    };
    EXPECT_TRUE(refuses(ErrorCode::broken_file, {"a.zip", "a.png", "damaged"}, with(listing - 1, "00")));
    EXPECT_TRUE(refuses(ErrorCode::unsupported, {"a.png", "encrypted"}, with(listing + 8, "01")));
    EXPECT_TRUE(refuses(ErrorCode::unsupported, {"a.png", "Deflate"}, with(listing + 10, "0e")));
    EXPECT_TRUE(refuses(ErrorCode::over_limit, {"a.zip", "file_bytes"}, with(listing + 24, "00000070")));
    EXPECT_TRUE(refuses(ErrorCode::unreadable_file, {"a.zip", "no image"}, [] {
        return load_bytes("a.zip", zip_of({{"a.txt", "a"}}));
    }));
    EXPECT_TRUE(refuses(ErrorCode::unsupported, {"a.kra", "Krita"}, [] {
        return load_bytes("a.kra", zip_of({{"mergedimage.png", block(1, 1)}}));
    }));
    EXPECT_TRUE(refuses(ErrorCode::unsupported, {"a.png", "inside a ZIP"}, [&] {
        return load_bytes("a.zip", zip_of({{"a.png", clean}}));
    }));
}

} // namespace
} // namespace flipbook::test
