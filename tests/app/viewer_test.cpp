#include "app/viewer/viewer.hpp"
#include "support/gl.hpp"

namespace flipbook::test {
namespace {

using namespace app;

std::string text_of(const Path& path) {
    std::ifstream file(path);
    return {std::istreambuf_iterator<char>(file), {}};
}

TEST(Viewer, SavesItsEditsAndKeepsEveryOtherField) {
    const Folder folder;
    const Path image = folder.write("a.png", encoded(drawing({"rgbw", "wkrg"})));
    const Path description =
        folder.write("a.flipbook.json", R"({"credit": "Zoë", "flipbook": {"version": 1, "image": "a.png",
        "grid": {"columns": 2, "note": 1}, "clips": [{"name": "run", "row": 0, "ms": 30, "markers": [{"name": "step", "frame": 1}]}]}})");
    Document document({{image}});
    document.set_grid({1, 1});
    document.edit_clip(0, [](ClipEdits& edits) { edits.pivot = Vec2{0.5, 1}; });
    document.edit_clip(1, [](ClipEdits& edits) { edits = {"swim", Rate{Rate::ticks, 5}, Direction::reverse}; });
    folder.write("a.flipbook.json", R"({"added": "meanwhile", )" + text_of(description).substr(1));
    document.save();
    EXPECT_FALSE(document.unsaved());
    EXPECT_THAT(text_of(description), AllOf(HasSubstr("Zoë"), HasSubstr("note"), HasSubstr("meanwhile")));
    EXPECT_THAT(
        Sheet::load(image).clips(),
        ElementsAre(Clip{"run", {0, 1, 2, 3}, std::vector(4, FrameTime::ms(30)), {}, 0, Vec2{0.5, 1}, {{"step", 1}}},
                    Clip{"swim", {4, 5, 6, 7}, std::vector(4, FrameTime::ticks(5)), Direction::reverse}));
}

TEST(Viewer, SavesEditsToTheClipOfAllTheRows) {
    const Folder folder;
    const Path image = folder.write("a.png", encoded(drawing({"rgbw", "wkrg"})));
    Document document({{image}});
    document.set_grid({1, 1});
    document.edit_clip(2, [](ClipEdits& edits) { edits.name = "burst"; });
    document.save();
    const Sheet saved = Sheet::load(image);
    ASSERT_EQ(saved.clips().size(), 3U);
    EXPECT_THAT(saved.clips()[2].frames, ElementsAre(0, 1, 2, 3, 4, 5, 6, 7));
    document.set_grid({2, 1});
    document.save();
    const Sheet wider = Sheet::load(image);
    EXPECT_EQ(wider.clips().back().name, "burst");
    EXPECT_THAT(wider.clips().back().frames, ElementsAre(0, 1, 2, 3));
}

TEST(Viewer, NeverSavesOverADescriptionThatItCannotRead) {
    const Folder folder;
    Document document({{folder.write("a.png", encoded(drawing({"rg"})))}});
    EXPECT_TRUE(document.grid_is_a_guess());
    document.set_grid({1, 1});
    const Path description = folder.write("a.flipbook.json", "{ half written");
    document.save();
    EXPECT_THAT(document.error(), HasSubstr("a.flipbook.json"));
    EXPECT_EQ(text_of(description), "{ half written");
    EXPECT_TRUE(document.touched());
}

TEST(Viewer, AnEditThatCannotLoadIsUndone) {
    const Folder folder;
    Document document({{folder.write("a.png", encoded(drawing({"rg"})))}, {.grid = {1, 1}}});
    document.set_grid({5, 5});
    EXPECT_THAT(document.error(), HasSubstr("5x5"));
    document.save();
    EXPECT_EQ(Sheet::load(folder.path / "a.png").frames().size(), 2);
}

TEST(Viewer, WatchesLinkedFilesAndFolders) {
    const Folder folder;
    folder.write("page.png", encoded(sample_page()));
    folder.write("frames/a1.png", encoded(drawing({"r"})));
    Document atlas({{folder.write("a.json", samples().at("hash.json"))}});
    Document frames({{folder.path / "frames"}});
    EXPECT_FALSE(atlas.description() || atlas.poll());
    folder.write("page.png", "\x89PNG");
    folder.write("frames/a2.png", "\x89PNG");
    EXPECT_TRUE(atlas.poll() && frames.poll());
    EXPECT_THAT(atlas.error(), HasSubstr("page.png"));
    EXPECT_EQ(atlas.sheet().image(0), sample_frame(0));
    folder.write("page.png", encoded(Image({9, 3}, blue)));
    folder.write("frames/a2.png", encoded(drawing({"g"})));
    EXPECT_TRUE(atlas.poll() && frames.poll());
    EXPECT_EQ(atlas.sheet().image(0), Image({3, 2}, blue));
    EXPECT_EQ(frames.sheet().frames().size(), 2);
}

TEST(Viewer, StepsThroughAPingPongBothWays) {
    Player player(
        strip_of(3, FrameTime::fps(15)).with_clips({{"a", {0, 1, 2}, {FrameTime::fps(15)}, Direction::pingpong}}));
    std::string places;
    for (int step = 0; step < 14; ++step) {
        player.step(step < 6);
        places += std::to_string(player.pose().frame_x);
    }
    EXPECT_EQ(places, "121012"
                      "10121012");
}

TEST(Viewer, KeepsTheClipAndThePhaseOverAReload) {
    Player player(strip_of(4, {}).with_clips({{"idle", {0}}, {"run", {1, 2, 3}}}));
    player.select(1);
    player.speed = 0.5;
    player.advance(300ms);
    player.adopt(strip_of(4, {}).with_clips({{"run", {3, 2, 1}}, {"idle", {0}}}));
    EXPECT_EQ(player.clip(), 0);
    EXPECT_EQ(player.position(), 150ms);
    EXPECT_TRUE(player.moves());
}

TEST(GlViewer, ADroppedFileOpensAndABadOneLeavesItOpen) {
    const Rig rig({1, 1});
    const Folder folder;
    Viewer viewer(rig.target.loader(), std::nullopt);
    viewer.drop({folder.write("good.gif", samples().at("moving.gif"))});
    EXPECT_THAT(viewer.title(), testing::EndsWith("good.gif"));
    viewer.drop({folder.write("bad.png", "hello")});
    EXPECT_THAT(viewer.title(), testing::EndsWith("good.gif (error)"));
}

} // namespace
} // namespace flipbook::test
