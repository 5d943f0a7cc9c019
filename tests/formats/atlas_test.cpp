#include "support/common.hpp"
#include "support/containers.hpp"

#include <regex>

namespace flipbook::test {
namespace {

constexpr std::array atlas_names{"hash.json", "phaser.json", "aseprite.json", "starling.xml", "old.atlas",
                                 "new.atlas", "split.json",  "polygon.json",  "cocos.plist",  "frames.tres"};

std::string replaced(const std::string& text, const char* pattern, const char* with) {
    return std::regex_replace(text, std::regex(pattern), with);
}

Sheet edited(const char* name, const char* pattern, const char* with, const Files& others = {}) {
    return load_bytes(name, replaced(samples().at(name), pattern, with), {}, others);
}

void expect_the_sample_frames(const Sheet& sheet) {
    ASSERT_EQ(sheet.frames().size(), 2);
    EXPECT_EQ(sheet.image(0), sample_frame(0));
    EXPECT_EQ(sheet.image(1), sample_frame(1));
    EXPECT_THAT(clip_names(sheet), ElementsAre("run"));
    EXPECT_THAT(sheet.clips()[0].frames, ElementsAre(0, 1));
}

std::string utf16(const std::string& ascii, bool little_endian) {
    std::string bytes = little_endian ? "\xFF\xFE" : "\xFE\xFF";
    for (const char letter : ascii) {
        bytes += little_endian ? std::string{letter, '\0'} : std::string{'\0', letter};
    }
    return bytes;
}

TEST(Atlases, EachFormatGivesUprightUntrimmedFramesHoweverItIsSaved) {
    for (const char* name : atlas_names) {
        const std::string& clean = samples().at(name);
        const bool json = clean[0] == '{';
        for (const std::string& text :
             {clean, "\xEF\xBB\xBF" + clean, utf16(clean, true), utf16(clean, false), replaced(clean, "\n", "\r\n"),
              replaced(clean, "page.png", json || clean[0] == '[' ? R"(.\\page.png)" : R"(.\page.png)"),
              replaced(clean, R"(([:,"] ?)(\d)([,}"\n]))", "$1$2.0$3"),
              json ? replaced(clean, R"(: (\d+))", R"(: "$1")") : clean}) {
            SCOPED_TRACE(text);
            const Sheet sheet = load_bytes("told by content", text);
            expect_the_sample_frames(sheet);
            EXPECT_THAT(sheet.warnings(), IsEmpty());
        }
    }
}

TEST(Atlases, FindTheImageInAnotherCaseOrAccentEncoding) {
    const Folder folder;
    folder.write("Art/pe\u0301ter_\u72ac.PNG", encoded(sample_page()));
    const Sheet sheet = Sheet::load(
        folder.write("a.json", replaced(samples().at("hash.json"), "page.png", "art\\\\P\u00c9TER_\u72ac.png")));
    expect_the_sample_frames(sheet);
    EXPECT_THAT(sheet.warnings(), ElementsAre(HasSubstr("was used")));
}

TEST(Atlases, GuessAMissingImageOrSayWhichIsMissing) {
    EXPECT_THAT(edited("hash.json", "page.png", "gone.png", {{"hash.png", encoded(sample_page())}}).warnings(),
                ElementsAre(AllOf(HasSubstr("gone.png"), HasSubstr("hash.png"))));
    EXPECT_TRUE(refuses(ErrorCode::unreadable_file, {"hash.json", "gone.png"},
                        [] { return edited("hash.json", "page.png", "gone.png"); }));
    EXPECT_TRUE(refuses(ErrorCode::broken_file, {"hash.json", "run_2.png"},
                        [] { return edited("hash.json", R"("x": 4)", R"("x": 8)"); }));
}

TEST(Atlases, PivotsAreKept) {
    EXPECT_EQ(load_bytes("a", samples().at("hash.json")).frames()[0].pivot, Vec2(0, 2));
    EXPECT_EQ(edited("starling.xml", R"( x="0")", R"( pivotX="1" pivotY="2" x="0")").frames()[1].pivot, Vec2(1, 2));
}

TEST(Atlases, AsepriteJsonGivesTimingTagsAndSlices) {
    const Sheet sheet = load_bytes("a", samples().at("aseprite.json"));
    EXPECT_EQ(sheet.clips()[0],
              (Clip{"run", {0, 1}, {FrameTime::ms(40), FrameTime::ms(250)}, Direction::pingpong_reverse, 3}));
    EXPECT_THAT(sheet.frames()[0].boxes, IsEmpty());
    EXPECT_THAT(sheet.frames()[1].boxes, ElementsAre(Box{"hit", {1, 2, 3, 2}}));
    EXPECT_EQ(sheet.frames()[1].pivot, Vec2(3, 3));
    EXPECT_THAT(edited("aseprite.json", R"("to": 1)", R"("to": 7)").warnings(),
                ElementsAre(AllOf(HasSubstr("run"), HasSubstr("7"))));
    EXPECT_THAT(edited("aseprite.json", "a 0", "a 10").warnings(),
                ElementsAre(AllOf(HasSubstr("a 1.ase"), HasSubstr("out of order"))));
}

TEST(Atlases, RepeatedKeysAreSeparateFrames) {
    const Sheet sheet = load_bytes("a", R"({"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "duration": 5},
        "a": {"frame": {"x": 1, "y": 0, "w": 1, "h": 1}, "duration": 6}}, "meta": {"image": "page.png"}})");
    EXPECT_EQ(sheet.image(1), drawing({"g"}));
    EXPECT_THAT(sheet.clips()[0].durations, ElementsAre(FrameTime::ms(5), FrameTime::ms(6)));
}

