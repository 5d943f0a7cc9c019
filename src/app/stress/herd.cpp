#include "app/stress/herd.hpp"

#include "app/scenes/scenes.hpp"

#include <cmath>
#include <numbers>

namespace flipbook::app {
namespace {

constexpr float full_turn = 2 * std::numbers::pi_v<float>;

Sheet with_uneven_clips(const Sheet& sheet) {
    constexpr std::size_t most_copies = 1000;
    std::vector<Clip> clips = sheet.clips();
    for (std::size_t i = 0; i < std::min(sheet.clips().size(), most_copies); ++i) {
        Clip& copy = clips.emplace_back(sheet.clips()[i]);
        copy.name += " (uneven)";
        for (std::size_t frame = 0; frame < copy.durations.size(); ++frame) {
            copy.durations[frame] = FrameTime::ms(static_cast<double>(40 + 25 * (frame % 4)));
        }
    }
    return sheet.with_clips(std::move(clips));
}

bool bounces(float& at, float& speed, float length) {
    const bool turns = (at < 0 && speed < 0) || (at > length && speed > 0);
    speed = turns ? -speed : speed;
    return turns;
}

} // namespace

Herd::Herd(const Sheet& sheet, const StressArguments& arguments)
    : sheet_(arguments.mixed ? with_uneven_clips(sheet) : sheet), own_clips_(static_cast<int>(sheet.clips().size())),
      rows_(sheet), scale_(arguments.scale), mixed_(arguments.mixed), random_(arguments.seed) {}

void Herd::set_field(Vec2 field) {
    for (Sprite& dog : dogs_) {
        dog.position = {dog.position.x * field.x / field_.x, dog.position.y * field.y / field_.y};
    }
    field_ = field;
}

void Herd::resize(std::size_t count, SheetId id, Time now) {
    dogs_.resize(std::min(dogs_.size(), count));
    velocities_.resize(dogs_.size());
    dogs_.reserve(count);
    velocities_.reserve(count);
    while (dogs_.size() < count) {
        add_dog(id, now);
    }
}

void Herd::move(float seconds, Time now) {
    for (std::size_t i = 0; i < dogs_.size(); ++i) {
        Sprite& dog = dogs_[i];
        Vec2& velocity = velocities_[i];
        dog.position += velocity * seconds;
        if (bounces(dog.position.x, velocity.x, field_.x)) {
            dog.scale.x *= -1;
        }
        bounces(dog.position.y, velocity.y, field_.y);
        dog.rotation += dog.rotation != 0 ? std::copysign(seconds, dog.rotation) : 0;
    }
    // A slice of the herd each frame, so that finding the finished one-shots does not become the test.
    for (std::size_t left = mixed_ ? dogs_.size() / 120 + 1 : 0; left > 0 && !dogs_.empty(); --left) {
        Playback& playback = dogs_[next_replay_++ % dogs_.size()].playback;
        if (sheet_.pose(playback, now).finished) {
            playback.seek({}, now);
        }
    }
}

void Herd::add_dog(SheetId id, Time now) {
    const int clip = static_cast<int>(random_() % own_clips_);
    Playback playback =
        sheet_.play(clip, now, sheet_.clips()[clip].repeat == 0 ? PlayOptions{} : PlayOptions{.repeat = 0});
    playback.seek(std::chrono::duration_cast<Time>(sheet_.duration(playback) * fraction()), now);
    const float heading = fraction() * full_turn;
    const float speed = (clip == rows_.clips[DogRows::walking] ? dog_pace : 8) * scale_;
    const Vec2 velocity = Vec2{std::cos(heading), 0.4F * std::sin(heading)} * speed;
    velocities_.push_back(velocity);
    dogs_.push_back({.sheet = id,
                     .playback = playback,
                     .position = {fraction() * field_.x, fraction() * field_.y},
                     .scale = {std::copysign(scale_, velocity.x * rows_.faces), scale_}});
    if (mixed_) {
        add_features(dogs_.back(), clip, now);
    }
}

void Herd::add_features(Sprite& dog, int clip, Time now) {
    const Time played = dog.playback.position(now);
    const int timed = one_in_four() && own_clips_ + clip < std::ssize(sheet_.clips()) ? own_clips_ + clip : clip;
    const int repeat = one_in_four() ? 1 : 0;
    dog.playback = sheet_.play(timed, now, {.repeat = repeat, .speed = 0.5 + 1.5 * fraction()});
    dog.playback.seek(played, now);
    if (one_in_four()) {
        dog.playback = sheet_.hold(sheet_.pose(dog.playback, now).frame);
    }
    const auto channel = [&] { return static_cast<std::uint8_t>(128 + random_() % 128); };
    if (one_in_four()) {
        dog.tint = {channel(), channel(), channel(), 255};
    }
    if (one_in_four()) {
        dog.rotation = (fraction() - 0.5F) * full_turn;
    }
}

} // namespace flipbook::app
