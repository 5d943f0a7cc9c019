// Random calls to an animator, beside a model that moves a millisecond at a time.

#include "support/common.hpp"

#include <numeric>

namespace flipbook::test {
namespace {

struct Pattern {
    std::string name;
    /// Of each frame, in milliseconds.
    std::vector<int> lengths;
    int repeat;
    int marked_frame;

    [[nodiscard]] int cycle() const { return std::accumulate(lengths.begin(), lengths.end(), 0); }
};

const std::array<Pattern, 4> patterns{
    {{"idle", {8, 8}, 0, 1}, {"run", {4, 12, 6, 10}, 0, 0}, {"hit", {3, 5}, 1, 1}, {"wave", {10, 2, 4}, 2, 2}}};

Sheet sheet_of_patterns(bool reordered) {
    std::vector<Clip> clips;
    for (const Pattern& pattern : patterns) {
        Clip& clip = clips.emplace_back(
            Clip{.name = pattern.name, .repeat = pattern.repeat, .markers = {{"mark", pattern.marked_frame}}});
        for (const int length : pattern.lengths) {
            clip.frames.push_back(0);
            clip.durations.push_back(FrameTime::ms(length));
        }
    }
    std::rotate(clips.begin(), clips.begin() + (reordered ? 1 : 0), clips.end());
    return strip_of(1, {}).with_clips(clips);
}

std::string told(std::string_view clip, Event::Kind kind, int frame, Time at) {
    return std::string(clip) + ' ' + "lfme"[static_cast<int>(kind)] + std::to_string(frame) + '@' +
           std::to_string(at.count());
}

struct Model {
    void start(const Pattern& pattern, int repeat, const Pattern* follower = nullptr) {
        clip = &pattern;
        passes = repeat;
        then = follower;
        played = 0;
    }

    /// For a change of clip that the game asks for.
    void interrupt(const Pattern& pattern, int repeat) {
        say_the_end();
        if (has_ended() && played == passes * clip->cycle()) {
            story.push_back(told(clip->name, Event::Kind::finished, place().first, now));
        }
        start(pattern, repeat);
    }

    [[nodiscard]] bool has_ended() const { return passes > 0 && played >= passes * clip->cycle(); }

    /// The frame, and how long it has shown.
    [[nodiscard]] std::pair<int, int> place() const {
        int frame = 0;
        int into = has_ended() ? clip->cycle() - 1 : played % clip->cycle();
        for (; into >= clip->lengths[frame]; ++frame) {
            into -= clip->lengths[frame];
        }
        return {frame, into};
    }

    void say_the_end() {
        if (!unsaid_end.empty()) {
            story.push_back(std::exchange(unsaid_end, {}));
        }
    }

    void play_a_millisecond(Time from, Time to) {
        say_the_end();
        const auto [frame, into] = place();
        if (has_ended() && played == passes * clip->cycle()) {
            story.push_back(told(clip->name, Event::Kind::finished, frame, from));
        }
        if (!has_ended() && into == 0) {
            if (frame == 0 && played > 0) {
                story.push_back(told(clip->name, Event::Kind::loop, frame, from));
            }
            story.push_back(told(clip->name, Event::Kind::frame, frame, from));
            if (frame == clip->marked_frame) {
                story.push_back(told(clip->name, Event::Kind::marker, frame, from));
            }
        }
        ++played;
        if (has_ended() && then != nullptr) {
            const std::string end = told(clip->name, Event::Kind::finished, frame, to);
            start(*then, then->repeat);
            unsaid_end = end;
        }
    }

    void pass_a_millisecond() {
        for (int i = 0; i < speed; ++i) {
            play_a_millisecond(now + 1000us * i / speed, now + 1000us * (i + 1) / speed);
        }
        now += 1ms;
    }

