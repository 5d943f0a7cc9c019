// Edits that meet a changed description, changed art or a crash.

#include "app/editing.hpp"
#include "apps/editor/model/recovery.hpp"
#include "apps/shell/stage/stand_ins.hpp"

namespace flipbook::test {
namespace {

using namespace app;

struct SharedDescription : Folder {
    void put_on_disk(const std::string& fields) const {
        write("a.flipbook.json",
              R"({"flipbook": {"version": 3, "image": "a.png", "grid": {"columns": 4}, )" + fields + "}}");
    }
    [[nodiscard]] Editor open(const std::string& fields) const {
        put_on_disk(fields);
        return editor_of(image);
    }

    std::filesystem::path image = write("a.png", encoded(drawing({"rgbw"})));
};

const std::string walk_and_run = R"({"name": "walk", "frames": [0, 1]}, {"name": "run", "frames": [2, 3]})";

TEST(Merging, ChangesToOtherClipsFramesAndFieldsAllStayWithNoQuestion) {
    const SharedDescription files;
    Editor editor = files.open(R"("clips": [)" + walk_and_run + "]");
    rename_clip(editor, "stroll");
    add_box(editor);
    files.put_on_disk(R"("clips": [{"name": "walk", "frames": [0, 1], "repeat": 3}, {"name": "jump", "frames": [3]}],
        "frames": [{"frame": [0, 0], "boxes": [{"name": "theirs", "rect": [0, 0, 1, 1]}]}, {"frame": 3, "pivot": [5, 5]}])");
    ASSERT_TRUE(editor.document.save()) << editor.document.error();
    const Sheet saved = Sheet::load(files.image);
    EXPECT_THAT(clip_lists(saved), ElementsAre("stroll: 0 1", "jump: 3"));
    EXPECT_EQ(saved.clip("stroll").repeat, 3);
    EXPECT_EQ(saved.frames()[0].boxes.size(), 2);
    EXPECT_EQ(saved.frames()[3].pivot, (Vec2{5, 5}));
}

TEST(Merging, ATrueConflictIsAskedAboutAndCostsOnlyItself) {
    for (const Side winner : {Side::mine, Side::theirs}) {
        const SharedDescription files;
        Editor editor = files.open(R"("clips": [)" + walk_and_run + "]");
        rename_clip(editor, "mine");
        change_clip(editor, "Repeat", [](Clip& clip) { clip.repeat = 2; });
        files.put_on_disk(
            R"("clips": [{"name": "theirs", "frames": [0, 1]}, {"name": "run", "frames": [2, 3]}, {"name": "jump", "frames": [3]}])");
        EXPECT_FALSE(editor.document.save());
        EXPECT_THAT(editor.document.conflicts(), ElementsAre(R"(clip "walk": name)"));
        ASSERT_TRUE(editor.document.settle_conflicts(winner) && editor.document.save());
        const Sheet saved = Sheet::load(files.image);
        EXPECT_THAT(clip_names(saved), ElementsAre(winner == Side::mine ? "mine" : "theirs", "run", "jump"));
        EXPECT_EQ(saved.clip(0).repeat, 2);
    }
}

TEST(Merging, ChangesThatCountOnOneAnotherConflict) {
    const auto conflicts = [](const std::string& before, const std::string& mine, const std::string& theirs) {
        const auto text = [](const std::string& fields) { return R"({"flipbook": {)" + fields + "}}"; };
        return detail::merge_descriptions(text(before), text(mine), text(theirs), Side::mine).conflicts;
    };
    const std::string one = R"("clips": [{"name": "a", "frames": [0, 1]}])";
    EXPECT_THAT(conflicts(one, R"("clips": [{"name": "a", "frames": [1]}])",
                          R"("clips": [{"name": "a", "frames": [0, 1], "durations": [5, 6]}])"),
                ElementsAre(R"(clip "a": frames)"));
    EXPECT_THAT(conflicts(one, "", R"("clips": [{"name": "a", "frames": [0, 1], "fps": 5}])"),
                ElementsAre(R"(clip "a")"));
    EXPECT_THAT(conflicts(one, R"("clips": [{"name": "b", "frames": [0, 1]}])",
                          R"("clips": [{"name": "a", "frames": [0, 1]}, {"name": "b", "frames": [2]}])"),
                ElementsAre(R"(two clips are called "b")"));
    EXPECT_THAT(conflicts(R"("rects": [1, 2])", R"("rects": [2])", R"("rects": [1, 2], )" + one), ElementsAre("rects"));
    EXPECT_THAT(conflicts(R"("rects": [1, 2])", R"("rects": [1, 2, 3])", R"("rects": [7, 2], )" + one), IsEmpty());
    EXPECT_THAT(conflicts("", R"("fps": 5)", R"("ms": 5)"), ElementsAre("timing"));
}

TEST(NewArt, AnEventAndATimeStayOnTheirPicture) {
    const Folder folder;
    for (const char* name : {"0001.png", "0002.png", "0003.png"}) {
        folder.write(name, encoded(Image({1, 1}, red)));
    }
    Editor editor = editor_of(folder.path);
    change_clip(editor, "Edit", [](Clip& clip) {
        clip.markers = {{"step", 1}};
        clip.durations[2] = FrameTime::ms(30);
    });
    folder.write("0000.png", encoded(Image({1, 1}, red)));
    ASSERT_TRUE(editor.document.save() && editor.document.poll());
    editor.catch_up();
    change_clip(editor, "Edit", [](Clip& clip) { clip.durations[0] = FrameTime::ms(70); });
    ASSERT_TRUE(editor.document.save());
    const Clip clip = Sheet::load(folder.path).clip(0);
    EXPECT_THAT(clip.markers, ElementsAre(Marker{"step", 2}));
    EXPECT_THAT(clip.durations, ElementsAre(FrameTime::ms(70), FrameTime{}, FrameTime{}, FrameTime::ms(30)));
    std::filesystem::remove(folder.path / "0002.png");
    EXPECT_THAT(Sheet::load(folder.path).warnings(), Contains(AllOf(HasSubstr("step"), HasSubstr("0002.png"))));
}

TEST(Recovery, EditsOutliveTheEditorAndMergeWithWhatWasSavedSince) {
    const SharedDescription files;
    const Folder state;
    {
        Editor editor = files.open(R"("clips": [)" + walk_and_run + "]");
        RecoveryWriter writer(state.path);
        writer.keep_up_with(editor.document);
        EXPECT_THAT(recovery_files_in(state.path), IsEmpty());
        rename_clip(editor, "stroll");
        writer.keep_up_with(editor.document);
    }
    state.write("damaged.json", "{");
    Editor editor = files.open(R"("clips": [)" + walk_and_run + R"(, {"name": "jump", "frames": [3]}])");
    const std::vector<RecoveryFile> left = recovery_files_in(state.path);
    ASSERT_EQ(left.size(), 1);
    EXPECT_THAT(left[0].art, ElementsAre(files.image));
    ASSERT_TRUE(editor.document.recover(left[0].edits));
    EXPECT_THAT(clip_names(editor.sheet()), ElementsAre("stroll", "run", "jump"));

    RecoveryWriter writer(state.path);
    writer.keep_up_with(editor.document);
    EXPECT_TRUE(std::filesystem::exists(writer.path()));
    ASSERT_TRUE(editor.document.save());
    writer.keep_up_with(editor.document);
    EXPECT_FALSE(std::filesystem::exists(writer.path()));
}

TEST(Recovery, AStoredFileOfVersion1Opens) {
    const SharedDescription files;
    Editor editor = files.open(R"("clips": [)" + walk_and_run + "]");
    const std::vector<RecoveryFile> left = recovery_files_in(FLIPBOOK_SOURCE_DIR "/tests/stored/recovery-v1");
    ASSERT_TRUE(left.size() == 1 && editor.document.recover(left[0].edits));
    EXPECT_THAT(clip_names(editor.sheet()), ElementsAre("stroll", "run"));
}

TEST(TextFields, CarryEveryCharacterIn16Bits) {
    const std::string name = "a🐕é\xEE\x80\x80㐀𠮷🐕";
    const std::string inside = with_stand_ins(name);
    EXPECT_EQ(inside.find('\xF0'), std::string::npos);
    EXPECT_EQ(from_stand_ins(inside), name);
}

} // namespace
} // namespace flipbook::test
