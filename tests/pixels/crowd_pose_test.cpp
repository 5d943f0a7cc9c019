// The frame that the vertex shader works out for a resident sprite, against Sheet::pose.

#include "support/gl.hpp"
#include "support/random_clips.hpp"

namespace flipbook::test {
namespace {

constexpr Size board{32, 16};

/// Twelve frames of one pixel, whose red tells which it is.
Sheet numbered_frames() {
    Image image({12, 1});
    for (int frame = 0; frame < 12; ++frame) {
        image.at(frame, 0) = {static_cast<std::uint8_t>(20 * frame), 255, 0};
    }
    return Sheet::from_image(image, {.grid = {1, 1}, .anchor = Vec2{0, 0}});
}

Sheet without_pivots(const Sheet& sheet) {
    std::vector<Clip> clips = sheet.clips();
    for (Clip& clip : clips) {
        clip.pivot.reset();
    }
    return sheet.with_clips(clips);
}

int frame_shown(Color pixel) {
    return pixel.g == 255 ? pixel.r / 20 : -1;
}

/// The frame a nanosecond of the clip further on. Even at the slowest speed that is a microsecond of the clock.
int frame_just_after(const Sheet& sheet, Playback playback, Time now) {
    detail::PlaybackState& state = detail::Access::state(playback);
    state.origin -= playback.paused() || state.speed_thousandths == 0 ? 0 : state.speed_thousandths < 0 ? -1 : 1;
    return sheet.pose(playback, now).frame;
}

TEST(GlCrowdPose, IsNeverLateAndAtMostAMicrosecondEarlyOnAnyClock) {
    Rig rig(board);
    const std::array<Time, 6> clocks{0s, 90s, 720h, Time(std::int64_t{1} << 32), 1'800'000'000s, -5000h};
    int early = 0;
    int checked = 0;
    for (unsigned seed = 0; seed < 90; ++seed) {
        Dice dice(seed);
        const Sheet sheet = without_pivots(with_random_clips(numbered_frames(), dice));
        const SheetId id = rig.renderer.upload(sheet);
        const Time start = clocks.at(seed % clocks.size()) + tick_time(dice.whole(0, 120));
        Crowd crowd(rig.renderer);
        std::vector<Playback> playbacks;
        for (int i = 0; i < board.width * board.height; ++i) {
            playbacks.push_back(random_playback(sheet, dice, start));
            crowd.add({id, playbacks.back(), {i % board.width, i / board.width}});
        }
        for (const Time jump : std::array<Time, 8>{0s, 1us, -1us, tick_time(7), 720h, 720h + 1s, -720h, 500'000h}) {
            const Image image = rig.draw(crowd, {}, black, start + jump);
            ASSERT_EQ(rig.stats.upload_bytes > 0, jump == 0s) << "no jump of the clock sends anything";
            for (std::size_t i = 0; i < playbacks.size(); ++i, ++checked) {
                if (const int shown = frame_shown(image.pixels[i]);
                    shown != sheet.pose(playbacks[i], start + jump).frame) {
                    ASSERT_EQ(shown, frame_just_after(sheet, playbacks[i], start + jump))
                        << "seed " << seed << ", sprite " << i << ", " << jump.count() << " µs on";
                    ++early;
                }
            }
        }
        rig.renderer.release(id);
    }
    EXPECT_LT(early, checked / 10'000);
}

TEST(GlCrowdPose, ChangesOnTheVeryTickAfterThirtyDays) {
    Rig rig({3, 1});
    const Sheet sheet = numbered_frames().with_clips(
        {{"ticks", {0, 1, 2, 3, 4, 5, 6}, {FrameTime::ticks(5)}},
         {"uneven", {0, 1, 2}, {FrameTime::ticks(1), FrameTime::ticks(2), FrameTime::ticks(4)}},
         {"days", {0, 1, 2, 3, 4, 5, 6}, {FrameTime::ms(86'400'000)}}});
    const SheetId id = rig.renderer.upload(sheet);
    Crowd crowd(rig.renderer);
    for (int clip = 0; clip < 3; ++clip) {
        crowd.add({id, sheet.play(clip, {}), {clip, 0}});
    }
    constexpr std::int64_t ticks_a_day = 86'400 * 60;
    const auto frames_in = [](std::int64_t tick) {
        return std::vector<std::int64_t>{tick / 5 % 7, tick % 7 < 1 ? 0 : tick % 7 < 3 ? 1 : 2, tick / ticks_a_day % 7};
    };
    const auto frames_at = [&](Time now) {
        const Image image = rig.draw(crowd, {}, black, now);
        return std::vector<std::int64_t>{frame_shown(image.pixels[0]), frame_shown(image.pixels[1]),
                                         frame_shown(image.pixels[2])};
    };
    for (std::int64_t tick = 30 * ticks_a_day - 20; tick < 30 * ticks_a_day + 20; ++tick) {
        ASSERT_EQ(frames_at(tick_time(tick)), frames_in(tick)) << tick;
        ASSERT_EQ(frames_at(tick_time(tick) - 1us), frames_in(tick - 1)) << tick;
    }
}

TEST(GlCrowdPose, TheLongestClipPlaysToItsEnd) {
    Rig rig({2, 1});
    Clip even{"even", std::vector<int>(65'534), {FrameTime::ms(1)}, Direction::pingpong};
    Clip uneven{"uneven", {}, {}, Direction::pingpong, 3};
    for (int i = 0; i < 65'534; ++i) {
        uneven.frames.push_back(even.frames[i] = i % 11);
        uneven.durations.push_back(FrameTime::ms(i % 2 == 0 ? 0.5 : 1.5));
    }
    const Sheet sheet = numbered_frames().with_clips({even, uneven});
    const SheetId id = rig.renderer.upload(sheet);
    Crowd crowd(rig.renderer);
    const std::array ids{crowd.add({id, sheet.play(0, {})}), crowd.add({id, sheet.play(1, {}), {1, 0}})};
    Dice dice(1);
    for (int round = 0; round < 300; ++round) {
        const Time now = 1ms * dice.whole(0, 250'000) - Time(dice.whole(0, 1));
        const Image image = rig.draw(crowd, {}, black, now);
        for (const SpriteId sprite : ids) {
            ASSERT_EQ(frame_shown(image.pixels[sprite.index()]), sheet.pose(crowd.get(sprite).playback, now).frame)
                << now.count();
        }
    }
}

} // namespace

} // namespace flipbook::test
