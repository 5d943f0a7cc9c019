#include "support/common.hpp"

namespace flipbook::test {
namespace {

std::string shown(int frames, const PlayOptions& options, int steps) {
    const Sheet sheet = strip_of(frames, FrameTime::ms(100));
    std::string places;
    for (int step = 0; step < steps; ++step) {
        places += std::to_string(sheet.pose(sheet.play(0, 5s, options), 5s + step * 100ms).frame_x);
    }
    return places;
}

std::vector<std::string> events_of(const Sheet& sheet, const Playback& playback, Time from, Time to,
                                   bool with_frames = true) {
    std::vector<std::string> list;
    for (const Event& event : sheet.events(playback, from, to)) {
        const std::array<std::string, 4> words{"loop", std::to_string(event.frame_x), std::string(event.marker),
                                               "finished"};
        if (with_frames || event.kind != Event::Kind::frame) {
            list.push_back(words.at(static_cast<std::size_t>(event.kind)) + "@" + std::to_string(event.at / 1ms));
        }
    }
    return list;
}

TEST(Timing, ARowOf48RunsTo47AndThenTo0) {
    const Sheet sheet = strip_of(48, FrameTime::fps(15));
    for (int step = 0; step < 100; ++step) {
        EXPECT_EQ(sheet.pose(sheet.play(0, {}), tick_time(step, 15)).frame_x, step % 48);
    }
}

TEST(Timing, PingPongShowsItsEndsOnce) {
    EXPECT_EQ(shown(3, {.direction = Direction::pingpong}, 6), "012101");
    EXPECT_EQ(shown(2, {.direction = Direction::pingpong}, 4), "0101");
    EXPECT_EQ(shown(1, {.direction = Direction::pingpong}, 3), "000");
    EXPECT_EQ(shown(3, {.direction = Direction::pingpong_reverse}, 6), "210121");
}

TEST(Timing, PassesRangesAndDirections) {
    EXPECT_EQ(shown(3, {.direction = Direction::reverse}, 5), "21021");
    EXPECT_EQ(shown(3, {.repeat = 1}, 5), "01222");
    EXPECT_EQ(shown(3, {.repeat = 2}, 8), "01201222");
    EXPECT_EQ(shown(3, {.direction = Direction::pingpong, .repeat = 2}, 7), "0121000");
    EXPECT_EQ(shown(6, {.min_frame = 2, .max_frame = 4}, 5), "23423");
    EXPECT_EQ(shown(4, {.speed = 2}, 4), "0202");
    EXPECT_EQ(shown(3, {.repeat = 1, .speed = -1}, 5), "21000");
}

TEST(Timing, EachFrameKeepsItsOwnDuration) {
    const Sheet sheet = strip_of(3, {}).with_clips(
        {{"uneven", {2, 0, 1}, {FrameTime::ms(10), FrameTime::ticks(3), FrameTime::fps(4)}}});
    const auto frame = [&](Time now) { return sheet.pose(sheet.play("uneven", {}), now).frame; };
    EXPECT_THAT((std::array{frame(9999us), frame(10ms), frame(59999us), frame(60ms), frame(309999us), frame(310ms)}),
                ElementsAre(2, 0, 0, 1, 1, 2));
    EXPECT_EQ(sheet.duration(sheet.play(0, {})), 310ms);
}

TEST(Timing, ASlowFrameSkipsNoEvents) {
    const Sheet sheet = strip_of(4, {}).with_clips({{.name = "run", .frames = {0, 1, 2, 3}, .markers = {{"step", 2}}}});
    EXPECT_EQ(sheet.pose(sheet.play(0, {}), 1050ms).frame_x, 2);
    EXPECT_THAT(events_of(sheet, sheet.play(0, {}), {}, 1050ms, false),
                ElementsAre("step@200", "loop@400", "step@600", "loop@800", "step@1000"));
    EXPECT_THAT(events_of(sheet, sheet.play(0, {}, {.repeat = 1}), {}, 1h),
                ElementsAre("0@0", "1@100", "2@200", "step@200", "3@300", "finished@400"));
}

TEST(Timing, EventsDoNotDependOnHowTimeIsCutUp) {
    Dice dice(1);
    for (int round = 0; round < 300; ++round) {
        Clip clip{.name = "a",
                  .direction = static_cast<Direction>(dice.whole(0, 3)),
                  .repeat = dice.whole(0, 3),
                  .markers = {{"m", 0}}};
        for (int count = dice.whole(1, 5); count > 0; --count) {
            clip.frames.push_back(0);
            clip.durations.push_back(FrameTime::fps(dice.whole(5, 60)));
        }
        const Sheet sheet = strip_of(1, {}).with_clips({clip});
        const Playback playback = sheet.play(0, 7ms, {.speed = dice.real(-3, 3)});
        std::vector<std::string> pieces;
        Time now{};
        while (now < 2s) {
            const Time before = std::exchange(now, now + Time(dice.whole(0, 90'000)));
            const auto piece = events_of(sheet, playback, before, now);
            pieces.insert(pieces.end(), piece.begin(), piece.end());
        }
        ASSERT_EQ(pieces, events_of(sheet, playback, {}, now)) << round;
        for (const Event& event : sheet.events(playback, {}, now)) {
            ASSERT_EQ(sheet.pose(playback, event.at).frame_x, event.frame_x) << round;
        }
    }
}

TEST(Timing, SpeedDoesNotFollowTheRefreshRate) {
    const Sheet sheet = strip_of(4, FrameTime::ms(50));
    for (const int rate : {30, 60, 144}) {
        int advances = 0;
        for (int tick = 0; tick_time(tick, rate) < 10'025ms; ++tick) {
            const Time next = std::min<Time>(tick_time(tick + 1, rate), 10'025ms);
            advances +=
                sheet.pose(sheet.play(0, {}), tick_time(tick, rate)).frame != sheet.pose(sheet.play(0, {}), next).frame
                    ? 1
                    : 0;
        }
        EXPECT_EQ(advances, 200) << rate;
    }
}

TEST(Timing, AChangeOfSpeedDoesNotJump) {
    const Sheet sheet = strip_of(4, FrameTime::ms(100));
    const auto frame = [&](double speed, Time now) {
        Playback playback = sheet.play(0, {});
        playback.set_speed(speed, 250ms);
        return sheet.pose(playback, now).frame_x;
    };
    EXPECT_THAT((std::array{frame(0.5, 250ms), frame(0.5, 349'999us), frame(0.5, 350ms)}), ElementsAre(2, 2, 3));
    EXPECT_EQ(frame(0, 1h), 2);
    EXPECT_THAT((std::array{frame(-1, 299ms), frame(-1, 301ms), frame(-1, 501ms)}), ElementsAre(2, 1, 3));
}

TEST(Timing, AFinishedClipTurnsRoundAtOnce) {
    const Sheet sheet = strip_of(4, FrameTime::ms(100));
    const auto story = [&](const Playback& playback, Time start) {
        std::string places;
        for (Time now = start + 50ms; now < start + 500ms; now += 100ms) {
            const Pose pose = sheet.pose(playback, now);
            places += std::to_string(pose.frame_x) + (pose.finished ? "!" : "");
        }
        return places;
    };
    Playback door = sheet.play(0, {}, {.repeat = 1});
    door.set_speed(-1, 10s);
    EXPECT_EQ(story(door, 10s), "32100!");
    EXPECT_THAT(events_of(sheet, door, 10s, 20s),
                ElementsAre("3@10000", "2@10100", "1@10200", "0@10300", "finished@10400"));
    door.set_speed(0, 20s);
    door.set_speed(1, 30s);
    EXPECT_EQ(story(door, 30s), "01233!");
    door.pause(40s);
    door.set_speed(-1, 41s);
    door.resume(42s);
    EXPECT_EQ(story(door, 42s), "32100!");
}

TEST(Timing, AChangeOfSpeedNeitherReplaysAnEndNorSkipsAWait) {
    const Sheet sheet = strip_of(4, FrameTime::ms(100));
    Playback done = sheet.play(0, {}, {.repeat = 1});
    done.set_speed(2, 10s);
    EXPECT_THAT(events_of(sheet, done, 10s, 20s), IsEmpty());
    Playback waiting = sheet.play(0, 1s, {.repeat = 1});
    waiting.set_speed(2, {});
    EXPECT_EQ(events_of(sheet, waiting, {}, 20s).at(0), "0@500");
}

TEST(ClipNames, APlaybackFindsItsOwnAmongThousandsInAnotherOrder) {
    std::vector<Clip> clips(3000);
    for (int i = 0; i < std::ssize(clips); ++i) {
        clips[i] = {"anim_" + std::to_string(i) + "_walk", {i % 4}};
    }
    const Sheet before = strip_of(4, {}).with_clips(clips);
    std::reverse(clips.begin(), clips.end());
    const Sheet after = before.with_clips(clips);
    for (const Clip& clip : clips) {
        ASSERT_EQ(after.clips().at(after.pose(before.play(clip.name, {}), {}).frame_y).name, clip.name);
    }
}

TEST(ClipNames, AClipThatTheSheetLacksIsMissingAndSilent) {
    const Sheet before = strip_of(4, {}).with_clips({{"idle", {0}}, {"run", {1, 2}}});
    const Sheet after = before.with_clips({{"idle", {0}}, {"swim", {3, 2}}});
    const Playback running = before.play("run", {});
    EXPECT_TRUE(after.pose(running, 50ms).missing);
    EXPECT_THAT(events_of(after, running, {}, 1s), IsEmpty());
    EXPECT_FALSE(after.pose(before.play("idle", {}), 50ms).missing);
    EXPECT_FALSE(after.pose(Playback{}, 50ms).missing);
}

TEST(Events, OutliveTheirSheet) {
    Events events =
        strip_of(2, {}).with_clips({{"a name too long to lie inside its string", {0, 1}}}).events({}, {}, 150ms);
    const Sheet in_its_place = strip_of(2, {}).with_clips({{"another name of just about the same length", {0}}});
    EXPECT_EQ(events.next().value().clip, "a name too long to lie inside its string");
    Events taken = std::move(events);
    EXPECT_EQ(taken.next().value().frame_x, 1);
    EXPECT_FALSE(events.next()); // NOLINT(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
}

TEST(Timing, PauseResumeAndSeek) {
    const Sheet sheet = strip_of(4, FrameTime::ms(100));
    Playback playback = sheet.play(0, {});
    playback.pause(150ms);
    EXPECT_EQ(playback.position(9s), 150ms);
    playback.resume(10s);
    EXPECT_EQ(sheet.pose(playback, 10'049ms).frame_x, 1);
    EXPECT_EQ(sheet.pose(playback, 10'050ms).frame_x, 2);
    playback.seek(300ms, 20s);
    EXPECT_EQ(sheet.pose(playback, 20s).frame_x, 3);
}

TEST(Timing, ALongClockStaysExact) {
    const Sheet sheet = strip_of(47, FrameTime::fps(15));
    for (const Time middle : {Time(24h * 30), Time(1LL << 32), Time(1ms * (1LL << 32)), Time(24h * 3650)}) {
        for (Time now = middle - 100ms; now < middle + 100ms; now += 37us) {
            ASSERT_EQ(sheet.pose(sheet.play(0, {}), now).frame_x, now.count() * 15 / 1'000'000 % 47);
        }
    }
    const Time unix_epoch = 1'800'000'000s;
    EXPECT_EQ(sheet.pose(sheet.play(0, unix_epoch, {.speed = 20}), unix_epoch + 100ms).frame_x, 30);
}

TEST(Timing, RefusesRatesAndRangesThatCannotBe) {
    for (const double rate : {0.0, -1.0, std::nan(""), HUGE_VAL}) {
        EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {}, [&] { return FrameTime::fps(rate); }));
        EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {}, [&] { return FrameTime::ms(rate); }));
    }
    EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {}, [] { return FrameTime::ticks(0); }));
    EXPECT_TRUE(
        refuses(ErrorCode::invalid_argument, {"4"}, [] { return strip_of(4, {}).play(0, {}, {.max_frame = 4}); }));
}

} // namespace
} // namespace flipbook::test
