#include "support/common.hpp"

namespace flipbook::test {
namespace {

Sheet hero() {
    return strip_of(8, {}).with_clips({{"idle", {0, 1}},
                                       {"run", {0, 1, 2, 3}},
                                       {"sprint", {0, 1, 2, 3, 4, 5, 6, 7}},
                                       {.name = "Jump_Attack", .frames = {5, 6, 7}, .markers = {{"hit", 1}}}});
}

int place_of(const Animator& animator, Time now) {
    return animator.sheet().pose(animator.playback(now), now).frame_x;
}

/// Each event as its clip's initial, its kind's, and its time in tenths of a second.
std::string story_until(Animator& animator, Time now) {
    std::string story;
    while (const auto event = animator.poll(now)) {
        story += std::string(1, event->clip[0]) + "lfme"[static_cast<int>(event->kind)] +
                 std::to_string(event->at / 100ms) + " ";
    }
    return story;
}

TEST(Animator, AskingForTheCurrentClipDoesNotRestartIt) {
    Animator animator(hero(), "idle", {});
    for (int tick = 0; tick < 60; ++tick) {
        animator.play("run", tick_time(tick));
        EXPECT_EQ(place_of(animator, tick_time(tick)), tick / 6 % 4);
    }
    animator.restart("run", 1s);
    EXPECT_EQ(place_of(animator, 1s), 0);
}

TEST(Animator, AskingForTheCurrentClipChangesItsSpeedWithNoJump) {
    Animator animator(hero(), "sprint", {});
    for (const Time now : {200ms, 250ms, 260ms}) {
        animator.play("sprint", now, {.speed = 2});
    }
    EXPECT_EQ(place_of(animator, 300ms), 4);
    animator.set_speed(0.5, 300ms);
    animator.play("sprint", 300ms);
    EXPECT_EQ(place_of(animator, 700ms), 6);
    EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {}, [&] { animator.play("sprint", 700ms, {.speed = NAN}); }));
    EXPECT_EQ(place_of(animator, 900ms), 7);
}

TEST(Animator, AskingForAnotherPartOrOrderOfTheCurrentClipStartsThatOnce) {
    const std::array<std::pair<PlayOptions, int>, 3> cases{
        {{{.direction = Direction::reverse}, 6}, {{.repeat = 1}, 1}, {{.min_frame = 4, .max_frame = 5}, 5}}};
    for (const auto& [options, place] : cases) {
        Animator animator(hero(), "sprint", {});
        animator.play("sprint", 200ms, {.direction = Direction::forward, .repeat = 0, .max_frame = 7});
        EXPECT_EQ(place_of(animator, 200ms), 2);
        animator.play("sprint", 1s, options);
        animator.play("sprint", 1050ms, options);
        animator.play("sprint", 1090ms);
        EXPECT_EQ(place_of(animator, 1100ms), place);
    }
}

TEST(Animator, PlaysOnceAndHandsOverAtTheExactEnd) {
    Animator animator(hero(), "idle", 1s);
    animator.play_once("jump-attack", "run", 1s);
    animator.play_once("jump-attack", "run", 1100ms);
    EXPECT_TRUE(animator.busy(1299ms));
    EXPECT_FALSE(animator.busy(1300ms));
    EXPECT_EQ(animator.clip(1300ms), "run");
    EXPECT_EQ(story_until(animator, 1450ms), "Jf10 Jf11 Jm11 Jf12 Je13 rf13 rf14 ");
    EXPECT_EQ(place_of(animator, 1450ms), 1);
}

TEST(Animator, SwitchingClipOrSkinKeepsThePhase) {
    Animator animator(hero(), "run", {});
    animator.switch_clip("sprint", 650ms);
    EXPECT_EQ(place_of(animator, 650ms), 5);
    animator.switch_sheet(strip_of(8, {}).with_clips({{"other", {0}}, {"sprint", {7, 6, 5, 4, 3, 2, 1, 0}}}), 700ms);
    EXPECT_EQ(place_of(animator, 749ms), 5);
    EXPECT_EQ(animator.sheet().pose(animator.playback(750ms), 750ms).frame, 1);
}

TEST(Animator, SwitchingKeepsThePhaseWhateverEitherClipRepeats) {
    for (const int from : {0, 1, 2, 3}) {
        for (const int to : {0, 1, 2}) {
            const Sheet sheet =
                strip_of(8, {}).with_clips({{.name = "run", .frames = {0, 1, 2, 3}, .repeat = from},
                                            {.name = "sprint", .frames = {0, 1, 2, 3, 4, 5, 6, 7}, .repeat = to}});
            for (const Time now : {260ms, from == 1 ? 260ms : 660ms}) {
                Animator animator(sheet, "run", {});
                animator.switch_clip("sprint", now);
                EXPECT_EQ(place_of(animator, now), 5) << from << " to " << to;
            }
        }
    }
}

