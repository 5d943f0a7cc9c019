#include "support/c_api.hpp"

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
    flipbook_play_options options = flipbook_make_play_options();
    options.direction = FLIPBOOK_REVERSE;
    options.repeat = options.first_frame = 1;
    options.frame_count = 2;
    options.speed = 0.5;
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
    flipbook_play_options once = flipbook_make_play_options();
    once.repeat = 1;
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

TEST(COptions, FromALaterHeaderWorkUnlessTheirNewFieldsAreSet) {
    struct {
        flipbook_sheet_options known;
        std::int32_t later;
    } grown{{.size = sizeof grown, .columns = 2}, 0};
    const std::array<flipbook_color, 2> pixels{};
    flipbook_sheet* sheet = nullptr;
    const auto load = [&] { return flipbook_sheet_from_pixels(pixels.data(), 2, 1, &grown.known, &sheet); };
    flipbook_sheet_counts counts{};
    ASSERT_OK(load());
    EXPECT_TRUE(flipbook_sheet_count(sheet, &counts) == FLIPBOOK_OK && counts.frames == 2);
    flipbook_sheet_destroy(sheet);
    grown.later = 1;
    EXPECT_EQ(load(), FLIPBOOK_UNSUPPORTED);
    grown.known.size = 0;
    EXPECT_TRUE(says(load(), FLIPBOOK_INVALID_ARGUMENT, "sizeof"));
}

TEST(COptions, AnAnchorCountsWithoutItsFlag) {
    const flipbook_sheet_options options{.size = sizeof options, .anchor = {0.5, 1}};
    const std::array<flipbook_color, 8> pixels{};
    Owned sheet(flipbook_sheet_destroy);
    flipbook_frame_info frame{};
    ASSERT_OK(flipbook_sheet_from_pixels(pixels.data(), 2, 4, &options, sheet.place()));
    ASSERT_OK(flipbook_sheet_frame(sheet, 0, &frame));
    EXPECT_EQ(Vec2(frame.pivot), Vec2(1, 4));
}