    const Pattern* clip = patterns.data();
    const Pattern* then = nullptr;
    int passes = 0;
    int played = 0;
    int speed = 1;
    Time now{};
    /// A clip that has just handed over says so once time moves on.
    std::string unsaid_end;
    std::vector<std::string> story;
};

class Trial {
public:
    explicit Trial(unsigned seed) : dice_(seed) {}

    void step() {
        for (int left = dice_.one_in(3) ? 0 : dice_.whole(1, 12); left > 0; --left) {
            model.pass_a_millisecond();
        }
        const Pattern& pattern = patterns.at(dice_.whole(0, 3));
        switch (dice_.whole(0, 9)) {
        case 0:
            return play(pattern);
        case 1:
        case 2:
            return play_once(pattern, patterns.at(dice_.whole(0, 3)));
        case 3:
            return switch_clip(pattern);
        case 4:
        case 5:
            return set_speed(std::array{0, 1, 1, 2, 4}.at(dice_.whole(0, 4)));
        case 6:
            return save_and_restore();
        case 7:
            return poll(dice_.whole(0, 2));
        default:
            return poll();
        }
    }

    void poll(int most = 1'000'000) {
        for (std::optional<Event> event; most-- > 0 && (event = animator.poll(clock()));) {
            story.push_back(told(event->clip, event->kind, event->frame_x, event->at - clock_ahead_));
        }
    }

    [[nodiscard]] Time clock() const { return model.now + clock_ahead_; }

    Model model;
    Animator animator{sheet_of_patterns(false), "idle", {}};
    std::vector<std::string> story;

private:
    void play(const Pattern& pattern) {
        animator.play(pattern.name, clock());
        if (model.clip != &pattern) {
            model.interrupt(pattern, pattern.repeat);
        }
    }

    void play_once(const Pattern& pattern, const Pattern& then) {
        animator.play_once(pattern.name, then.name, clock());
        if (model.clip != &pattern || model.then == nullptr) {
            model.interrupt(pattern, std::max(pattern.repeat, 1));
        }
        model.then = &then;
    }

    /// Only where the same fraction is a whole millisecond.
    void switch_clip(const Pattern& pattern) {
        const int scaled = model.played % model.clip->cycle() * pattern.cycle();
        if (model.clip != &pattern && !model.has_ended() && scaled % model.clip->cycle() == 0) {
            animator.switch_clip(pattern.name, clock());
            const int kept =
                std::min(model.passes > 0 ? model.played / model.clip->cycle() : 0, std::max(pattern.repeat - 1, 0));
            const int played = kept * pattern.cycle() + scaled / model.clip->cycle();
            model.interrupt(pattern, pattern.repeat);
            model.played = played;
        }
    }

    void set_speed(int speed) {
        animator.set_speed(speed, clock());
        if (std::exchange(model.speed, speed) != speed) {
            model.say_the_end();
        }
    }

    void save_and_restore() {
        const std::string saved = animator.save(clock());
        clock_ahead_ = 1ms * dice_.whole(-100'000, 100'000);
        animator = Animator::restore(sheet_of_patterns(dice_.one_in(2)), saved, clock());
    }

    Dice dice_;
    Time clock_ahead_{};
};

TEST(AnimatorModel, AgreesThroughRandomCalls) {
    for (unsigned seed = 0; seed < 150; ++seed) {
        Trial trial(seed);
        for (int call = 0; call < 80; ++call) {
            trial.step();
            const Time now = trial.clock();
            const Pose pose = trial.animator.sheet().pose(trial.animator.playback(now), now);
            ASSERT_EQ(std::tuple(trial.animator.clip(now), pose.frame_x, trial.animator.busy(now)),
                      std::tuple(trial.model.clip->name, trial.model.place().first,
                                 trial.model.passes > 0 && !trial.model.has_ended()))
                << "seed " << seed << ", call " << call;
        }
        trial.poll();
        ASSERT_EQ(trial.story, trial.model.story) << "seed " << seed;
    }
}

} // namespace
} // namespace flipbook::test
