#include "support/common.hpp"
#include "support/containers.hpp"

namespace flipbook::test {
namespace {

TEST(BadInput, SaysWhatAFileIsInstead) {
    EXPECT_TRUE(refuses(ErrorCode::unreadable_file, {"nowhere.png", "no such file"},
                        [] { return Sheet::load("nowhere.png"); }));
    EXPECT_TRUE(refuses(ErrorCode::broken_file, {"a.png", "empty"}, [] { return load_bytes("a.png", ""); }));
    for (const auto& entry : Files{{"HTML", "<!DOCTYPE html><html>"},
                                   {"PSD); export", "8BPS...."},
                                   {"KTX texture; export", "\xABKTX 20\xBB"},
                                   {"DDS texture; export", "DDS |..."},
                                   {"AVIF image; save it as PNG", "....ftypavif"},
                                   {"plutil", "bplist00"},
                                   {"RAR", "Rar!...."},
                                   {"SVG", "<svg/>"},
                                   {"Level::load", "<map/>"},
                                   {"a level, not a sheet", R"({"tilewidth": 8, "tilesets": []})"},
                                   {"Spine skeleton", R"({"skeleton": {"spine": "4.1"}, "bones": []})"},
                                   {"Generate Sprite Sheet", R"({"ATLAS": {"SPRITES": []}})"},
                                   {"no SpriteFrames", "[gd_scene format=3]\n[node name=\"a\"]\n"},
                                   {"TextureImporter", "fileFormatVersion: 2\nDefaultImporter:\n"},
                                   {"not an image", "hello"},
                                   {"not a sheet", R"({"name": 1})"},
                                   {"Git LFS", "version https://git-lfs.github.com/spec/v1"}}) {
        EXPECT_TRUE(
            refuses(ErrorCode::unsupported, {"a.png", entry.first}, [&] { return load_bytes("a.png", entry.second); }));
    }
}

TEST(BadInput, ABinarySkeletonIsToldByItsName) {
    EXPECT_TRUE(refuses(ErrorCode::unsupported, {"a.skel", "Spine skeleton", "PNG frames"},
                        [] { return load_bytes("a.skel", from_hex("7b1122334455667707342e312e31370000000000")); }));
}

TEST(BadInput, AnAtlasMayStartAsASignatureDoes) {
    EXPECT_EQ(
        load_bytes("a", "DDS page.png\nsize:9,3\na\nbounds:0,0,3,2\n", {}, {{"DDS page.png", encoded(sample_page())}})
            .image(0),
        sample_frame(0));
}

TEST(BadInput, EveryTruncationIsRefusedOrLosesNothingSilently) {
    for (const auto& [name, bytes] : samples()) {
        const Sheet whole = load_bytes(name, bytes);
        for (std::size_t length = 0; length < bytes.size(); ++length) {
            SCOPED_TRACE(name + " cut to " + std::to_string(length));
            try {
                const Sheet part = load_bytes(name, bytes.substr(0, length));
                // A .atlas has no end mark, so one cut between lines is a valid, shorter file.
                const bool at_a_line_end = name.ends_with(".atlas") && bytes[length - 1] == '\n';
                const int last = static_cast<int>(whole.frames().size()) - 1;
                const bool complete = part.frames() == whole.frames() && part.image(last) == whole.image(last);
                EXPECT_TRUE(complete || at_a_line_end || !part.warnings().empty());
            } catch (const Error& error) {
                EXPECT_THAT(error.what(), HasSubstr(name));
            }
        }
    }
}

TEST(BadInput, EachLimitHoldsForEachFormat) {
    for (const auto& entry : samples()) {
        const auto under = [&](Limits limits) {
            return [&, limits] { return load_bytes(entry.first, entry.second, {.limits = limits}); };
        };
        SCOPED_TRACE(entry.first);
        EXPECT_TRUE(refuses(ErrorCode::over_limit, {"image_side"}, under({.image_side = 2})));
        EXPECT_TRUE(refuses(ErrorCode::over_limit, {"decoded_bytes"}, under({.decoded_bytes = 20})));
        EXPECT_TRUE(refuses(ErrorCode::over_limit, {entry.first, "file_bytes"}, under({.file_bytes = 20})));
        EXPECT_TRUE(refuses(ErrorCode::over_limit, {entry.first, "frames"}, under({.frames = 0})));
    }
    const std::string& atlas = samples().at("phaser.json");
    EXPECT_TRUE(refuses(ErrorCode::over_limit, {"linked_files"},
                        [&] { return load_bytes("a", atlas, {.limits = {.linked_files = 1}}); }));
    EXPECT_TRUE(refuses(ErrorCode::over_limit, {"text_bytes"},
                        [&] { return load_bytes("a", atlas, {.limits = {.text_bytes = 9}}); }));
}

TEST(BadInput, SmallFilesThatAskForTooMuchAreRefused) {
    const auto refused = [](const std::string& bytes) {
        return refuses(ErrorCode::over_limit, {"big"}, [&] { return load_bytes("big", bytes); });
    };
    std::string png = samples().at("still.png");
    png.replace(16, 8, std::string("\0\0\x70\0\0\0\x70\0", 8));
    EXPECT_TRUE(refused(png));
    EXPECT_TRUE(
        refused(samples().at("moving.gif").substr(0, 6) + "\xFF\x7F\xFF\x7F" + samples().at("moving.gif").substr(10)));
    EXPECT_TRUE(refused(Ase({30'000, 30'000}).bytes()));
    EXPECT_TRUE(refused(R"({"frames":)" + std::string(100'000, '[')));
    EXPECT_TRUE(refused(R"({"frames":[0)" + std::string(4'000'000, ',')));
    EXPECT_TRUE(refused(run_length_bmp({30'000, 30'000}, 8, {0, 1})));
    EXPECT_TRUE(refused(std::string(samples().at("still.qoi")).replace(4, 8, from_hex("0000700000007000"))));
    EXPECT_TRUE(refused(std::string(samples().at("moving.png")).replace(16, 8, from_hex("0000700000007000"))));
    EXPECT_TRUE(refused(std::string(samples().at("moving.webp")).replace(24, 6, from_hex("007000007000"))));
    EXPECT_TRUE(refused(std::string("[gd_resource]\na = ").append(100'000, '[')));
    EXPECT_TRUE(refused(std::string("fileFormatVersion: ").append(100'000, '[')));
    std::string nested = "<plist><dict>";
    for (const char* tag : {"<array>", "</array>"}) {
        for (int depth = 0; depth < 100; ++depth) {
            nested += tag;
        }
    }
    EXPECT_TRUE(refused(nested + "</dict></plist>"));
    EXPECT_TRUE(refused(
        R"({"modelVersion": 2, "piskel": {"width": 9, "height": 9, "layers": ["{\"frameCount\": 9000000}"]}})"));
    EXPECT_TRUE(refused("page.png\nsize:9,3\na\nbounds:0,0,1,1\noffsets:0,0,30000,30000\n"));
}

TEST(BadInput, WhatTheFuzzerFound) {
    std::string jpeg = samples().at("still.jpg");
    jpeg.replace(jpeg.find("\xFF\xC4") + 19, 2, "\xFF\xFF");
    EXPECT_TRUE(refuses(ErrorCode::broken_file, {"a.jpg"}, [&] { return load_bytes("a.jpg", jpeg); }))
        << "a Huffman table of over 256 codes";
    std::string png = samples().at("still.png");
    png.insert(33, std::string("\0\0\0\0IDAT\x35\xAF\x06\x1E", 12));
    EXPECT_EQ(load_bytes("a.png", png).image(0), sample_page()) << "an empty first chunk of pixels";
}

TEST(BadInput, BytesFromMemoryNeverReachTheDisk) {
    const Folder folder;
    const std::string text = R"({"flipbook": {"version": 1, "image": ")" +
                             folder.write("a.png", encoded(sample_page())).generic_string() + R"("}})";
    EXPECT_TRUE(refuses(ErrorCode::unreadable_file, {"a.png"},
                        [&] { return Sheet::from_memory(std::as_bytes(std::span(text))); }));
}

TEST(BadInput, AMissingFileSaysWhereItWasLookedFor) {
    const std::string here = (std::filesystem::current_path() / "no" / "such.png").string();
    EXPECT_TRUE(refuses(ErrorCode::unreadable_file, {here}, [] { return Sheet::load("no/such.png"); }));
    const Folder folder;
    const auto atlas = folder.write(
        "a.xml",
        R"(<TextureAtlas imagePath="gone.png"><SubTexture name="a" x="0" y="0" width="1" height="1"/></TextureAtlas>)");
    EXPECT_TRUE(
        refuses(ErrorCode::unreadable_file, {(folder.path / "gone.png").string()}, [&] { return Sheet::load(atlas); }));
    const FileReader empty = [](const std::filesystem::path& /*path*/) { return std::nullopt; };
    EXPECT_TRUE(
        refuses(ErrorCode::unreadable_file, {"read_file"}, [&] { return Sheet::load("a.png", {.read_file = empty}); }));
}

} // namespace
} // namespace flipbook::test