TEST(Animator, AChangeOfSpeedLosesNoEvent) {
    Animator animator(hero(), "idle", 1s);
    animator.play_once("jump-attack", "run", 1s);
    animator.set_speed(0.5, 1100ms);
    animator.set_speed(1, 1700ms);
    EXPECT_EQ(story_until(animator, 1850ms), "Jf10 Jf11 Jm11 Jf13 Je15 rf15 rf17 rf18 ");
}

TEST(Animator, GoesOnWhenTheClockGoesBack) {
    Animator animator(hero(), "run", 10s);
    EXPECT_EQ(story_until(animator, 10'250ms), "rf100 rf101 rf102 ");
    EXPECT_EQ(story_until(animator, 10'050ms), "");
    EXPECT_EQ(story_until(animator, 10'250ms), "rf101 rf102 ");
    EXPECT_EQ(story_until(animator, {}), "");
    EXPECT_EQ(story_until(animator, 450ms), "rl0 rf0 rf1 rf2 rf3 rl4 rf4 ");

    animator.play_once("jump-attack", "idle", 20s);
    EXPECT_THAT(story_until(animator, 20'050ms), testing::EndsWith("rf199 Jf200 "));
    EXPECT_EQ(story_until(animator, 1s), "");
    EXPECT_EQ(story_until(animator, 1350ms), "Jf10 Jf11 Jm11 Jf12 Je13 if13 ");
}

TEST(Animator, ASavedOneGoesOnUnderAnotherClockAndOrderOfClips) {
    Animator animator(hero(), "idle", 1s);
    animator.play_once("jump-attack", "run", 1s);
    EXPECT_EQ(animator.poll(1150ms).value().at, 1s);
    std::vector<Clip> clips = hero().clips();
    std::reverse(clips.begin(), clips.end());
    Animator restored = Animator::restore(hero().with_clips(clips), animator.save(1150ms), 5150ms);
    EXPECT_EQ(story_until(restored, 5450ms), "Jf51 Jm51 Jf52 Je53 rf53 rf54 ");
}

// The attack began at 1 s, one event was taken, the speed was halved at 1.2 s, and it was saved at 1.25 s.
TEST(Animator, OneSavedInFormat1StillOpens) {
    std::ifstream file(FLIPBOOK_SOURCE_DIR "/tests/stored/animator-v1/mid-attack.txt");
    Animator restored = Animator::restore(hero(), std::string(std::istreambuf_iterator<char>(file), {}), 5250ms);
    EXPECT_EQ(story_until(restored, 5700ms), "Jf51 Jm51 Jf52 Je54 rf54 rf56 ");
}

TEST(Animator, AnyNameSurvivesSavingAndDamageIsRefused) {
    const std::string name = "a \"b\" \\ end\né";
    const Sheet sheet = strip_of(2, {}).with_clips({{"idle", {0}}, {name, {0, 1}}});
    Animator animator(sheet, "idle", {});
    animator.play_once(name, "idle", {});
    animator.set_speed(2, 50ms);
    const std::string saved = animator.save(60ms);
    EXPECT_EQ(Animator::restore(sheet, saved, {}).clip({}), name);
    EXPECT_TRUE(refuses(ErrorCode::not_found, {"idle"}, [&] { return Animator::restore(hero(), saved, {}); }));
    EXPECT_TRUE(refuses(ErrorCode::unsupported, {"version 2"},
                        [&] { return Animator::restore(sheet, "flipbook-animator 2", {}); }));
    for (std::size_t length = 0; length < saved.size(); ++length) {
        EXPECT_TRUE(refuses(ErrorCode::broken_file, {"saved animator"}, [&] {
            return Animator::restore(sheet, saved.substr(0, length), {});
        })) << length;
    }
}

TEST(Animator, OneThatWasMovedFromStillWorks) {
    Animator animator(hero(), "run", {});
    const Animator taken = std::move(animator);
    EXPECT_EQ(story_until(animator, 50ms), "rf0 "); // NOLINT(bugprone-use-after-move)
    EXPECT_EQ(taken.clip({}), "run");
}

TEST(Animator, SpeedZeroPauses) {
    Animator animator(hero(), "run", {});
    animator.set_speed(0, 150ms);
    EXPECT_EQ(place_of(animator, 1h), 1);
    animator.set_speed(2, 1h);
    EXPECT_EQ(place_of(animator, 1h + 25ms), 2);
}

TEST(Animator, AnUnknownClipListsTheClipsAndChangesNothing) {
    Animator animator(hero(), "run", {});
    EXPECT_TRUE(
        refuses(ErrorCode::not_found, {"fly", "idle", "run", "Jump_Attack"}, [&] { animator.play("fly", 150ms); }));
    EXPECT_TRUE(refuses(ErrorCode::not_found, {"fly"}, [&] { animator.play_once("idle", "fly", 150ms); }));
    EXPECT_EQ(animator.clip(250ms), "run");
    EXPECT_EQ(place_of(animator, 250ms), 2);
}

} // namespace
} // namespace flipbook::test
