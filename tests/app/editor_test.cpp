#include "app/editing.hpp"
#include "apps/editor/model/grip.hpp"
#include "apps/editor/model/recent_files.hpp"

namespace flipbook::test {
namespace {

using namespace app;

const auto ms = FrameTime::ms;

TEST(Editor, FramesTakeTheirTimesAndEventsAlongTheTimeline) {
    const Folder folder;
    Editor editor = editor_of(folder.write("a.png", encoded(drawing({"rgbw", "wkrg"}))), {.grid = {1, 1}});
    editor.picked_frames = {6, 1, 4};
    new_clip(editor);
    EXPECT_FALSE(rename_clip(editor, "default"));
    EXPECT_TRUE(rename_clip(editor, "hop"));
    editor.player.scrub(2);
    add_marker(editor);
    time_places(editor, ms(30));
    editor.picked_places = {0, 2};
    move_places(editor, 3);
    EXPECT_EQ(editor.clip(), (Clip{"hop", {1, 6, 4}, {ms(100), ms(100), ms(30)}, {}, 0, {}, {{"event", 2}}}));
    EXPECT_THAT(editor.picked_places, ElementsAre(1, 2));
    duplicate_places(editor);
    editor.picked_places = {0, 1};
    remove_places(editor);
    editor.picked_frames = {0};
    append_frames(editor);
    EXPECT_EQ(editor.clip(), (Clip{"hop", {4, 6, 4, 0}, {ms(30), ms(100), ms(30), ms(30)}, {}, 0, {}, {{"event", 0}}}));
    show_clip(editor, "1");
    remove_clips(editor);
    EXPECT_THAT(clip_names(editor.sheet()), ElementsAre("0", "default", "hop"));
}

TEST(Editor, TheWholeSheetGetsOnePivotAtTheSamePlaceForEachSize) {
    const Folder folder;
    folder.write("a/idle_1.png", encoded(Image({10, 10}, red)));
    folder.write("a/run_1.png", encoded(Image({10, 10}, red)));
    folder.write("a/run_2.png", encoded(Image({20, 14}, red)));
    Editor editor = editor_of(folder.path / "a");
    show_clip(editor, "run");
    editor.scope = Editor::Scope::whole_clip;
    move_pivot(editor, {1, 1});
    show_clip(editor, "idle");
    editor.scope = Editor::Scope::whole_sheet;
    move_pivot(editor, {5, 10});
    ASSERT_TRUE(editor.document.save());
    const Sheet saved = Sheet::load(folder.path / "a");
    EXPECT_EQ(saved.pose(saved.play("idle", 0s), 0s).pivot, Vec2(5, 10));
    EXPECT_EQ(saved.pose(saved.play("run", 0s), 0s).pivot, Vec2(5, 10));
    EXPECT_EQ(saved.pose(saved.play("run", 0s), 150ms).pivot, Vec2(10, 14));
}

TEST(Editor, ClipsAreSearchedAndDeletedTogetherInOneStep) {
    const Folder folder;
    Editor editor = editor_of(folder.write(
        "a.ase", tagged_frames({red, green, blue}, {{"Run left", 0, 0}, {"Ждать", 1, 1}, {"run right", 2, 2}})));
    EXPECT_THAT(clips_matching(editor.sheet(), "RUN"), ElementsAre(0, 2));
    EXPECT_THAT(clips_matching(editor.sheet(), "жда"), ElementsAre(1));
    editor.picked_clips = {0, 2};
    remove_clips(editor);
    EXPECT_THAT(clip_names(editor.sheet()), ElementsAre("Ждать"));
    editor.document.go(History::Way::back);
    editor.catch_up();
    editor.picked_clips = {0, 1, 2};
    remove_clips(editor);
    EXPECT_THAT(clip_names(editor.sheet()), ElementsAre("run right")) << "a sheet keeps one";
}

TEST(Editor, LayersAreToggledAndTheGameSeesTheSame) {
    const Folder folder;
    Ase file({4, 4});
    file.layer("body").layer("hat").cel(0, Image({4, 4}, red)).cel(1, Image({4, 4}, blue));
    Editor editor = editor_of(folder.write("a.ase", file.bytes()));
    show_layer(editor, "hat", false);
    show_layer(editor, "body", false);
    ASSERT_TRUE(editor.document.save());
    const Sheet saved = Sheet::load(folder.path / "a.ase");
    EXPECT_THAT(saved.layers(), ElementsAre(ArtLayer{"body", true}, ArtLayer{"hat", false}));
    EXPECT_EQ(saved.image(0), Image({4, 4}, red));
    show_layer(editor, "hat", true);
    EXPECT_EQ(editor.sheet().image(0), Image({4, 4}, blue));
}

TEST(Editor, AClipIsExportedWithItsUnsavedEditsAndNeverOverTheArt) {
    const Folder folder;
    const Path art = folder.write("a.gif", samples().at("moving.gif"));
    EXPECT_THROW(export_clip(editor_of(art), art, true), Error);
    EXPECT_EQ(text_of(art), samples().at("moving.gif"));

    Editor editor = editor_of(folder.write("b.ase", tagged_frames({red, green, blue}, {{"all", 0, 2}})));
    editor.picked_places = {0};
    remove_places(editor);
    export_clip(editor, folder.path / "out.gif", false);
    const Sheet exported = Sheet::load(folder.path / "out.gif");
    ASSERT_EQ(exported.frames().size(), 2);
    EXPECT_EQ(exported.image(0), Image({4, 4}, green));
    EXPECT_EQ(exported.image(1), Image({4, 4}, blue));
    EXPECT_THROW(export_clip(editor, folder.write("mine.gif", "mine"), false), Error);
}

TEST(Editor, SaveAsCopiesTheArtAndReplacesNothing) {
    const Folder folder;
    folder.write("old/hero/run_1.png", encoded(Image({4, 4}, red)));
    folder.write("old/hero/run_2.png", encoded(Image({4, 4}, blue)));
    const Path in_the_way = folder.write("taken/hero/run_2.png", "mine");
    Editor editor = editor_of(folder.path / "old/hero");
    rename_clip(editor, "dash");
    EXPECT_FALSE(editor.document.save_in(folder.path / "taken"));
    EXPECT_THAT(editor.document.error(), AllOf(HasSubstr("Not saved"), HasSubstr("run_2.png")));
    EXPECT_EQ(text_of(in_the_way), "mine");
    EXPECT_FALSE(std::filesystem::exists(folder.path / "taken/hero/run_1.png"));

    ASSERT_TRUE(editor.document.save_in(folder.path / "new")) << editor.document.error();
    editor.catch_up();
    EXPECT_THAT(clip_names(Sheet::load(folder.path / "new/hero")), ElementsAre("dash"));
    rename_clip(editor, "sprint");
    ASSERT_TRUE(editor.document.save());
    EXPECT_THAT(clip_names(Sheet::load(folder.path / "new/hero")), ElementsAre("sprint"));
    EXPECT_THAT(clip_names(Sheet::load(folder.path / "old/hero")), ElementsAre("run"));
}

TEST(Editor, SaveAsWorksForEveryKindOfArt) {
    for (const auto& [name, bytes] : samples()) {
        const Folder folder;
        folder.write("old/page.png", encoded(sample_page()));
        const Path art = folder.write("old/" + name, bytes);
        Editor editor = editor_of(art);
        rename_clip(editor, "renamed");
        const Sheet edited = editor.sheet();
        ASSERT_TRUE(editor.document.save_in(folder.path / "new")) << editor.document.error();
        EXPECT_EQ(text_of(art), bytes) << name;
        std::filesystem::remove_all(folder.path / "old");
        const Sheet copy = Sheet::load(folder.path / "new" / name);
        EXPECT_EQ(copy.clips(), edited.clips()) << name;
        EXPECT_EQ(copy.image(0), edited.image(0)) << name;
    }
}

TEST(RecentFiles, TheNewestComesFirstAndOneThatIsGoneIsLeftOut) {
    const Folder folder;
    const RecentFiles recent(folder.write("list", "damaged"));
    const Path first = folder.write("a 1.png", "");
    const Path second = folder.write("b.png", "");
    for (const Path& file : {first, second, folder.path / "gone.png", first}) {
        recent.add(file);
    }
    EXPECT_THAT(recent.all(), ElementsAre(first, second));
}

TEST(Editor, AWholeClipGetsTheSameGeometryFromEachPivot) {
    const Folder folder;
    folder.write("a/run_1.png", encoded(Image({10, 10}, red)));
    folder.write("a/run_2.png", encoded(Image({20, 14}, red)));
    Editor editor = editor_of(folder.path / "a");
    editor.scope = Editor::Scope::whole_clip;
    move_pivot(editor, {5, 10});
    add_box(editor);
    rename_box(editor, "body");
    place_box(editor, {3, 2, 4, 8});
    set_borders(editor, Borders{1, 1, 9, 1});
    const Frame second = editor.sheet().frames()[1];
    EXPECT_EQ(second.pivot, Vec2(10, 12));
    EXPECT_THAT(second.boxes, ElementsAre(Box{"body", {8, 4, 4, 8}, Borders{1, 1, 3, 1}}));
    editor.scope = Editor::Scope::picked_frames;
    remove_box(editor);
    add_point(editor);
    EXPECT_THAT(editor.frame().boxes, ElementsAre(Box{"point", {7, 3, 0, 0}}));
    EXPECT_EQ(editor.sheet().frames()[1], second);
}

TEST(Editor, OneFramesPivotCanLeaveThatOfItsClip) {
    const Folder folder;
    Editor editor = editor_of(folder.write("a.png", encoded(Image({8, 4}, red))), {.grid = {4, 4}});
    editor.scope = Editor::Scope::whole_clip;
    move_pivot(editor, {2, 4});
    EXPECT_EQ(editor.clip().pivot, Vec2(2, 4));
    editor.scope = Editor::Scope::picked_frames;
    move_pivot(editor, {1, 1});
    const Playback playback = editor.sheet().play(0, {});
    EXPECT_EQ(editor.sheet().pose(playback, 0ms).pivot, Vec2(1, 1));
    EXPECT_EQ(editor.sheet().pose(playback, 100ms).pivot, Vec2(2, 4));
}

TEST(Editor, ClipsAndGeometryFollowTheirInkWhenTheSheetIsCutAgain) {
    const Folder folder;
    Image image({60, 20}, blue);
    for (const int x : {4, 26, 45}) {
        paint(image, {x, 6, 10, 12}, red);
    }
    Editor editor = editor_of(folder.write("a.png", encoded(image)), {.grid = {20, 20}});
    show_clip(editor, 0, 1);
    rename_clip(editor, "run");
    add_marker(editor);
    add_box(editor);
    place_box(editor, {8, 8, 2, 2});
    editor.scope = Editor::Scope::whole_clip;
    move_pivot(editor, {10, 18});
    find_frames(editor);
    EXPECT_THAT(editor.document.draft().rects(),
                ElementsAre(Rect{4, 6, 10, 12}, Rect{26, 6, 10, 12}, Rect{45, 6, 10, 12}));
    EXPECT_EQ(editor.document.draft().cut.color_key, blue);
    EXPECT_EQ(editor.sheet().frames()[1].pivot, Vec2(4, 12));
    EXPECT_THAT(editor.sheet().frames()[1].boxes, ElementsAre(Box{"box", {2, 2, 2, 2}}));
    const auto clip_is = [&](const std::vector<int>& frames, int marked) {
        return testing::Value(
            editor.sheet().clips(),
            ElementsAre(Clip{"run", frames, std::vector(frames.size(), ms(100)), {}, 0, {}, {{"event", marked}}}));
    };
    EXPECT_TRUE(clip_is({0, 1, 2}, 1));
    split_rect(editor, 0, Split{true, 9});
    EXPECT_TRUE(clip_is({0, 1, 2, 3}, 2));
    EXPECT_EQ(editor.sheet().frames()[2].boxes.size(), 1);
    join_rects(editor);
    EXPECT_TRUE(clip_is({0, 1, 2}, 1));
    remove_rects(editor);
    EXPECT_TRUE(clip_is({0, 1}, 0));
    set_grid(editor, {20, 20});
    EXPECT_THAT(clip_lists(editor.sheet()), ElementsAre("0: 0 1 2", "run: 1 2"));
    EXPECT_THAT(editor.sheet().frames()[1].boxes, ElementsAre(Box{"box", {8, 8, 2, 2}}));
}

TEST(Editor, ADragMovesTheEdgesThatItHolds) {
    const Rect rect{10, 10, 20, 20};
    EXPECT_FALSE(grip_at(rect, {5, 15}, 2));
    EXPECT_EQ(dragged(rect, grip_at(rect, {20, 20}, 2).value(), {3.4, -2}), (Rect{13, 8, 20, 20}));
    EXPECT_EQ(dragged(rect, grip_at(rect, {9, 29}, 2).value(), {4, 5}), (Rect{14, 10, 16, 25}));
    EXPECT_EQ(dragged(rect, grip_at(rect, {30, 20}, 2).value(), {-25, 9}), (Rect{5, 10, 5, 20}));
    EXPECT_TRUE(grip_at({3, 3, 0, 0}, {2, 2}, 2).value().is_whole());
}

TEST(Reexport, EditsFollowAnAsepriteTagThatMoves) {
    const Folder folder;
    const Path file = folder.write("hero.aseprite", tagged_frames({red, green, blue}, {{"idle", 0, 0}, {"hit", 1, 2}}));
    Editor editor = editor_of(file);
    show_clip(editor, "hit", 1);
    add_box(editor);
    time_places(editor, ms(300));
    rename_clip(editor, "punch");
    ASSERT_TRUE(editor.document.save());
    const Sheet running = Sheet::load(file);
    EXPECT_FALSE(running.is_outdated());

    folder.write("hero.aseprite",
                 tagged_frames({red, white, green, blue, black}, {{"idle", 0, 1}, {"hit", 2, 4}, {"new", 0, 0}}, 60));
    EXPECT_TRUE(running.is_outdated() && editor.document.poll());
    for (const Sheet& sheet : {editor.sheet(), Sheet::load(file)}) {
        EXPECT_THAT(clip_lists(sheet), ElementsAre("idle: 0 1", "punch: 2 3 4", "new: 0"));
        EXPECT_THAT(sheet.clip("punch").durations, ElementsAre(ms(60), ms(300), ms(60)));
        EXPECT_EQ(sheet.frames()[3].boxes.size(), 1);
        EXPECT_THAT(sheet.frames()[2].boxes, IsEmpty());
    }
}

TEST(Reexport, EditsFollowFilesByNameAndCellsByRowAndColumn) {
    const Folder folder;
    folder.write("a/run_1.png", encoded(drawing({"r"})));
    folder.write("a/walk_01.png", encoded(drawing({"g"})));
    folder.write("a/walk_02.png", encoded(drawing({"b"})));
    Editor files = editor_of(folder.path / "a");
    Editor grid = editor_of(folder.write("b.png", encoded(drawing({"rr", "rb"}))), {.grid = {1, 1}});
    for (Editor* editor : {&files, &grid}) {
        editor->picked_frames = {static_cast<int>(editor->sheet().frames().size()) - 1};
        new_clip(*editor);
        add_box(*editor);
        ASSERT_TRUE(editor->document.save());
    }
    folder.write("a/walk_00.png", encoded(drawing({"w"})));
    folder.write("b.png", encoded(drawing({"rrw", "rbw"})));
    for (const char* name : {"a", "b.png"}) {
        const Sheet sheet = Sheet::load(folder.path / name);
        EXPECT_EQ(sheet.image(sheet.clip("clip").frames[0]), drawing({"b"})) << name;
        EXPECT_EQ(sheet.frames()[sheet.clip("clip").frames[0]].boxes.size(), 1) << name;
    }
}

TEST(Reexport, EditsThatNoLongerFitAreListedAndKeptUntilDiscarded) {
    const Folder folder;
    const std::string whole = tagged_frames({red, green, blue, white}, {{"idle", 0, 2}, {"hit", 3, 3}});
    const Path file = folder.write("hero.aseprite", whole);
    Editor editor = editor_of(file);
    editor.picked_frames = {3, 0};
    new_clip(editor);
    show_clip(editor, "hit");
    rename_clip(editor, "punch");
    add_box(editor);
    show_clip(editor, "idle", 2);
    add_marker(editor);
    time_places(editor, ms(5));
    const Sheet before = editor.sheet();

    const std::string shorter = tagged_frames({red, green}, {{"idle", 0, 1}});
    folder.write("hero.aseprite", shorter);
    editor.document.poll();
    editor.catch_up();
    EXPECT_THAT(clip_lists(editor.sheet()), ElementsAre("idle: 0 1", "clip: 0"));
    change_clip(editor, "Repeat", [](Clip& clip) { clip.repeat = 2; });
    add_marker(editor);
    EXPECT_THAT(editor.document.error(), HasSubstr("discard that first"));
    ASSERT_TRUE(editor.document.save());
    EXPECT_THAT(
        Sheet::load(file).warnings(),
        ElementsAre(AllOf(HasSubstr("hero.aseprite.flipbook.json"), HasSubstr(R"(frame 0 of clip "hit" has edits)")),
                    HasSubstr(R"(clip "clip" plays frame 0 of clip "hit")"), HasSubstr(R"(named "punch")"),
                    HasSubstr("time for its frame 2"), HasSubstr(R"(marker "event")")));
    folder.write("hero.aseprite", whole);
    std::vector<Clip> clips = before.clips();
    clips[0].repeat = 2;
    EXPECT_EQ(Sheet::load(file).clips(), clips);
    EXPECT_EQ(Sheet::load(file).frames(), before.frames());

    folder.write("hero.aseprite", shorter);
    const std::vector<Clip> shown = editor.sheet().clips();
    for (int entry = 0; entry < 4; ++entry) {
        const detail::Misfit misfit = editor.document.draft().edits.misfits.at(0);
        editor.edit("Discard", [&](DescriptionWriter& writer) { writer.discard(misfit); });
    }
    ASSERT_TRUE(editor.document.save());
    EXPECT_THAT(Sheet::load(file).warnings(), IsEmpty());
    EXPECT_EQ(Sheet::load(file).clips(), shown);
}

} // namespace
} // namespace flipbook::test