TEST(Atlases, AMultipackThatNamesItselfBackLoadsOnce) {
    const auto pack = [](const std::string& own, const std::string& other) {
        return R"({"frames": {"run_)" + own + R"(": {"frame": {"x": )" + own +
               R"(, "y": 0, "w": 1, "h": 1}}}, "meta": {"image": "page.png", "related_multi_packs": [")" + other +
               R"(.json"]}})";
    };
    const Sheet sheet = load_bytes("1.json", pack("1", "2"), {}, {{"2.json", pack("2", "1")}});
    EXPECT_THAT(sheet.clips()[0].frames, ElementsAre(0, 1));
    EXPECT_EQ(sheet.image(1), drawing({"b"}));
}

TEST(Atlases, APageMayBeWebPQoiOrADataUri) {
    for (const char* name : {"still.webp", "still.qoi"}) {
        expect_the_sample_frames(edited("hash.json", "page.png", name, {{name, samples().at(name)}}));
    }
    const std::string uri = data_uri(encoded(sample_page()));
    for (const char* name : {"hash.json", "starling.xml", "cocos.plist"}) {
        const std::string text = replaced(samples().at(name), "page.png", uri.c_str());
        const Sheet sheet = Sheet::from_memory(std::as_bytes(std::span(text)));
        expect_the_sample_frames(sheet);
        EXPECT_THAT(sheet.warnings(), IsEmpty());
    }
    EXPECT_TRUE(refuses(ErrorCode::broken_file, {"hash.json", "base64"},
                        [] { return edited("hash.json", "page.png", "data:image/png;base64,a?b"); }));
}

Sheet sparrow(const std::string& attributes) {
    return load_bytes("a.xml",
                      R"(<TextureAtlas imagePath="page.png"><SubTexture name="a" )" + attributes + "/></TextureAtlas>");
}

