#include "app/editing.hpp"
#include "apps/editor/model/clip_actions.hpp"

namespace flipbook::test {
namespace {

using namespace app;

TEST(Document, SavingKeepsAllThatWasNotTouched) {
    const Folder folder;
    const Path image = folder.write("a.png", encoded(drawing({"rgbw", "wkrg"})));
    const Path description =
        folder.write("a.flipbook.json", R"({"credit": "Zoë", "flipbook": {"version": 1, "source": "my scan",
        "grid": {"cell_width": 1, "cell_height": 1, "note": 1},
        "frames": [{"index": 1, "boxes": [{"name": "fist", "rect": [0, 0, 1, 1], "damage": 7}]}],
        "Clips": [{"name": "run", "row": 0, "durations": [10, 20, 30, "1/7"], "from": "Ann",
                   "markers": [{"name": "step", "frame": 1, "sound": "tap.wav"}]}]}})");
    Editor editor = editor_of(image);
    EXPECT_FALSE(editor.document.unsaved());
    show_clip(editor, "run", 1);
    rename_clip(editor, "sprint");
    time_places(editor, FrameTime::ms(25));
    editor.picked_box = "fist";
    place_box(editor, {0, 0, 2, 2});
    move_places(editor, 0);
    ASSERT_TRUE(editor.document.save()) << editor.document.error();
    for (const char* kept : {"Zoë", "my scan", R"("note": 1)", R"("damage": 7)", "Ann", "tap.wav"}) {
        EXPECT_THAT(text_of(description), HasSubstr(kept));
    }
    const Sheet saved = Sheet::load(image);
    EXPECT_THAT(saved.clips(),
                ElementsAre(Clip{"sprint",
                                 {1, 0, 2, 3},
                                 {FrameTime::ms(25), FrameTime::ms(10), FrameTime::ms(30), FrameTime::fps(7)},
                                 {},
                                 0,
                                 {},
                                 {{"step", 0}}}));
    EXPECT_THAT(saved.frames()[1].boxes, ElementsAre(Box{"fist", {0, 0, 2, 2}}));
}

TEST(Document, ShowsTheStoredDescriptionsAsTheLoaderDoes) {
    for (const char* name : {"v1/described.png", "v1/described.flipbook.json", "v1/paged.json", "v2/cut.png",
                             "v2/hero.json", "v2/frames"}) {
        const Path path = Path(FLIPBOOK_SOURCE_DIR) / "tests/stored" / name;
        const Document document({{path}});
        EXPECT_EQ(document.sheet().frames(), Sheet::load(path).frames()) << name;
        EXPECT_EQ(document.sheet().clips(), Sheet::load(path).clips()) << name;
        EXPECT_FALSE(document.unsaved()) << name;
    }
}

TEST(Document, CommentsAreKeptInACopy) {
    const Folder folder;
    const std::string commented = R"({"flipbook": {"version": 1, /* by Ann */ "grid": {"columns": 2}}})";
    folder.write("a.flipbook.json", commented);
    folder.write("a.flipbook.json.old", "an older copy");
    Editor editor = editor_of(folder.write("a.png", encoded(drawing({"rg"}))));
    rename_clip(editor, "run");
    ASSERT_TRUE(editor.document.save());
    EXPECT_EQ(text_of(folder.path / "a.flipbook.json.old2"), commented);
    EXPECT_EQ(text_of(folder.path / "a.flipbook.json.old"), "an older copy");
}

TEST(Document, AChangeOnDiskWaitsForAChoiceIfItConflicts) {
    const Folder folder;
    const Path image = folder.write("a.png", encoded(drawing({"rgbw"})));
    const auto describe = [&](const std::string& more) {
        return folder.write("a.flipbook.json", R"({"flipbook": {"version": 1, "grid": {"columns": 2})" + more + "}}");
    };
    describe("");
    Editor editor = editor_of(image);
    Document& document = editor.document;
    describe(R"(, "ms": 50)");
    EXPECT_TRUE(document.poll());
    EXPECT_FALSE(document.in_conflict() || document.unsaved());
    editor.catch_up();
    rename_clip(editor, "mine");
    const std::string theirs =
        text_of(describe(R"(, "ms": 250, "added": "meanwhile", "clips": [{"row": 0, "name": "theirs"}])"));
    EXPECT_FALSE(document.save());
    EXPECT_TRUE(document.in_conflict());
    EXPECT_EQ(text_of(document.description_path()), theirs);
    ASSERT_TRUE(document.settle_conflicts(app::Side::mine) && document.save());
    EXPECT_THAT(text_of(document.description_path()), HasSubstr("meanwhile"));
    EXPECT_EQ(Sheet::load(image).clip("mine").durations[0], FrameTime::ms(250));

    editor.catch_up();
    rename_clip(editor, "again");
    ASSERT_TRUE(document.reload());
    EXPECT_THAT(clip_names(document.sheet()), ElementsAre("mine"));
    ASSERT_TRUE(document.go(History::Way::back));
    EXPECT_THAT(clip_names(document.sheet()), ElementsAre("again"));
}

