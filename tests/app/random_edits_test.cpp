#include "app/editing.hpp"

namespace flipbook::test {
namespace {

using namespace app;

/// Every sample format, a folder, and a sheet with room to cut.
std::vector<Path> art_of_every_kind(const Folder& folder) {
    std::vector<Path> paths;
    for (const auto& [name, bytes] : samples()) {
        const std::string place = "in " + name + "/";
        folder.write(place + "page.png", encoded(sample_page()));
        paths.push_back(folder.write(place + name, bytes));
    }
    folder.write("loose/run_1.png", encoded(drawing({"rg"})));
    folder.write("loose/run_2.png", encoded(drawing({"b", "w"})));
    paths.push_back(folder.write("loose/hero.aseprite", samples().at("layers.aseprite")).parent_path());
    Image figures({48, 32});
    for (int cell = 0; cell < 6; ++cell) {
        paint(figures, {cell % 3 * 16 + 1 + cell, cell / 3 * 16 + 3, 8, 9 + cell % 2}, cell % 2 == 0 ? red : green);
    }
    for (const char* name : {"figures1.png", "figures2.png", "figures3.png", "figures4.png"}) {
        paths.push_back(folder.write(name, encoded(figures)));
    }
    return paths;
}

int index_into(Dice& dice, const auto& list) {
    return dice.whole(0, static_cast<int>(list.size()) - 1);
}

std::string any_name(Dice& dice) {
    const std::array names{"run", "7", "Zoë \"x\"", "a\\b\n", "box", "default"};
    return names[index_into(dice, names)];
}

FrameTime any_time(Dice& dice) {
    return dice.one_in(2) ? FrameTime::fps(dice.whole(1, 60)) : FrameTime::ms(dice.whole(1, 4000) / 8.0);
}

Rect any_rect(Dice& dice) {
    return {dice.whole(-2, 40), dice.whole(-2, 25), dice.whole(0, 14), dice.whole(0, 14)};
}

Vec2 any_point(Dice& dice) {
    return {dice.whole(-8, 30) / 2.0, dice.whole(-8, 30) / 2.0};
}

std::optional<Borders> any_borders(Dice& dice) {
    return dice.one_in(3) ? std::nullopt : std::optional(Borders{dice.whole(0, 3), 1, dice.whole(0, 3), 0});
}

Clip changed(Clip clip, const Sheet& sheet, Dice& dice) {
    if (dice.one_in(3)) {
        clip.frames.resize(dice.whole(1, 5));
        std::generate(clip.frames.begin(), clip.frames.end(), [&] { return index_into(dice, sheet.frames()); });
        clip.durations.resize(clip.frames.size());
        clip.markers = {};
    }
    if (dice.one_in(4)) {
        clip.durations.assign(clip.frames.size(), any_time(dice));
    } else if (dice.one_in(2)) {
        clip.durations[index_into(dice, clip.frames)] = any_time(dice);
    }
    clip.markers.resize(dice.one_in(3) ? dice.whole(0, 3) : clip.markers.size(),
                        {any_name(dice), index_into(dice, clip.frames)});
    clip.name = dice.one_in(3) ? any_name(dice) : clip.name;
    clip.direction = dice.one_in(3) ? static_cast<Direction>(dice.whole(0, 3)) : clip.direction;
    clip.repeat = dice.one_in(3) ? dice.whole(0, 2) : clip.repeat;
    clip.pivot = dice.one_in(2) ? clip.pivot : dice.one_in(2) ? std::optional(any_point(dice)) : std::nullopt;
    return clip;
}

Frame changed(Frame frame, Dice& dice) {
    frame.pivot = dice.one_in(2) ? any_point(dice) : frame.pivot;
    frame.borders = dice.one_in(3) ? any_borders(dice) : frame.borders;
    if (!frame.boxes.empty() && dice.one_in(3)) {
        frame.boxes.erase(frame.boxes.begin() + index_into(dice, frame.boxes));
    } else if (!frame.boxes.empty() && dice.one_in(2)) {
        frame.boxes[index_into(dice, frame.boxes)].rect = any_rect(dice);
    } else {
        frame.boxes.push_back({any_name(dice), any_rect(dice), any_borders(dice)});
    }
    return frame;
}

/// Only the order of boxes that share a name matters.
std::vector<Frame> with_boxes_sorted(std::vector<Frame> frames) {
    for (Frame& frame : frames) {
        std::stable_sort(frame.boxes.begin(), frame.boxes.end(),
                         [](const Box& a, const Box& b) { return a.name < b.name; });
    }
    return frames;
}

TEST(RandomEdits, TheDescriptionSaysExactlyWhatWasAskedOfIt) {
    const Folder folder;
    Dice dice(1);
    for (const Path& path : art_of_every_kind(folder)) {
        Document document({{path}});
        std::vector<Frame> frames = document.sheet().frames();
        std::vector<Clip> clips = document.sheet().clips();
        for (int step = 0; step < 25; ++step) {
            const bool succeeded = document.edit("Edit", [&](DescriptionWriter& writer) {
                const int clip = index_into(dice, clips);
                const int frame = index_into(dice, frames);
                writer.set_frame(frame, frames[frame] = changed(frames[frame], dice));
                if (dice.one_in(5)) {
                    writer.add_clip(clips.emplace_back(changed(clips[clip], document.sheet(), dice)));
                } else if (dice.one_in(4) && clips.size() > 1) {
                    writer.remove_clip(clip);
                    clips.erase(clips.begin() + clip);
                } else {
                    writer.set_clip(clip, clips[clip] = changed(clips[clip], document.sheet(), dice));
                }
            });
            SCOPED_TRACE(message(path, ", step ", step, ": ", document.error()) + document.history().text());
            ASSERT_TRUE(succeeded);
            ASSERT_EQ(document.sheet().clips(), clips);
            ASSERT_EQ(with_boxes_sorted(document.sheet().frames()), with_boxes_sorted(frames));
        }
    }
}

void choose_at_random(Editor& editor, Dice& dice) {
    show_clip(editor, index_into(dice, editor.sheet().clips()));
    editor.player.scrub(index_into(dice, editor.clip().frames));
    editor.picked_frames = {index_into(dice, editor.sheet().frames()), index_into(dice, editor.sheet().frames())};
    editor.picked_places = {index_into(dice, editor.clip().frames), editor.player.pose().frame_x};
    editor.scope = static_cast<Editor::Scope>(dice.whole(0, 2));
    if (const std::vector<Box>& boxes = editor.frame().boxes; !boxes.empty()) {
        editor.picked_box = boxes[index_into(dice, boxes)].name;
    }
}

void act_at_random(Editor& editor, Dice& dice) {
    const int frame = editor.picked_frames[0];
    const std::vector<std::function<void(Editor&)>> actions{
        new_clip,
        duplicate_clip,
        remove_clips,
        append_frames,
        duplicate_places,
        remove_places,
        add_marker,
        line_up_feet,
        add_box,
        add_point,
        remove_box,
        try_next_guess,
        join_rects,
        remove_rects,
        [&](Editor& on) { rename_clip(on, any_name(dice)); },
        [&](Editor& on) { move_places(on, dice.whole(0, 6)); },
        [&](Editor& on) { time_places(on, any_time(dice)); },
        [&](Editor& on) { move_pivot(on, any_point(dice)); },
        [&](Editor& on) { place_box(on, any_rect(dice)); },
        [&](Editor& on) { rename_box(on, any_name(dice)); },
        [&](Editor& on) { set_borders(on, any_borders(dice)); },
        [&](Editor& on) { find_frames(on); },
        [&](Editor& on) { set_color_key(on, dice.one_in(2) ? std::optional(green) : std::nullopt); },
        [&](Editor& on) { add_rect(on, any_rect(dice)); },
        [&](Editor& on) { place_rect(on, frame, any_rect(dice)); },
        [&](Editor& on) { split_rect(on, frame); }};
    actions[index_into(dice, actions)](editor);
}

testing::AssertionResult same_sheet(const Sheet& a, const Sheet& b) {
    return testing::AssertionResult(a.frames() == b.frames() && a.clips() == b.clips() &&
                                    all_images(a) == all_images(b));
}

TEST(RandomEdits, UndoGivesEveryEarlierSheetAndSavingGivesTheSameSheet) {
    const Folder folder;
    Dice dice(2);
    for (const Path& path : art_of_every_kind(folder)) {
        SCOPED_TRACE(path);
        Editor editor = editor_of(path);
        Document& document = editor.document;
        const Path art = std::filesystem::is_directory(path) ? path / "hero.aseprite" : path;
        const std::string art_bytes = text_of(art);
        const std::string first_text = document.history().text();
        std::vector<Sheet> states{editor.sheet()};
        for (int step = 0; step < (path.stem().string().starts_with("figures") ? 120 : 30); ++step) {
            const int revision = document.revision();
            choose_at_random(editor, dice);
            act_at_random(editor, dice);
            document.end_gesture();
            ASSERT_THAT(document.error(),
                        testing::AnyOf(IsEmpty(), HasSubstr("discard that first"), HasSubstr("wholly transparent")))
                << document.history().text();
            if (document.revision() != revision) {
                states.push_back(editor.sheet());
            }
        }
        EXPECT_GT(states.size(), 8);
        ASSERT_TRUE(document.save()) << document.error();
        EXPECT_TRUE(same_sheet(Sheet::load(path), states.back())) << document.history().text();
        EXPECT_TRUE(same_sheet(Sheet::load(document.description_path()), states.back()));
        EXPECT_TRUE(same_sheet(Document({{path}}).sheet(), states.back()));
        EXPECT_TRUE(text_of(art) == art_bytes || art == document.description_path());
        for (auto state = states.rbegin() + 1; state != states.rend(); ++state) {
            ASSERT_TRUE(document.go(History::Way::back) && same_sheet(document.sheet(), *state));
        }
        EXPECT_EQ(document.history().text(), first_text);
        EXPECT_FALSE(document.go(History::Way::back));
        while (document.go(History::Way::forward)) {
        }
        EXPECT_TRUE(same_sheet(document.sheet(), states.back()));
        EXPECT_FALSE(document.unsaved());
    }
}

} // namespace
} // namespace flipbook::test
