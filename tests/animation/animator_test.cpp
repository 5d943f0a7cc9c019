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

TEST(Animator, AskingForTheCurrentClipDoesNotRestartIt) {
    Animator animator(hero(), "idle", {});
    for (int tick = 0; tick < 60; ++tick) {
        animator.play("run", tick_time(tick));
        EXPECT_EQ(place_of(animator, tick_time(tick)), tick / 6 % 4);
    }
    animator.restart("run", 1s);
    EXPECT_EQ(place_of(animator, 1s), 0);
}

TEST(Animator, PlaysOnceAndHandsOverAtTheExactEnd) {
    Animator animator(hero(), "idle", {});
    animator.play_once("jump-attack", "run", 1s);
    animator.play_once("jump-attack", "run", 1100ms);
    EXPECT_TRUE(animator.busy(1299ms));
    EXPECT_FALSE(animator.busy(1300ms));
    EXPECT_EQ(animator.clip(1300ms), "run");
    std::string story;
    while (const auto event = animator.poll(1450ms)) {
        story += std::string(1, event->clip[0]) + "lfme"[static_cast<int>(event->kind)] +
                 std::to_string(event->at / 100ms) + " ";
    }
    EXPECT_EQ(story, "Jf10 Jf11 Jm11 Jf12 Je13 rf13 rf14 ");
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
