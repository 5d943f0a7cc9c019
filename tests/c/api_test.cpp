#include "support/common.hpp"

#include <flipbook/flipbook.h>

#include <cmath>

namespace flipbook::test {
namespace {

/// Four frames of 100 ms, with a marker and a box on the third.
class C : public testing::Test {
protected:
    void SetUp() override {
        const flipbook_sheet_options options{.size = sizeof options,
                                             .description = R"({"flipbook": {"version": 2, "grid": {"columns": 4},
            "frames": [{"frame": 2, "boxes": [{"name": "fist", "rect": [1, 0, 1, 1]}]}, {"frame": 9}],
            "clips": [{"name": "hit", "row": 0, "markers": [{"name": "pow", "frame": 2}]}, {"name": "idle", "frames": [0]}]}})"};
        folder.write("zoë.png", encoded(Image({8, 2}, red)));
        const std::u8string path = (folder.path / u8"zoë.png").u8string();
        ASSERT_EQ(flipbook_sheet_load(reinterpret_cast<const char*>(path.c_str()), &options, &sheet), FLIPBOOK_OK);
    }
    void TearDown() override { flipbook_sheet_destroy(sheet); }

    int frame_at(const flipbook_playback& playback, std::int64_t now) {
        flipbook_pose pose{};
        EXPECT_EQ(flipbook_pose_at(sheet, &playback, now, &pose), FLIPBOOK_OK);
        return pose.frame;
    }

    Folder folder;
    flipbook_sheet* sheet = nullptr;
};