TEST(CPlay, ARepeatOfZeroLoopsAndASpeedOfZeroStandsStill) {
    const flipbook_sheet_options twice{
        .size = sizeof twice,
        .description =
            R"({"flipbook": {"version": 3, "grid": {"columns": 2}, "clips": [{"name": "a", "row": 0, "repeat": 2}]}})"};
    const std::array<flipbook_color, 2> pixels{{{1, 1, 1, 255}, {2, 2, 2, 255}}};
    Owned sheet(flipbook_sheet_destroy);
    ASSERT_OK(flipbook_sheet_from_pixels(pixels.data(), 2, 1, &twice, sheet.place()));
    const auto pose_after = [&](std::int32_t repeat, float speed, std::int64_t now) {
        flipbook_play_options options = flipbook_make_play_options();
        options.repeat = repeat;
        options.speed = speed;
        flipbook_playback playback{};
        flipbook_pose pose{};
        EXPECT_OK(flipbook_play(sheet, "a", 0, &options, &playback));
        EXPECT_OK(flipbook_pose_at(sheet, &playback, now, &pose));
        return std::pair(pose.frame, pose.finished);
    };
    EXPECT_EQ(pose_after(flipbook_make_play_options().repeat, 1, 250'000), std::pair(0, 0));
    EXPECT_EQ(pose_after(flipbook_make_play_options().repeat, 1, 450'000), std::pair(1, 1));
    EXPECT_EQ(pose_after(0, 1, 450'000), std::pair(0, 0));
    EXPECT_EQ(pose_after(0, 0, 150'000), std::pair(0, 0));
}

TEST_F(C, AValueThatWasNotMadeIsRefusedByName) {
    Owned list(flipbook_list_destroy);
    ASSERT_OK(flipbook_list_create(list.place()));
    flipbook_sprite sprite = flipbook_make_sprite({});
    // As release 0.2 laid it out: its size comes first.
    const flipbook_play_options options{{24}};
    const flipbook_extras extras{};
    const flipbook_group group{.opacity = 1};
    const flipbook_motion motion{.spin = 1};
    const flipbook_emitter emitter{.rate = 1};
    const flipbook_doll_part part{.sheet = sheet};
    const auto refused = [](flipbook_status status, const char* maker) {
        return says(status, FLIPBOOK_INVALID_ARGUMENT, maker);
    };
    EXPECT_TRUE(refused(flipbook_play(sheet, "hit", 0, &options, &sprite.playback), "flipbook_make_play_options"));
    EXPECT_TRUE(refused(flipbook_list_add_with_extras(list, &sprite, &extras), "flipbook_make_extras"));
    EXPECT_TRUE(refused(flipbook_list_begin_group(list, &group), "flipbook_make_group"));
    EXPECT_TRUE(refused(flipbook_list_end_group(list), "no group"));
    EXPECT_TRUE(refused(flipbook_moved_sprite(&sprite, &motion, 0, &sprite), "flipbook_make_motion"));
    EXPECT_TRUE(refused(flipbook_list_add_particles(list, &emitter, 0, nullptr), "flipbook_make_emitter"));
    EXPECT_TRUE(refused(flipbook_list_add_doll(list, &sprite, sheet, &part, 1, 0, nullptr), "flipbook_make_doll_part"));
    const flipbook_doll_part not_loaded = flipbook_make_doll_part(sheet);
    EXPECT_TRUE(refused(flipbook_list_add_doll(list, &sprite, sheet, &not_loaded, 1, 0, nullptr), "flipbook_load"));
    flipbook_emitter uncounted = flipbook_make_emitter(sprite, 0);
    uncounted.size_over_life[0] = 2;
    EXPECT_TRUE(refused(flipbook_list_add_particles(list, &uncounted, 0, nullptr), "size_count is 0"));
    uncounted.size_count = 9;
    EXPECT_TRUE(refused(flipbook_list_add_particles(list, &uncounted, 0, nullptr), "size_count must be 0 to 8"));
}

TEST_F(C, AnAnimatorIsSavedAndSwitched) {
    Owned animator(flipbook_animator_destroy);
    Owned restored(flipbook_animator_destroy);
    const char* text = nullptr;
    flipbook_animator_state state{};
    ASSERT_OK(flipbook_animator_create(sheet, "idle", 0, animator.place()));
    ASSERT_OK(flipbook_animator_switch_clip(animator, "hit", 50'000));
    ASSERT_OK(flipbook_animator_save(animator, 50'000, &text));
    ASSERT_OK(flipbook_animator_restore(sheet, text, 7'000'000, restored.place()));
    ASSERT_OK(flipbook_animator_state_at(restored, 7'000'000, &state));
    EXPECT_EQ(std::pair(std::string(state.clip), frame_at(state.playback, 7'000'000)),
              std::pair(std::string("hit"), 2));
    EXPECT_NE(flipbook_animator_restore(sheet, "nonsense", 0, restored.place()), FLIPBOOK_OK);
}

TEST_F(C, HitTestsWithYUpTakeASpriteWhoseScaleIsNegated) {
    flipbook_sprite sprite = flipbook_make_sprite({});
    ASSERT_OK(flipbook_hold(sheet, 2, &sprite.playback));
    sprite.scale.y = -1;
    sprite.rotation = std::numbers::pi_v<float> / 2;
    flipbook_quad fist{};
    std::int32_t yes = 0;
    ASSERT_OK(flipbook_world_box(sheet, &sprite, "fist", 0, &fist, &yes));
    // The top right corner of the picture, turned anticlockwise to the top left.
    EXPECT_NEAR(fist.corners[1].x, -1, 1e-5);
    EXPECT_NEAR(fist.corners[1].y, 1, 1e-5);
    flipbook_sprite other = sprite;
    for (const auto& [x, overlaps] : {std::pair(1.5F, 1), std::pair(2.5F, 0)}) {
        other.position.x = x;
        EXPECT_TRUE(flipbook_pixels_overlap(sheet, &sprite, sheet, &other, 0, &yes) == FLIPBOOK_OK && yes == overlaps);
    }
}

TEST(CCamera, HasBoundsAShakeAndAYAxis) {
    const flipbook_camera camera{200, 100, {-500, -500}, 2, 0, {0, 0, 400, 400}, FLIPBOOK_Y_UP, {-3, 1}};
    flipbook_rect visible{};
    flipbook_vec2 top_left{};
    ASSERT_OK(flipbook_camera_visible(&camera, &visible));
    ASSERT_OK(flipbook_camera_to_world(&camera, {0, 0}, &top_left));
    EXPECT_EQ(std::bit_cast<FloatRect>(visible), FloatRect(-3, 1, 100, 50));
    EXPECT_EQ(Vec2(top_left), Vec2(-3, 51));
}

} // namespace
} // namespace flipbook::test
