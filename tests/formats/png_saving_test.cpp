#include "support/common.hpp"

namespace flipbook::test {
namespace {

TEST(SavePng, ReplacesTheFileAndLeavesNothingElse) {
    const Folder folder;
    const std::filesystem::path file = folder.write("écran.png", "older");
    Image image = drawing({"rg.", "bwk"});
    image.at(0, 0).a = 77;
    save_png(image, file);
    EXPECT_EQ(Sheet::load(file).image(0), image);
    EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"écran.png", "0x0"}, [&] { save_png({}, file); }));
    EXPECT_TRUE(refuses(ErrorCode::unreadable_file, {"a.png", "cannot be written"},
                        [&] { save_png(image, folder.path / "no/a.png"); }));
    folder.write("taken/kept", "");
    EXPECT_TRUE(refuses(ErrorCode::unreadable_file, {"taken"}, [&] { save_png(image, folder.path / "taken"); }));
    EXPECT_EQ(Sheet::load(file).image(0), image);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path), {}), 2);
}

} // namespace
} // namespace flipbook::test
