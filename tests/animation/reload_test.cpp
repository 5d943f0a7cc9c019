// Playbacks and animators that outlive the art or the clip that they began with.

#include "support/common.hpp"

namespace flipbook::test {
namespace {

TEST(Reload, AHeldCellStaysTheSameCell) {
    const auto grid_of = [](int columns, int rows) {
        return Sheet::from_image(Image({columns, rows}, red), {.grid = {1, 1}});
    };
    const Playback cell = grid_of(2, 2).hold(1, 1);
    const Pose pose = grid_of(3, 2).pose(cell, {});
    EXPECT_EQ(std::tuple(pose.frame, pose.frame_x, pose.frame_y), std::tuple(4, 1, 1));
    EXPECT_TRUE(grid_of(1, 4).pose(cell, {}).missing);
    EXPECT_TRUE(grid_of(4, 1).pose(cell, {}).missing);
    EXPECT_EQ(grid_of(3, 2).pose(grid_of(2, 2).hold(3), {}).frame, 3) << "an index stays an index";
}

TEST(Reload, APlaybackFindsItsClipAfterItsSheetIsGone) {
    Playback door =
        strip_of(4, {}).with_clips({{"idle", {0}}, {.name = "old door", .frames = {1, 2}, .repeat = 1}}).play(1, {});
    const Sheet later =
        strip_of(4, {}).with_clips({{.name = "old door", .frames = {1, 2, 3}, .repeat = 1}, {"idle", {0}}});
    EXPECT_EQ(later.pose(door, 10s).frame, 3);
    door.set_speed(-1, 10s);
    EXPECT_EQ(later.pose(door, 10s + 150ms).frame, 2);
    EXPECT_TRUE(strip_of(4, {}).with_clips({{"idle", {0}}, {"run", {1}}}).pose(door, {}).missing);
}

TEST(Reload, AThousandTimingsOfOneNameStayApart) {
    std::vector<std::pair<Sheet, Playback>> doors;
    for (int length = 1; length <= 1000; ++length) {
        const Sheet sheet = strip_of(2, FrameTime::ms(length));
        doors.emplace_back(sheet, sheet.play(0, {}, {.repeat = 1}));
    }
    for (auto& [sheet, playback] : doors) {
        playback.set_speed(-1, 10s);
        ASSERT_EQ(playback.position(10s), sheet.duration(playback));
    }
}

TEST(Reload, ClipsOfSheetsThatAreGoneTakeNoMemory) {
    const Sheet strip = strip_of(2, {});
    const auto play_many = [&](int first) {
        for (int number = first; number < first + 2000; ++number) {
            static_cast<void>(strip.with_clips({{"clip " + std::to_string(number), {0, 1}}}).play(0, {}));
        }
    };
    play_many(0);
    const std::size_t before = bytes_in_use();
    play_many(2000);
    EXPECT_EQ(bytes_in_use(), before);
}

int count_events(Animator& animator, Time now) {
    int count = 0;
    while (animator.poll(now)) {
        ++count;
    }
    return count;
}

TEST(AnimatorEvents, NoneIsLostHoweverManyChangesGoUnpolled) {
    const Sheet sheet = strip_of(1, FrameTime::ms(10)).with_clips({{"a", {0}}, {"b", {0}}});
    for (const int changes : {3000, 10'000}) {
        Animator animator(sheet, "a", {});
        // Only one that is never polled has a limit.
        EXPECT_EQ(changes > 4096 ? count_events(animator, {}) : 0, 0);
        for (int change = 1; change <= changes; ++change) {
            animator.play(change % 2, 5ms * change);
        }
        EXPECT_EQ(count_events(animator, 5ms * changes), changes);
    }
}

TEST(AnimatorEvents, ThoseOfAnotherSheetAreKeptAndSaved) {
    const Sheet first =
        strip_of(2, {}).with_clips({{"idle", {0}}, {.name = "hit", .frames = {0, 1}, .markers = {{"ow", 1}}}});
    const Sheet second = first.with_clips({first.clip("hit")});
    Animator animator(first, "hit", {});
    animator.switch_sheet(second, 150ms);
    Animator restored = Animator::restore(second, animator.save(150ms), 150ms);
    EXPECT_EQ(count_events(animator, 150ms), 3);
    EXPECT_EQ(count_events(restored, 150ms), 3);
}

TEST(AnimatorEvents, OneThatIsNeverPolledStaysSmallAndSaysSoIfItEverIs) {
    Animator animator(strip_of(1, FrameTime::ms(10)), 0, {});
    const std::size_t before = bytes_in_use();
    for (int change = 1; change <= 50'000; ++change) {
        animator.restart(0, 5ms * change);
    }
    EXPECT_LT(bytes_in_use() - before, 400'000);
    const WarningLog log;
    EXPECT_GE(count_events(animator, 250s), 2048);
    EXPECT_THAT(log.lines, ElementsAre(HasSubstr("oldest events")));
}

} // namespace
} // namespace flipbook::test