TEST(Atlases, AFrameGrowsRatherThanLoseInkAndKeepsItsPivot) {
    const Sheet right =
        sparrow(R"(x="0" y="0" width="3" height="2" frameX="-1" frameY="0" frameWidth="2" frameHeight="1")");
    EXPECT_EQ(right.image(0), drawing({".rgb", ".wk."}));
    EXPECT_EQ(right.frames()[0].pivot, Vec2(1.0, 0.5));
    EXPECT_THAT(right.warnings(), ElementsAre(HasSubstr("enlarged to 4x2")));
    const Sheet left = sparrow(
        R"(x="0" y="0" width="3" height="2" frameX="1" frameY="0" frameWidth="2" frameHeight="2" pivotX="0" pivotY="2")");
    EXPECT_EQ(left.image(0), sample_frame(0));
    EXPECT_EQ(left.frames()[0].pivot, Vec2(1, 2));
    EXPECT_EQ(sparrow(R"(x="0" y="0" width="4" height="3" frameWidth="3" frameHeight="2")").image(0), sample_frame(0))
        << "only empty pixels stick out";
}

TEST(Atlases, ARegionMayOverhangThePageALittle) {
    const Sheet sheet = sparrow(R"(x="7" y="0" width="3" height="4")");
    EXPECT_EQ(sheet.image(0), drawing({"b..", "gk.", "rw.", "..."}));
    EXPECT_THAT(sheet.warnings(), ElementsAre(HasSubstr("is not inside")));
    EXPECT_EQ(sparrow(R"(x="7" y="0" width="3" height="3" rotated="true")").image(0), drawing({"...", ".kw", "bgr"}));
    EXPECT_TRUE(refuses(ErrorCode::broken_file, {"a.xml", "is not inside"},
                        [] { return sparrow(R"(x="0" y="0" width="18" height="6")"); }));
}

TEST(Atlases, SparrowsFirstVersionAndEmptyFrames) {
    EXPECT_EQ(sparrow(R"(x="0" y="0" w="3" h="2")").image(0), sample_frame(0));
    EXPECT_EQ(sparrow(R"(x="50" y="0" width="0" height="0")").image(0), drawing({"."}));
    EXPECT_EQ(sparrow(R"(x="0" y="0" width="0" height="0" frameX="-9" frameWidth="2" frameHeight="1")").image(0),
              drawing({".."}));
}

Sheet cocos(const std::string& entry) {
    return load_bytes("page.plist", "<plist><dict><key>frames</key><dict><key>a</key><dict>" +
                                        replaced(entry, R"((\w+)=([^;]*);)", "<key>$1</key><string>$2</string>") +
                                        "</dict></dict></dict></plist>");
}

TEST(Atlases, CocosOffsetsGoFromCentreToCentreAndUpwards) {
    const Image placed = drawing({".rgb", ".wk.", "...."});
    EXPECT_EQ(cocos("x=0;y=0;width=3;height=2;offsetX=0.5;offsetY=0.5;originalWidth=-4;originalHeight=3;").image(0),
              placed);
    EXPECT_EQ(cocos("frame={{0, 0}, {3, 2}};offset={0.5,0.5};sourceSize={4,3};").image(0), placed);
    EXPECT_EQ(cocos("frame={{0,0},{3,2}};offset={0,0};sourceSize={4,3};sourceColorRect={{1,0},{3,2}};").image(0),
              placed);
    EXPECT_EQ(cocos("textureRect={{0,0},{2,2}};verticesUV=0 0 1.5 0 0 1.5;triangles=0 1 2;").image(0),
              drawing({"r.", ".."}));
    EXPECT_EQ(load_bytes("a", samples().at("cocos.plist")).frames()[1].pivot, Vec2(1, 6));
    const Sheet aliased = edited("cocos.plist", "<array/>", "<array><string>run_3.png</string></array>");
    EXPECT_THAT(aliased.clips()[0].frames, ElementsAre(0, 1, 2));
    EXPECT_EQ(aliased.image(2), sample_frame(1));
}