TEST_F(C, DescribesASheet) {
    flipbook_sheet_counts counts{};
    flipbook_frame_info frame{};
    flipbook_clip_info clip{};
    const char* warning = nullptr;
    std::int32_t outdated = 1;
    ASSERT_THAT((std::array{flipbook_sheet_count(sheet, &counts), flipbook_sheet_frame(sheet, 3, &frame),
                            flipbook_sheet_clip(sheet, 0, &clip), flipbook_sheet_warning(sheet, 0, &warning),
                            flipbook_sheet_is_outdated(sheet, &outdated)}),
                testing::Each(FLIPBOOK_OK));
    EXPECT_EQ(std::tuple(counts.frames, counts.clips, counts.warnings, outdated), std::tuple(4, 2, 1, 0));
    EXPECT_EQ(std::tuple(std::string(frame.name), frame.width, frame.pivot.y), std::tuple("3", 2, 1));
    EXPECT_EQ(std::tuple(std::string(clip.name), clip.frames, clip.duration), std::tuple("hit", 4, 400'000));
    EXPECT_THAT(warning, HasSubstr("frame 9"));
    EXPECT_EQ(flipbook_sheet_frame(sheet, 4, &frame), FLIPBOOK_NOT_FOUND);
    EXPECT_EQ(flipbook_sheet_clip(sheet, -1, &clip), FLIPBOOK_NOT_FOUND);
}

TEST_F(C, PlaysWithOptionsAndListsEvents) {
    const flipbook_play_options options{sizeof options, FLIPBOOK_REVERSE, 1, 1, 2, 0.5};
    flipbook_playback playback{};
    ASSERT_EQ(flipbook_play(sheet, "hit", 1'000'000, &options, &playback), FLIPBOOK_OK);
    EXPECT_THAT(
        (std::array{frame_at(playback, 1'199'999), frame_at(playback, 1'200'000), frame_at(playback, 9'000'000)}),
        ElementsAre(2, 1, 1));
    std::array<flipbook_event, 4> events{};
    std::size_t count = 99;
    EXPECT_EQ(flipbook_events(sheet, &playback, 0, INT32_MAX, events.data(), 3, &count), FLIPBOOK_OVER_LIMIT);
    EXPECT_EQ(count, 99);
    ASSERT_EQ(flipbook_events(sheet, &playback, 0, INT32_MAX, events.data(), 4, &count), FLIPBOOK_OK);
    EXPECT_EQ(
        std::tuple(count, std::string(events[0].marker), std::string(events[1].marker), events[3].kind, events[3].at),
        std::tuple(4, "", "pow", FLIPBOOK_EVENT_FINISHED, 1'400'000));

    ASSERT_EQ(flipbook_play(sheet, "hit", 0, nullptr, &playback), FLIPBOOK_OK);
    EXPECT_EQ(flipbook_playback_set_speed(&playback, 0, 150'000), FLIPBOOK_OK);
    EXPECT_EQ(frame_at(playback, 1'000'000), 1);
    EXPECT_EQ(flipbook_playback_seek(&playback, 300'000, 0), FLIPBOOK_OK);
    EXPECT_EQ(frame_at(playback, 1'000'000), 3);
}

TEST_F(C, AnAnimatorOutlivesItsSheetsHandleAndSwingsABox) {
    flipbook_animator* animator = nullptr;
    ASSERT_EQ(flipbook_animator_create(sheet, "idle", 0, &animator), FLIPBOOK_OK);
    ASSERT_EQ(flipbook_animator_play_once(animator, "hit", "idle", 0), FLIPBOOK_OK);
    flipbook_animator_state state{};
    ASSERT_EQ(flipbook_animator_state_at(animator, 250'000, &state), FLIPBOOK_OK);
    flipbook_sprite sprite = flipbook_make_sprite({});
    sprite.playback = state.playback;
    sprite.position = {10, 20};
    flipbook_quad fist{};
    flipbook_quad body{};
    std::int32_t yes = 0;
    EXPECT_EQ(flipbook_world_box(sheet, &sprite, "fist", 250'000, &fist, &yes), FLIPBOOK_OK);
    EXPECT_EQ(std::tuple(yes, state.busy, fist.corners[0].x, fist.corners[2].y), std::tuple(1, 1, 10, 20));
    EXPECT_EQ(flipbook_world_box(sheet, &sprite, nullptr, 0, &body, &yes), FLIPBOOK_OK);
    EXPECT_TRUE(flipbook_quads_overlap(&fist, &body, &yes) == FLIPBOOK_OK && yes == 1);
    EXPECT_TRUE(flipbook_world_box(sheet, &sprite, "fist", 0, &fist, &yes) == FLIPBOOK_OK && yes == 0);

    ASSERT_EQ(flipbook_sheet_destroy(std::exchange(sheet, nullptr)), FLIPBOOK_OK);
    std::string markers;
    for (flipbook_event event{}; flipbook_animator_poll(animator, 450'000, &event, &yes) == FLIPBOOK_OK && yes == 1;) {
        markers += event.marker;
    }
    EXPECT_EQ(markers, "pow");
    const flipbook_play_options once{.size = sizeof once, .repeat = 1};
    const auto busy_at = [&](std::int64_t now) {
        return flipbook_animator_state_at(animator, now, &state) == FLIPBOOK_OK && state.busy == 1;
    };
    EXPECT_TRUE(flipbook_animator_play(animator, "hit", 500'000, &once) == FLIPBOOK_OK && !busy_at(950'000));
    EXPECT_TRUE(flipbook_animator_restart(animator, "hit", 600'000, &once) == FLIPBOOK_OK && busy_at(950'000));
    EXPECT_TRUE(flipbook_animator_set_speed(animator, 2, 600'000) == FLIPBOOK_OK && !busy_at(950'000));
    EXPECT_EQ(flipbook_animator_destroy(animator), FLIPBOOK_OK);
}

TEST(CCamera, GoesBetweenTheScreenAndTheWorld) {
    flipbook_camera camera{200, 100, {50, 60}, 4, 0};
    flipbook_vec2 point{};
    flipbook_mat4 view{};
    EXPECT_TRUE(flipbook_camera_to_world(&camera, {120, 10}, &point) == FLIPBOOK_OK && Vec2(point) == Vec2(55, 50));
    EXPECT_TRUE(flipbook_camera_to_screen(&camera, {55, 50}, &point) == FLIPBOOK_OK && Vec2(point) == Vec2(120, 10));
    ASSERT_EQ(flipbook_camera_view(&camera, &view), FLIPBOOK_OK);
    EXPECT_NEAR(view.values[0] * 55 + view.values[12], 0.2, 1e-6);
    for (const float zoom : {0.0F, NAN}) {
        camera.zoom = zoom;
        EXPECT_EQ(flipbook_camera_view(&camera, &view), FLIPBOOK_INVALID_ARGUMENT);
    }
}

TEST_F(C, StaleAndWrongArgumentsAreErrorsThatNameTheCause) {
    const auto says = [](flipbook_status status, flipbook_status wanted, const char* words) {
        return testing::AssertionResult(status == wanted &&
                                        std::string(flipbook_last_error()).find(words) != std::string::npos)
               << status << ": " << flipbook_last_error();
    };
    flipbook_playback playback{};
    flipbook_sheet* other = nullptr;
    EXPECT_TRUE(says(flipbook_sheet_load("missing.png", nullptr, &other), FLIPBOOK_UNREADABLE_FILE,
                     "flipbook_sheet_load: missing.png"));
    EXPECT_TRUE(says(flipbook_sheet_from_memory("\x89PNG", 4, nullptr, &other), FLIPBOOK_BROKEN_FILE, "(memory)"));
    EXPECT_EQ(other, nullptr);
    EXPECT_TRUE(says(flipbook_play(sheet, "fly", 0, nullptr, &playback), FLIPBOOK_NOT_FOUND, "hit, idle"));
    EXPECT_TRUE(says(flipbook_play(sheet, nullptr, 0, nullptr, &playback), FLIPBOOK_INVALID_ARGUMENT, "clip is null"));
    EXPECT_TRUE(says(flipbook_list_clear(reinterpret_cast<flipbook_list*>(sheet)), FLIPBOOK_INVALID_ARGUMENT,
                     R"("sheet", not "list")"));
    playback.opaque[2] = UINT64_MAX;
    EXPECT_TRUE(says(flipbook_playback_seek(&playback, 0, 0), FLIPBOOK_INVALID_ARGUMENT, "not made by flipbook"));
    EXPECT_EQ(flipbook_sheet_destroy(sheet), FLIPBOOK_OK);
    EXPECT_TRUE(says(flipbook_sheet_destroy(sheet), FLIPBOOK_INVALID_ARGUMENT, "destroyed"));
    EXPECT_TRUE(says(flipbook_hold(sheet, 0, &playback), FLIPBOOK_INVALID_ARGUMENT, "destroyed"));
}

TEST_F(C, TakesARootAndALogCallback) {
    const WarningLog puts_the_callback_back;
    std::string heard;
    const auto note = [](const char* warning, void* user) { *static_cast<std::string*>(user) += warning; };
    ASSERT_EQ(flipbook_set_log_callback(note, &heard), FLIPBOOK_OK);
    folder.write("far.png", encoded(Image({3, 2}, red)));
    const std::string path =
        folder.write("a/b/c.json", R"({"flipbook": {"version": 1, "image": "../../far.png"}})").string();
    const std::string root = folder.path.string();
    flipbook_sheet_options options{
        .size = offsetof(flipbook_sheet_options, root), .cell_width = 2, .cell_height = 2, .root = root.c_str()};
    flipbook_sheet* distant = nullptr;
    EXPECT_EQ(flipbook_sheet_load(path.c_str(), &options, &distant), FLIPBOOK_UNREADABLE_FILE)
        << "as 0.2's struct ends there";
    options.size = sizeof options;
    EXPECT_EQ(flipbook_sheet_load(path.c_str(), &options, &distant), FLIPBOOK_OK);
    EXPECT_THAT(heard, HasSubstr("belongs to no cell"));
    flipbook_sheet_destroy(distant);
}

TEST_F(C, OptionsFromALaterHeaderWorkUnlessTheirNewFieldsAreSet) {
    struct {
        flipbook_play_options known;
        std::int32_t later;
    } grown{{.size = sizeof grown, .first_frame = 2}, 0};
    flipbook_playback playback{};
    ASSERT_EQ(flipbook_play(sheet, "hit", 0, &grown.known, &playback), FLIPBOOK_OK);
    EXPECT_EQ(frame_at(playback, 0), 2);
    grown.later = 1;
    EXPECT_EQ(flipbook_play(sheet, "hit", 0, &grown.known, &playback), FLIPBOOK_UNSUPPORTED);
    grown.known.size = 0;
    EXPECT_EQ(flipbook_play(sheet, "hit", 0, &grown.known, &playback), FLIPBOOK_INVALID_ARGUMENT);
    EXPECT_THAT(flipbook_last_error(), HasSubstr("sizeof"));
}

} // namespace
} // namespace flipbook::test
