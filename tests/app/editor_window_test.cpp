#include "apps/editor/window/editor_window.hpp"
#include "support/gl.hpp"

namespace flipbook::test {
namespace {

using namespace app;

TEST(Player, StepsThroughAPingPongBothWays) {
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

TEST(Player, KeepsTheClipAndThePhaseOverAReload) {
    Player player(strip_of(4, {}).with_clips({{"idle", {0}}, {"run", {1, 2, 3}}}));
    player.select(1);
    player.speed = 0.5;
    player.advance(300ms);
    player.adopt(strip_of(4, {}).with_clips({{"run", {3, 2, 1}}, {"idle", {0}}}));
    EXPECT_EQ(player.clip(), 0);
    EXPECT_EQ(player.position(), 150ms);
    EXPECT_TRUE(player.moves());
}

TEST(GlEditor, ADroppedFileOpensAndABadOneLeavesItOpen) {
    const Rig rig({1, 1});
    const Folder folder;
    EditorWindow editor(rig.target.loader(), folder.path / "recovery");
    editor.open({{folder.write("good.gif", samples().at("moving.gif"))}});
    EXPECT_THAT(editor.title(), testing::EndsWith("good.gif"));
    editor.open({{folder.write("bad.png", "hello")}});
    EXPECT_THAT(editor.title(), testing::EndsWith("good.gif (error)"));
}

TEST(GlEditor, AFileThatFailedOpensOnceItIsMended) {
    const Rig rig({1, 1});
    const Folder folder;
    EditorWindow editor(rig.target.loader(), folder.path / "recovery");
    editor.open({{folder.write("a.png", "hello")}});
    EXPECT_THAT(editor.error(), HasSubstr("a.png"));
    EXPECT_FALSE(editor.poll());
    folder.write("a.png", samples().at("still.png"));
    EXPECT_TRUE(editor.poll());
    EXPECT_THAT(editor.title(), testing::EndsWith("a.png"));
}

} // namespace
} // namespace flipbook::test
