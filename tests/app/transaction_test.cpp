#include "apps/shell/output/whole_file.hpp"
#include "support/common.hpp"

namespace flipbook::test {
namespace {

TEST(Transaction, AFileThatCannotBePutInPlaceUndoesThoseBeforeIt) {
    const Folder folder;
    const app::Path old = folder.write("old.png", "before");
    const app::Path obstacle = folder.write("last.json/inside", "").parent_path();
    const std::array<app::FileContents, 3> files{
        {{old, "after"}, {folder.path / "new/page.png", "after"}, {obstacle, "after"}}};
    EXPECT_TRUE(refuses(ErrorCode::unreadable_file, {"last.json"}, [&] { app::write_together(files); }));
    EXPECT_EQ(app::contents_of(old), "before");
    EXPECT_EQ(std::distance(std::filesystem::recursive_directory_iterator(folder.path), {}), 3);

    app::write_together(std::span(files).first(2));
    EXPECT_EQ(app::contents_of(old), "after");
    EXPECT_EQ(std::distance(std::filesystem::recursive_directory_iterator(folder.path), {}), 5);
}

} // namespace
} // namespace flipbook::test