TEST(Document, ADeletedDescriptionCanBeSavedAgain) {
    const Folder folder;
    Editor editor = editor_of(folder.write("a.gif", samples().at("moving.gif")));
    rename_clip(editor, "spin");
    ASSERT_TRUE(editor.document.save());
    std::filesystem::remove(folder.path / "a.gif.flipbook.json");
    EXPECT_TRUE(editor.document.poll() && editor.document.unsaved() && editor.document.save());
    EXPECT_THAT(clip_names(Sheet::load(folder.path / "a.gif")), ElementsAre("spin"));
}

TEST(Document, NeverSavesOverWhatItCannotReadOrWrite) {
    const Folder folder;
    Editor editor = editor_of(folder.write("a.png", encoded(drawing({"rg"}))));
    EXPECT_TRUE(editor.document.grid_is_a_guess());
    set_grid(editor, {1, 1});
    const Path description = folder.write("a.flipbook.json", "{ half written");
    EXPECT_FALSE(editor.document.save());
    EXPECT_THAT(editor.document.error(), HasSubstr("a.flipbook.json"));
    EXPECT_EQ(text_of(description), "{ half written");
    std::filesystem::remove(description);
    std::filesystem::create_directory(description);
    EXPECT_FALSE(editor.document.save());
    EXPECT_THAT(editor.document.error(), HasSubstr("a.flipbook.json"));
    EXPECT_TRUE(editor.document.touched());
}

TEST(Document, LeavesTheDescriptionOfOtherArtAlone) {
    const Folder folder;
    folder.write("a.gif.flipbook.json", R"({"flipbook": {"version": 1, "image": "a.gif.png"}})");
    EXPECT_TRUE(refuses(ErrorCode::broken_file, {"a.gif.flipbook.json", "other art"},
                        [&] { return Document({{folder.write("a.gif", samples().at("moving.gif"))}}); }));
}

TEST(Document, AnEditThatCannotLoadIsNotMade) {
    const Folder folder;
    Editor editor = editor_of(folder.write("a.png", encoded(drawing({"rg"}))), {.grid = {1, 1}});
    set_grid(editor, {5, 5});
    EXPECT_THAT(editor.document.error(), HasSubstr("5x5"));
    EXPECT_FALSE(editor.document.history().name_of(History::Way::back));
    editor.document.save();
    EXPECT_EQ(Sheet::load(folder.path / "a.png").frames().size(), 2);
}

TEST(Document, TypingANameIsOneStep) {
    const Folder folder;
    Editor editor = editor_of(folder.write("a.gif", samples().at("moving.gif")));
    for (const char* name : {"r", "ru", "run"}) {
        rename_clip(editor, name);
    }
    editor.document.end_gesture();
    rename_clip(editor, "dash");
    editor.document.go(History::Way::back);
    EXPECT_THAT(clip_names(editor.sheet()), ElementsAre("run"));
    editor.document.go(History::Way::back);
    EXPECT_FALSE(editor.document.unsaved());
}

TEST(Document, TheCommandLinesOptionsAreSaved) {
    const Folder folder;
    folder.write("strips/run.png", encoded(drawing({"rgk"})));
    Document strips({{folder.path / "strips"}, {.grid = {1, 1}, .color_key = black, .fps = 5}});
    ASSERT_TRUE(strips.save());
    const Sheet saved = Sheet::load(folder.path / "strips");
    EXPECT_THAT(saved.clips(), ElementsAre(Clip{"run", {0, 1}, std::vector(2, FrameTime::fps(5))}));
}

TEST(Document, SeveralFilesHaveADescriptionThatIsLoadedInTheirPlace) {
    const Folder folder;
    std::vector<Path> files{folder.write("a1.png", encoded(drawing({"r"}))),
                            folder.write("more/a2.png", encoded(drawing({"g"})))};
    Editor editor{Document({files})};
    rename_clip(editor, "say \"hi\"\\");
    ASSERT_TRUE(editor.document.save());
    EXPECT_EQ(Sheet::load(editor.document.description_path()).clips(), editor.sheet().clips());
    EXPECT_THAT(code_for(editor.document, editor.clip().name),
                AllOf(HasSubstr(R"("a1.png.and-others.flipbook.json")"), HasSubstr(R"("say \"hi\"\\", now))")));
    EXPECT_EQ(Document({files}).sheet().clips(), editor.sheet().clips());
}

TEST(Document, WatchesLinkedFilesAndFolders) {
    const Folder folder;
    folder.write("page.png", encoded(sample_page()));
    folder.write("frames/a1.png", encoded(drawing({"r"})));
    Document atlas({{folder.write("a.json", samples().at("hash.json"))}});
    Document frames({{folder.path / "frames"}});
    EXPECT_FALSE(atlas.poll());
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

} // namespace
} // namespace flipbook::test
