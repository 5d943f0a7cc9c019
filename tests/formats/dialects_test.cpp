// What particular exporters and editors write, and the encodings that they write it in.

#include "support/common.hpp"
#include "support/containers.hpp"

#include <flipbook/text.hpp>

namespace flipbook::test {
namespace {

using namespace std::string_literals;

std::string plist_with(const std::string& fields, const std::string& image = "a.png") {
    return "<plist><dict><key>frames</key><dict><key>a</key><dict>" + fields +
           "</dict></dict><key>metadata</key><dict><key>textureFileName</key><string>" + image +
           "</string></dict></dict></plist>";
}

std::string field_of_plist(const std::string& key, const std::string& text) {
    return "<key>" + key + "</key><string>" + text + "</string>";
}

TEST(Dialects, APlistMayGiveASizeForAPlaceOrARectangleAsItIsStored) {
    const Files page{{"a.png", encoded(drawing({"rgb", "wkr"}))}};
    const std::string sized = field_of_plist("frame", "{{1,0},{2,1}}") + field_of_plist("sourceColorRect", "{2,1}");
    EXPECT_EQ(load_bytes("a.plist", plist_with(sized), {}, page).image(0), drawing({"gb"}));
    for (const char* rect : {"{{0,0},{3,2}}", "{{0,0},{2,3}}"}) {
        const std::string turned = field_of_plist("textureRect", rect) + field_of_plist("spriteSize", "{2,3}") +
                                   "<key>textureRotated</key><true/>";
        EXPECT_EQ(load_bytes("a.plist", plist_with(turned), {}, page).image(0), drawing({"br", "gk", "rw"})) << rect;
    }
}

TEST(Dialects, WhatIsRefusedIsNamed) {
    const std::string svg = "<?xml version=\"1.0\"?>\n<!-- a comment -->\n<svg width=\"1\"/>";
    const std::string pvr = "\x34\0\0\0"s + std::string(40, '\7') + "PVR!";
    const std::string frame = field_of_plist("frame", "{{0,0},{1,1}}");
    for (const auto& [name, bytes] :
         Files{{"SVG", svg},
               {"PVR", pvr},
               {"WOFF2", "wOF2OTTO"},
               {"Godot 2", "[gd_resource type=\"SpriteFrames\" load_steps=2 format=1]\n[resource]\n"},
               {"of Godot 2", "<?xml version=\"1.0\"?><resource_file type=\"SpriteFrames\"/>"}}) {
        const Files page{{"a.png", bytes}};
        const std::string& file = bytes;
        EXPECT_TRUE(refuses(ErrorCode::unsupported, {name}, [&] { return load_bytes("a", file); }));
        EXPECT_TRUE(refuses(ErrorCode::unsupported, {name},
                            [&] { return load_bytes("a.plist", plist_with(frame), {}, page); }));
    }
    for (const auto& font : Files{{"SVG", svg}, {"WOFF2", "wOF2OTTO"}}) {
        EXPECT_TRUE(refuses(ErrorCode::unsupported, {font.first},
                            [&] { return Font::from_memory(std::as_bytes(std::span(font.second))); }));
    }
}

TEST(Dialects, AScaleThatIsNotAppliedGivesAWarning) {
    const auto warnings = [](const std::string& scale) {
        return load_bytes("a.json",
                          R"({"frames": {"a": {"frame": [0, 0, 1, 1]}}, "meta": {"image": "page.png", "scale": )" +
                              scale + "}}")
            .warnings();
    };
    EXPECT_THAT(warnings("\"0.5\""), ElementsAre(HasSubstr("meta.scale is not applied")));
    EXPECT_THAT(warnings("\"1\""), IsEmpty());
}

TEST(Dialects, AMetaMayStartWithDashesAndCutAGif) {
    const std::string meta = samples().at("page.png.meta");
    const Sheet plain = load_bytes("page.png.meta", meta);
    for (const char* start : {"---\n", "%YAML 1.1\n---\n"}) {
        EXPECT_EQ(load_bytes("page.png.meta", start + meta).frames(), plain.frames());
    }
    const std::string gif = samples().at("moving.gif");
    const Sheet sheet =
        load_bytes("a.gif.meta", "fileFormatVersion: 2\nTextureImporter:\n  userData:\n", {}, {{"a.gif", gif}});
    EXPECT_THAT(all_images(sheet), ElementsAre(load_bytes("a.gif", gif).image(0)));
    EXPECT_THAT(sheet.warnings(), ElementsAre(HasSubstr("first frame")));
}

TEST(Dialects, EaselsPivotIsTheTopLeftUnlessTold) {
    for (const char* frames : {"[[0, 0, 2, 2]]", R"({"width": 2, "height": 2})"}) {
        EXPECT_EQ(load_bytes("a.json", R"({"images": ["page.png"], "frames": )"s + frames + "}").frames()[0].pivot,
                  Vec2{});
    }
}

TEST(Dialects, HaxeFlixelsFlipsMirrorTheWholeFrame) {
    const Sheet sheet = load_bytes("a.xml", R"(<TextureAtlas imagePath="a.png">
        <SubTexture name="x" x="0" y="0" width="2" height="2" frameWidth="3" frameHeight="2" flipX="true"/>
        <SubTexture name="y" x="0" y="0" width="2" height="2" flipY="true"/></TextureAtlas>)",
                                   {}, {{"a.png", encoded(drawing({"rg", "bw"}))}});
    EXPECT_THAT(all_images(sheet), ElementsAre(drawing({".gr", ".wb"}), drawing({"bw", "rg"})));
}

TEST(Dialects, AsepritesWidePixelsBecomeSquare) {
    std::string bytes = Ase({2, 1}).layer("a").cel(0, drawing({"rg"})).slice("hit", 0, {1, 0, 1, 1}, 1, 1).bytes();
    constexpr std::size_t pixel_width = 34;
    bytes.replace(pixel_width, 2, "\4\2");
    const Sheet sheet = load_bytes("a.aseprite", bytes);
    EXPECT_EQ(sheet.image(0), drawing({"rrgg"}));
    EXPECT_EQ(sheet.frames()[0].boxes.at(0).rect, (Rect{2, 0, 2, 1}));
    EXPECT_EQ(sheet.frames()[0].pivot, (Vec2{4, 1}));
    const SheetOptions stored{.description = R"({"flipbook": {"version": 2, "source": "a.aseprite"}})"};
    EXPECT_EQ(load_bytes("a.aseprite", bytes, stored).image(0), drawing({"rg"})) << "its boxes count in those pixels";
}

TEST(Dialects, GodotFindsAnImageByItsUidOrItsImportedName) {
    const Folder folder;
    folder.write("project.godot", "");
    for (const auto& [name, color] : {std::pair{"moved"s, red}, {"old"s, green}}) {
        folder.write("art/" + name + "/a.png", encoded(Image({1, 1}, color)));
        std::string import_file = "[remap]\nuid=\"uid://" + name;
        import_file += "\"\npath=\"res://.godot/imported/a.png-" + name + ".ctex\"\n[deps]\n";
        folder.write("art/" + name + "/a.png.import", import_file);
    }
    const auto shown = [&](const std::string& section, const std::string& kind) {
        const std::string text = "[gd_resource type=\"SpriteFrames\" format=3]\n" + section +
                                 "\n[resource]\nanimations = [{\"frames\": [" + kind + "(\"1\")], \"name\": \"a\"}]\n";
        return Sheet::load(folder.write("scenes/deep/a.tres", text)).image(0).at(0, 0);
    };
    EXPECT_EQ(shown(R"([ext_resource uid="uid://moved" path="res://gone/b.png" id="1"])", "ExtResource"), red);
    EXPECT_EQ(shown(R"([ext_resource uid="uid://moved" path="res://art/old/a.png" id="1"])", "ExtResource"), red);
    EXPECT_EQ(shown(R"([ext_resource uid="uid://stale" path="res://art/old/a.png" id="1"])", "ExtResource"), green);
    EXPECT_EQ(shown("[sub_resource type=\"CompressedTexture2D\" id=\"1\"]\nload_path = "
                    "\"res://.godot/imported/a.png-old.ctex\"",
                    "SubResource"),
              green);
}

TEST(Dialects, AGodotSceneOpensTheSpriteFramesThatItLinksTo) {
    const Folder folder;
    folder.write("project.godot", "");
    folder.write("art/a.png", encoded(Image({1, 1}, red)));
    folder.write("art/frames.tres", R"([gd_resource type="SpriteFrames" format=3]
[ext_resource path="res://art/a.png" id="1"]
[resource]
animations = [{"frames": [ExtResource("1")], "name": "walk"}]
)");
    const Sheet sheet = Sheet::load(folder.write("hero.tscn", R"([gd_scene format=3]
[ext_resource type="SpriteFrames" path="res://art/frames.tres" id="1"]
)"));
    EXPECT_EQ(sheet.clips()[0].name, "walk");
    EXPECT_EQ(sheet.image(0).at(0, 0), red);
}

TEST(Dialects, AWebAtlasNamesItsImageAsThePageSeesIt) {
    const Folder folder;
    folder.write("game/img/dice.png", encoded(Image({1, 1}, red)));
    const Sheet sheet =
        Sheet::load(folder.write("game/js/data.json", R"({"images": ["img/dice.png"], "frames": [[0, 0, 1, 1]]})"));
    EXPECT_EQ(sheet.image(0).at(0, 0), red);
}

TEST(Dialects, AFolderOfTooManyAtlasesIsRefused) {
    const Folder folder;
    for (const std::string name : {"a", "b", "c"}) {
        folder.write(name + ".png", encoded(drawing({"rg"})));
        folder.write(name + ".json",
                     R"({"frames": {"x": {"frame": [0, 0, 1, 1]}, "y": {"frame": [1, 0, 1, 1]}}, "meta": {"image": ")" +
                         name + R"(.png"}})");
    }
    EXPECT_EQ(Sheet::load(folder.path, {.limits = {.linked_files = 3}}).frames().size(), 6);
    EXPECT_TRUE(refuses(ErrorCode::over_limit, {"linked_files"},
                        [&] { return Sheet::load(folder.path, {.limits = {.linked_files = 2}}); }));
}

std::string utf16_of(std::u16string_view text, bool little_endian) {
    std::string bytes;
    for (const char16_t unit : text) {
        bytes +=
            {static_cast<char>(little_endian ? unit : unit >> 8), static_cast<char>(little_endian ? unit >> 8 : unit)};
    }
    return bytes;
}

TEST(Encodings, Utf16WithItsMarkIsRead) {
    for (
        const std::u16string_view text :
        {uR"({"frames": {"бег🐕": {"frame": [0, 0, 1, 1]}}, "meta": {"image": "page.png"}})",
         uR"(<TextureAtlas imagePath="page.png"><SubTexture name="бег🐕" x="0" y="0" width="1" height="1"/></TextureAtlas>)",
         u"page.png\nsize: 1,1\nбег🐕\nbounds: 0,0,1,1\n",
         u"fileFormatVersion: 2\nTextureImporter:\n  spriteSheet:\n    sprites:\n    - name: бег🐕\n      rect: {x: 0, "
         u"y: 0, width: 1, height: 1}\n"}) {
        for (const bool little_endian : {true, false}) {
            EXPECT_EQ(
                load_bytes("page.png.meta", utf16_of(u"\uFEFF" + std::u16string(text), little_endian)).frames()[0].name,
                "бег🐕");
        }
    }
}

TEST(Encodings, AnyOtherIsRefused) {
    const std::string russian = "\xE1\xE5\xE3";
    const std::u16string json = uR"({"frames": {"a": {"frame": [0, 0, 1, 1]}}})";
    for (const std::string& bytes :
         {R"({"frames": {")" + russian + R"(": {"frame": [0, 0, 1, 1]}}})", utf16_of(json, true), utf16_of(json, false),
          utf16_of(u"\uFEFF"s + char16_t{0xD800} + json, true),
          "page.png\nsize: 1,1\n" + russian + "\nbounds: 0,0,1,1\n",
          R"(<?xml version="1.0" encoding="windows-1251"?><TextureAtlas name=")" + russian + R"("/>)",
          "fileFormatVersion: 2\nname: " + russian + "\n", zip_of({{russian + ".png", samples().at("still.png")}})}) {
        EXPECT_TRUE(refuses(ErrorCode::unsupported, {"some.file", "save it as UTF-8"},
                            [&] { return load_bytes("some.file", bytes); }));
    }
    const std::string zip = zip_of({{russian + ".txt", "read me"}, {"бег.png", samples().at("still.png")}});
    EXPECT_EQ(load_bytes("a.zip", zip).frames()[0].name, "бег.png");
}

} // namespace
} // namespace flipbook::test
