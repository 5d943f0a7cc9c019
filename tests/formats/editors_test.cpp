// The files of Godot, Tiled, Unity and Piskel.

#include "support/common.hpp"

namespace flipbook::test {
namespace {

TEST(Godot, ADurationIsInFramesOfTheAnimationsSpeed) {
    std::string text = samples().at("frames.tres");
    EXPECT_THAT(load_bytes("a", text).clips(),
                ElementsAre(Clip{"run", {0, 1}, {FrameTime::fps(12), FrameTime::ticks(5, 24)}, Direction::forward, 1}));
    const Clip bouncing = load_bytes("a", text.replace(text.find("false"), 5, "2")).clips()[0];
    EXPECT_EQ(bouncing.direction, Direction::pingpong);
    EXPECT_EQ(bouncing.repeat, 0);
}

TEST(Godot, ASceneOfVersion3FindsItsProjectAndItsLinkedTextures) {
    const Folder folder;
    folder.write("game/art/page.png", encoded(sample_page()));
    folder.write("game/art/dot.png", encoded(drawing({"g"})));
    folder.write("game/art/part.tres", R"([gd_resource type="AtlasTexture" format=2]
[ext_resource path="page.png" type="Texture" id=1]
[resource]
atlas = ExtResource( 1 )
region = Rect2( 0, 0, 3, 2 )
)");
    const auto scene = folder.write("game/scenes/hero/hero.tscn", R"([gd_scene load_steps=4 format=2]
; a comment
[ext_resource path="res://hero.gd" type="Script" id=1]
[ext_resource path="res://art/part.tres" type="Texture" id=2]
[ext_resource path="res://art/dot.png" type="Texture" id=3]

[sub_resource type="SpriteFrames" id=1]
animations = [ {
"frames": [ ExtResource( 2 ), ExtResource( 3 ), null, ExtResource( 2 ) ],
"loop": true,
"name": "say \"hi\"",
"speed": 5.0
} ]

[node name="Hero" type="AnimatedSprite" groups=["a", "b"]]
frames = SubResource( 1 )
tile_data = PoolIntArray( 1, 2, 3 )
text = "two
[lines]"
0:0/0/flip = -1.5e-05
keys = Array[ExtResource("1")]([Object(InputEventKey,"device":-1), ^"Path"])
places = { Vector2i(1, 2): "a", 3: {} }
)");
    for (const bool has_project_file : {false, true}) {
        if (has_project_file) {
            folder.write("game/project.godot", "config_version=4");
            folder.write("game/scenes/art/part.tres", "a nearer file of the same name");
        }
        const Sheet sheet = Sheet::load(scene, {.root = has_project_file ? "" : folder.path / "game"});
        EXPECT_THAT(all_images(sheet), ElementsAre(sample_frame(0), drawing({"g"}), drawing({"."})));
        EXPECT_THAT(clip_lists(sheet), ElementsAre("say \"hi\": 0 1 2 0"));
        EXPECT_THAT(sheet.warnings(), IsEmpty());
    }
}

TEST(Godot, FaultsAreNamed) {
    const auto with = [](const std::string& old, const std::string& text) {
        return [=] {
            std::string file = samples().at("frames.tres");
            return load_bytes("a.tres", file.replace(file.find(old), old.size(), text));
        };
    };
    EXPECT_TRUE(refuses(ErrorCode::over_limit, {"a.tres", "nesting"},
                        with("ExtResource(\"1_a\")", "SubResource(\"AtlasTexture_b\")")));
    EXPECT_TRUE(
        refuses(ErrorCode::unsupported, {"a.tres", "ImageTexture"}, with("\"AtlasTexture\"", "\"ImageTexture\"")));
    EXPECT_TRUE(refuses(ErrorCode::unreadable_file, {"a.tres", "gone.png"}, with("page.png", "gone.png")));
    EXPECT_TRUE(refuses(ErrorCode::broken_file, {"a.tres", "line 7", "comma"}, with("0, 0, 3", "0 0, 3")));
}

TEST(Tiled, ATilesIdIsItsFrameAndItsAnimationAClip) {
    for (const char* name : {"tiles.tsx", "tiles.tsj"}) {
        const Sheet sheet = load_bytes(name, samples().at(name));
        EXPECT_THAT(all_images(sheet), ElementsAre(drawing({".gb", "wk.", "..."}), drawing({".w.", ".kg", "..b"}),
                                                   drawing({".b.", ".gk", "..w"})));
        EXPECT_THAT(sheet.clips(), ElementsAre(Clip{"lamp", {0, 2}, {FrameTime::ms(40), FrameTime::ms(250)}},
                                               Clip{"tile 1", {1}, {FrameTime::ms(90)}}));
        EXPECT_THAT(sheet.frames()[0].boxes, ElementsAre(Box{"solid", {1, 0, 2, 3}}));
        EXPECT_THAT(sheet.warnings(), IsEmpty());
    }
}

TEST(Tiled, ACollectionOfImagesKeepsItsIds) {
    const Sheet sheet =
        load_bytes("a", R"(<tileset tilewidth="9" tileheight="3">
<tile id="2"><image source="art/dot.png"/></tile>
<tile id="0" x="0" y="0" width="3" height="2"><image source="page.png"/></tile></tileset>)",
                   {}, {{"art/dot.png", encoded(drawing({"g"}))}, {"dot.png", encoded(drawing({"g"}))}});
    EXPECT_THAT(all_images(sheet), ElementsAre(sample_frame(0), drawing({"."}), drawing({"g"})));
    EXPECT_THAT(clip_lists(sheet), ElementsAre("page: 0", "dot: 2"));
}

TEST(Unity, SlicesCountFromTheBottom) {
    std::string text = samples().at("page.png.meta");
    const Sheet sheet = load_bytes("page.png.meta", text);
    EXPECT_THAT(all_images(sheet), ElementsAre(sample_frame(0), drawing({"kg", ".b"})));
    EXPECT_THAT(clip_lists(sheet), ElementsAre("run: 0 1"));
    EXPECT_EQ(sheet.frames()[0].pivot, Vec2(1.5, 2.0));
    EXPECT_EQ(sheet.frames()[0].borders, (Borders{1, 2, 0, 0}));
    EXPECT_EQ(sheet.frames()[1].pivot, Vec2(0.5, 0.5));
    EXPECT_THAT(sheet.warnings(), IsEmpty());
    EXPECT_THAT(all_images(load_bytes("page.png.meta", text.replace(text.find("Mode: 2"), 7, "Mode: 1"))),
                ElementsAre(sample_page()));
}

TEST(Piskel, LayersAreMergedAndHiddenFramesAreNotPlayed) {
    std::string text = samples().at("layers.piskel");
    const Sheet sheet = load_bytes("a", text);
    EXPECT_THAT(sheet.image(0).pixels, ElementsAre(red, Color{153, 0, 102}, Color{0, 0, 255, 102}));
    EXPECT_EQ(sheet.image(1), drawing({"gg."}));
    EXPECT_THAT(sheet.clips(), ElementsAre(Clip{"default", {0, 1}, {FrameTime::fps(8), FrameTime::fps(8)}}));
    EXPECT_THAT(clip_lists(load_bytes("a", text.replace(text.find("[\"\"]"), 4, "[0]"))), ElementsAre("default: 1"));
}

} // namespace
} // namespace flipbook::test
