// Which files a data file may name.

#include "support/common.hpp"

#include <flipbook/text.hpp>

namespace flipbook::test {
namespace {

namespace fs = std::filesystem;

std::string atlas_naming(const std::string& image) {
    return R"({"frames": {"a": {"frame": [0, 0, 1, 1]}}, "meta": {"image": ")" + image + R"("}})";
}

/// A private picture in red, far from a download.
struct Disk : Folder {
    fs::path picture(const std::string& name, Color color) const { // NOLINT(modernize-use-nodiscard)
        return write(name, encoded(Image({1, 1}, color)));
    }
    [[nodiscard]] fs::path atlas(const std::string& image) const {
        return write("downloads/pack/atlases/a.json", atlas_naming(image));
    }

    fs::path photo = picture("photo.png", red);
};

testing::AssertionResult is_out_of_reach(const fs::path& file, const SheetOptions& options = {}) {
    return refuses(ErrorCode::unreadable_file, {"--root", "SheetOptions::root", "flipbook_sheet_options.root"},
                   [&] { return Sheet::load(file, options); });
}

Color first_pixel(const fs::path& file, const SheetOptions& options = {}) {
    return Sheet::load(file, options).image(0).at(0, 0);
}

TEST(Reach, APictureOutsideTheProjectNeedsARoot) {
    const Disk disk;
    for (const std::string& name : {disk.photo.generic_string(), std::string("../../../photo.png"),
                                    std::string(R"(..\\..\\..\\photo.png)"), std::string("x/../../../../photo.png")}) {
        EXPECT_TRUE(is_out_of_reach(disk.atlas(name))) << name;
        EXPECT_EQ(first_pixel(disk.atlas(name), {.root = disk.path}), red) << name;
        EXPECT_TRUE(is_out_of_reach(disk.atlas(name), {.root = disk.path / "downloads"})) << name;
    }
    EXPECT_TRUE(is_out_of_reach(disk.atlas("../../../missing.png"))) << "a refusal must not tell what exists";
}

TEST(Reach, AFolderBesideItsOwnOpensByARelativeNameOnly) {
    const Disk disk;
    const fs::path hero = disk.picture("downloads/pack/textures/hero.png", green);
    EXPECT_EQ(first_pixel(disk.atlas("../textures/hero.png")), green);
    EXPECT_TRUE(is_out_of_reach(disk.atlas(hero.generic_string())));
    EXPECT_EQ(first_pixel(disk.atlas(disk.picture("downloads/pack/atlases/sub/own.png", blue).generic_string())), blue);
}

TEST(Reach, AStaleAbsolutePathIsLookedForBesideTheFile) {
    const Disk disk;
    disk.picture("downloads/pack/atlases/photo.png", green);
    for (const std::string& name : {disk.photo.generic_string(), std::string("C:/Users/artist/photo.png")}) {
        EXPECT_EQ(first_pixel(disk.atlas(name)), green);
    }
}

TEST(Reach, AllOfAnEditorsProjectOpens) {
    for (const char* sign : {"project.godot", "world.tiled-project", "ProjectSettings/ProjectVersion.txt"}) {
        const Disk disk;
        disk.picture("downloads/Assets/hero.png", green);
        EXPECT_TRUE(is_out_of_reach(disk.atlas("../../Assets/hero.png")));
        disk.write(std::string("downloads/") + sign, "");
        EXPECT_EQ(first_pixel(disk.atlas("../../Assets/hero.png")), green) << sign;
        EXPECT_TRUE(is_out_of_reach(disk.atlas("../../../photo.png")));
    }
}

TEST(Reach, EveryKindOfDataFileIsHeldToIt) {
    const Disk disk;
    const std::string distant = "../../../photo.png";
    disk.write("downloads/pack/next.json", atlas_naming("../../photo.png"));
    const Files files{
        {"a.xml", R"(<TextureAtlas imagePath=")" + distant +
                      R"("><SubTexture name="a" x="0" y="0" width="1" height="1"/></TextureAtlas>)"},
        {"a.tsx", R"(<tileset tilewidth="1" tileheight="1"><image source=")" + distant + R"("/></tileset>)"},
        {"a.atlas", distant + "\nsize: 1,1\na\nbounds: 0,0,1,1\n"},
        {"a.tres", R"([gd_resource type="SpriteFrames" format=3]
[ext_resource type="Texture2D" path="res://photo.png" id="1"]
[resource]
animations = [{"frames": [ExtResource("1")], "name": "a"}])"},
        {"image.json", R"({"flipbook": {"version": 1, "image": ")" + distant + R"("}})"},
        {"source.json", R"({"flipbook": {"version": 2, "source": ")" + distant + R"("}})"},
        {"several.json", R"({"flipbook": {"version": 2, "source": [")" + distant + R"(", ")" + distant + R"("]}})"},
        {"folder.json", R"({"flipbook": {"version": 2, "source": "../../.."}})"},
        {"above.json", R"({"flipbook": {"version": 2, "source": ".."}})"},
        {"chain.json", R"({"frames": {}, "meta": {"image": "own.png", "related_multi_packs": ["../next.json"]}})"}};
    disk.picture("downloads/pack/atlases/own.png", green);
    for (const auto& [name, text] : files) {
        EXPECT_TRUE(is_out_of_reach(disk.write("downloads/pack/atlases/" + name, text))) << name;
    }
    const fs::path font = disk.write("downloads/pack/atlases/a.fnt",
                                     "info\ncommon lineHeight=1 base=1\npage id=0 file=\"" + distant +
                                         "\"\n"
                                         "char id=65 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1 page=0\n");
    EXPECT_TRUE(refuses(ErrorCode::unreadable_file, {"--root"}, [&] { return Font::load(font); }));
    EXPECT_NO_THROW(static_cast<void>(Font::load(font, {.root = disk.path})));
}

#ifndef _WIN32
TEST(Reach, NoLinkLeadsOut) {
    const Disk disk;
    const fs::path folder = disk.atlas("").parent_path();
    fs::create_symlink(disk.photo, folder / "page.png");
    fs::create_directory_symlink(disk.path, folder / "up");
    fs::create_symlink(disk.picture("downloads/pack/near.png", red), folder / "near.png");
    for (const char* name : {"page.png", "PAGE.png", "up/photo.png", "near.png"}) {
        EXPECT_TRUE(is_out_of_reach(disk.atlas(name))) << name;
    }
    EXPECT_EQ(first_pixel(disk.atlas("page.png"), {.root = disk.path}), red);
    EXPECT_TRUE(is_out_of_reach(folder)) << "nor in a folder";
    EXPECT_EQ(first_pixel(folder / "page.png"), red) << "the caller may name any file";
}

TEST(Reach, AHomeFolderIsNoProject) {
    const Disk disk;
    disk.picture("downloads/pack/pictures/private.png", red);
    disk.write("downloads/pack/project.godot", "");
    const std::string home = std::getenv("HOME") != nullptr ? std::getenv("HOME") : "";
    setenv("HOME", (disk.path / "downloads/pack").c_str(), 1);
    EXPECT_TRUE(is_out_of_reach(disk.atlas("../pictures/private.png")));
    setenv("HOME", home.c_str(), 1);
}
#endif

TEST(Reach, ReadFileGetsNormalisedPaths) {
    std::string image = "./x/../../textures/hero.png";
    std::vector<std::string> asked;
    const SheetOptions options{.read_file = [&](const fs::path& path) -> std::optional<std::vector<std::byte>> {
        const std::string name = asked.emplace_back(path.generic_string());
        const std::string bytes = name.ends_with("/a.json") ? atlas_naming(image) : encoded(Image({1, 1}, red));
        const auto view = std::as_bytes(std::span(bytes));
        const bool exists =
            name == "mods/one/atlases/a.json" || name == "mods/one/textures/hero.png" || name == "photo.png";
        return exists ? std::optional(std::vector(view.begin(), view.end())) : std::nullopt;
    }};
    EXPECT_EQ(first_pixel("mods/one/./atlases/a.json", options), red);
    image = "../../../photo.png";
    EXPECT_TRUE(is_out_of_reach("mods/one/atlases/a.json", options));
    EXPECT_THAT(asked, testing::Each(testing::Not(testing::AnyOf(HasSubstr("./"), "photo.png"))));
}

} // namespace
} // namespace flipbook::test
