#include "support/random_clips.hpp"

namespace flipbook::test {
namespace {

FrameTime random_duration(Dice& dice, int kind, int rate) {
    switch (kind) {
    case 0:
        return FrameTime::fps(rate + 0.97);
    case 1:
        return FrameTime::ticks(dice.whole(1, 3), rate);
    case 2:
        return FrameTime::ms(dice.whole(1, 300));
    case 3:
        return dice.one_in(2) ? FrameTime::ms(dice.whole(1, 90)) : FrameTime::ticks(dice.whole(1, 6));
    default: // Too fine for a table.
        return FrameTime::ms(dice.real(0.001F, 900));
    }
}

} // namespace

Sheet with_random_clips(const Sheet& sheet, Dice& dice) {
    std::vector<Clip> clips(5);
    for (int kind = 0; kind < 5; ++kind) {
        Clip& clip = clips[kind];
        clip = {.name = std::to_string(dice.whole(0, 1'000'000)),
                .direction = static_cast<Direction>(dice.whole(0, 3)),
                .repeat = dice.one_in(3) ? dice.whole(1, 4) : 0,
                .pivot = dice.one_in(3) ? std::optional(Vec2{kind, 7}) : std::nullopt};
        const int rate = dice.whole(7, 61);
        for (int count = dice.whole(1, 9); count > 0; --count) {
            clip.frames.push_back(dice.whole(0, 11));
            clip.durations.push_back(random_duration(dice, kind, rate));
        }
    }
    return sheet.with_clips(clips);
}

Playback random_playback(const Sheet& sheet, Dice& dice, Time now) {
    if (dice.one_in(8)) {
        return dice.one_in(4) ? Playback{} : sheet.hold(dice.whole(0, 11));
    }
    const int clip = dice.whole(0, 4);
    PlayOptions options{.speed = dice.one_in(2) ? 1 : dice.one_in(3) ? -1 : dice.one_in(40) ? 1e6 : dice.real(-3, 3)};
    options.direction = dice.one_in(3) ? std::optional(static_cast<Direction>(dice.whole(0, 3))) : std::nullopt;
    options.repeat = dice.one_in(3) ? std::optional(dice.one_in(20) ? 65'534 : dice.whole(0, 5)) : std::nullopt;
    if (dice.one_in(6)) {
        options.max_frame = dice.whole(0, static_cast<int>(sheet.clips()[clip].frames.size()) - 1);
        options.min_frame = dice.whole(0, *options.max_frame);
    }
    const Time start = dice.one_in(4) ? Time() : now - tick_time(dice.whole(-30, 300));
    Playback playback = sheet.play(clip, start + Time(dice.whole(-1, 1)), options);
    // Land on a frame's first microsecond, or on the one before.
    if (const auto event = sheet.events(playback, now, now + 2s).next(); event && dice.one_in(2)) {
        playback.seek(playback.position(event->at - Time(dice.whole(0, 1))), now);
    }
    if (dice.one_in(10)) {
        playback.pause(now - 1ms * dice.whole(0, 999));
    }
    return playback;
}

} // namespace flipbook::test
