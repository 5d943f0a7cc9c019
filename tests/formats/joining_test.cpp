// Several files, or a folder, as one sheet.

#include "support/common.hpp"

namespace flipbook::test {
namespace {

TEST(Joining, EachImageKeepsItsDescription) {
    const Folder folder;
    const auto dog = folder.write("dog.png", encoded(drawing({"rgb"})));
    const auto cat = folder.write("cat.png", encoded(drawing({"w"})));
    const auto description = folder.write("dog.flipbook.json", R"({"flipbook": {"version": 1, "image": "dog.png",
        "grid": {"cell_width": 1, "cell_height": 1}, "clips": [{"name": "bark", "frames": [2, 0]}]}})");
    for (const Sheet& sheet :
         {Sheet::load_all({cat, dog}), Sheet::load_all({cat, description, dog}), Sheet::load(folder.path)}) {
        ASSERT_EQ(sheet.frames().size(), 4);
        const auto bark = std::find_if(sheet.clips().begin(), sheet.clips().end(),
                                       [](const Clip& clip) { return clip.name.ends_with("bark"); });
        ASSERT_NE(bark, sheet.clips().end());
        EXPECT_EQ(sheet.image(bark->frames.at(0)), drawing({"b"}));
        EXPECT_THAT(sheet.files(), Contains(description));
    }
    EXPECT_EQ(Sheet::load_all({dog}).clips().at(0).frames, Sheet::load(dog).clips().at(0).frames);
}

// On Windows few users may make a link, and under Node Emscripten cannot list a folder through one.
#if !defined(_WIN32) && !defined(__EMSCRIPTEN__)
TEST(Joining, LinksToFoldersAreFollowedButNeverRoundALoop) {
    const Folder folder;
    const auto hero = folder.write("hero/idle/0.png", encoded(drawing({"r"}))).parent_path().parent_path();
    const auto shared = folder.write("shared/0.png", encoded(drawing({"g"}))).parent_path();
    std::filesystem::create_directory_symlink(shared, hero / "run");
    std::filesystem::create_directory_symlink(hero, shared / "back");
    std::filesystem::create_directory_symlink("..", hero / "up");
    std::filesystem::create_directory_symlink("gone", hero / "broken");
    const Sheet sheet = Sheet::load(hero);
    EXPECT_THAT(clip_names(sheet), ElementsAre("idle", "run"));
    EXPECT_EQ(sheet.image(1), drawing({"g"}));
    EXPECT_THAT(sheet.warnings(), testing::UnorderedElementsAre(HasSubstr("back: the link leads back"),
                                                                HasSubstr("up: the link leads back"),
                                                                HasSubstr("broken: the link leads nowhere")));
}

TEST(Joining, LinksThatMultiplyAreRefused) {
    const Folder folder;
    for (int level = 0; level < 20; ++level) {
        const auto here = folder.write(std::to_string(level) + "/notes.txt", "").parent_path();
        for (const char* name : {"a", "b", "c"}) {
            std::filesystem::create_directory_symlink(folder.path / std::to_string(level + 1), here / name);
        }
    }
    EXPECT_TRUE(refuses(ErrorCode::over_limit, {"linked_files"}, [&] { return Sheet::load(folder.path / "0"); }));
}
#endif

} // namespace
} // namespace flipbook::test