TEST(Atlases, EaselsThreeFormsOfAnimation) {
    const Sheet sheet = load_bytes("a", samples().at("easel.json"));
    const FrameTime slow = FrameTime::fps(20);
    const FrameTime fast = FrameTime::fps(40);
    EXPECT_THAT(sheet.clips(), ElementsAre(Clip{"stand", {0}, {slow}}, Clip{"run", {0, 1, 2}, {slow, slow, slow}},
                                           Clip{"jump", {1, 2}, {fast, fast}, Direction::forward, 1},
                                           Clip{"hit", {2, 0}, {slow, slow}, Direction::forward, 1}));
    EXPECT_EQ(sheet.image(0), sample_frame(0));
    EXPECT_EQ(sheet.frames()[1].pivot, Vec2(1, 2));
}

TEST(Atlases, EaselsGridRunsOverItsImagesAndNamedFramesAreGrouped) {
    const Sheet sheet =
        load_bytes("a", R"({"images": ["1.png", "2.png"], "frames": {"width": 1, "height": 1, "spacing": 1, "count": 3},
        "animations": {"run_2": [0], "run_1": {"frames": [2]}}})",
                   {}, {{"1.png", encoded(drawing({"rkg"}))}, {"2.png", encoded(drawing({"bkw"}))}});
    ASSERT_EQ(sheet.frames().size(), 3);
    EXPECT_EQ(sheet.image(2), drawing({"b"}));
    EXPECT_THAT(clip_names(sheet), ElementsAre("run"));
    EXPECT_THAT(sheet.clips()[0].frames, ElementsAre(2, 0));
}

TEST(Atlases, PremultipliedPagesAreStraightened) {
    const Sheet sheet = load_bytes("a", "p.png\nsize:1,1\npma:true\nglow\nbounds:0,0,1,1\n", {},
                                   {{"p.png", encoded(Image({1, 1}, {128, 64, 0, 128}))}});
    EXPECT_EQ(sheet.image(0).at(0, 0), (Color{255, 128, 0, 128}));
}

// tests/stored holds files as releases wrote them. Never edit those.
TEST(Stored, Version1FilesOpenWhole) {
    for (const char* name : {"described.png", "described.flipbook.json", "packed.json", "paged.json"}) {
        SCOPED_TRACE(name);
        const Sheet sheet = Sheet::load(std::filesystem::path(FLIPBOOK_SOURCE_DIR) / "tests/stored/v1" / name);
        ASSERT_EQ(sheet.frames().size(), 4);
        EXPECT_THAT(
            (std::array{sheet.image(0), sheet.image(1), sheet.image(2), sheet.image(3)}),
            ElementsAre(drawing({"rg", "b."}), drawing({"..", ".w"}), drawing({"rg", "b."}), drawing({"kk", "kk"})));
        EXPECT_EQ(sheet.frames()[0].pivot, Vec2(1, 2));
        EXPECT_EQ(sheet.frames()[3], (Frame{"punch", {2, 2}, {0, 0, 2, 2}, {0.5, 1.5}, {{"fist", {1, 0, 1, 2}}}}));
        EXPECT_THAT(sheet.clips(), ElementsAre(Clip{"idle", {0, 1}, {FrameTime::fps(15), FrameTime::fps(15)}},
                                               Clip{"hit",
                                                    {3, 2},
                                                    {FrameTime::ms(40), FrameTime::ticks(5)},
                                                    Direction::pingpong,
                                                    2,
                                                    Vec2{2, 0},
                                                    {{"impact", 1}}}));
        EXPECT_THAT(sheet.warnings(), IsEmpty());
    }
}

TEST(Stored, ALaterVersionIsRefusedByNumber) {
    EXPECT_TRUE(refuses(ErrorCode::unsupported, {"version 4", "version 3"},
                        [] { return edited("page.flipbook", R"("version": 1)", R"("version": 4)"); }));
    EXPECT_TRUE(refuses(ErrorCode::unsupported, {"version 2", "version 1"},
                        [] { return load_bytes("packed.json", R"({"frames": {}, "flipbook": {"version": 2}})"); }));
}

} // namespace
} // namespace flipbook::test
