#include "apps/demo/stress/herd.hpp"

#include <cmath>
#include <numbers>

namespace flipbook::app {
namespace {

constexpr float full_turn = 2 * std::numbers::pi_v<float>;

bool bounces(float at, float& speed, float length) {
    const bool turns = (at < 0 && speed < 0) || (at > length && speed > 0);
    speed = turns ? -speed : speed;
    return turns;
}

/// Along one axis, from 0 to `length` or the other way, and at `at` when it starts.
Tween<Vec2, 0> crossing(Vec2 axis, float at, float speed, float length, Repeat repeat) {
    constexpr float longest_seconds = 1e6F;
    const float seconds = length / std::abs(speed);
    if (!(seconds < longest_seconds)) {
        return {};
    }
    const float from = speed > 0 ? 0 : length;
    return {.from = axis * (from - at),
            .to = axis * (length - from - at),
            .duration = from_seconds(seconds),
            .repeat = repeat,
            .delay = from_seconds((from - at) / speed)};
}

} // namespace

Sheet Herd::sheet_for(const Sheet& art) {
    constexpr std::size_t most_clips = 65'534;
    constexpr std::size_t most_copies = 1000;
    std::vector<Clip> clips = art.clips();
    for (std::size_t i = 0; i < std::min(art.clips().size(), most_copies) && clips.size() < most_clips; ++i) {
        Clip& copy = clips.emplace_back(art.clips()[i]);
        copy.name += " (uneven)";
        for (std::size_t frame = 0; frame < copy.durations.size(); ++frame) {
            copy.durations[frame] = FrameTime::ms(static_cast<double>(40 + 25 * (frame % 4)));
        }
    }
    return art.with_clips(std::move(clips));
}

Herd::Herd(const Sheet& art, const Sheet& sheet, SheetId id, const StressArguments& arguments, Size window, Time now)
    : sheet_(sheet), id_(id), rows_(art), start_(now), scale_(arguments.scale), mixed_(arguments.mixed),
      random_(arguments.seed), window_(window.width, window.height) {
    for (int clip = 0; clip < std::ssize(art.clips()); ++clip) {
        const Playback loop = sheet_.play(clip, now, {.repeat = 0});
        loops_.push_back({loop, sheet_.duration(loop)});
    }
    if (arguments.field) {
        field_.emplace(art, scale_, arguments.count, window);
    }
    resize(static_cast<std::size_t>(arguments.count), now);
}

void Herd::set_window(Size window) {
    const Vec2 before = std::exchange(window_, {window.width, window.height});
    for (Vec2& position : positions_) {
        position = {position.x * window_.x / before.x, position.y * window_.y / before.y};
    }
    dogs_lag_ = true;
}

void Herd::resize(std::size_t count, Time now) {
    dogs_.resize(std::min(dogs_.size(), count));
    positions_.resize(dogs_.size());
    velocities_.resize(field_ ? 0 : dogs_.size());
    barking_.erase(barking_.lower_bound(count), barking_.end());
    std::erase_if(changed_, [&](std::size_t dog) { return dog >= count; });
    std::erase_if(reborn_, [&](std::size_t dog) { return dog >= count; });
    dogs_.reserve(count);
    positions_.reserve(count);
    while (dogs_.size() < count) {
        add_dog(now);
    }
}

void Herd::move(float seconds) {
    dogs_lag_ = true;
    if (field_) {
        field_->move(seconds, positions_);
    }
    for (std::size_t i = 0; i < velocities_.size(); ++i) {
        Vec2& velocity = velocities_[i];
        const Vec2 position = positions_[i] += velocity * seconds;
        if (bounces(position.x, velocity.x, window_.x)) {
            dogs_[i].scale.x *= -1;
            changed_.push_back(i);
        }
        bounces(position.y, velocity.y, window_.y);
    }
}

void Herd::fight(Time now) {
    const auto start_any_clip = [&] {
        const std::size_t dog = random_() % size();
        dogs_[dog].playback = loops_[random_() % loops_.size()].playback;
        dogs_[dog].playback.seek({}, now);
        barking_.erase(dog);
        return dog;
    };
    for (births_due_ += size(); births_due_ >= 100; births_due_ -= 100) {
        changed_.push_back(start_any_clip());
        changed_.push_back(start_any_clip());
        const std::size_t dog = reborn_.emplace_back(start_any_clip());
        const Vec2 where{fraction(), fraction()};
        dogs_[dog].position = positions_[dog] =
            field_ ? field_->relocate(dog, where) : Vec2{where.x * window_.x, where.y * window_.y};
    }
}

void Herd::bark(std::size_t dog, Time now) {
    barking_.emplace(dog, dogs_[dog].playback);
    dogs_[dog].playback = sheet_.play(rows_.clips[DogRows::barking], now, {.repeat = 1});
    changed_.push_back(dog);
}

void Herd::end_barks(Time now) {
    std::erase_if(barking_, [&](const auto& barker) {
        Playback& playback = dogs_[barker.first].playback;
        const bool finished = sheet_.pose(playback, now).finished;
        if (finished) {
            playback = barker.second;
            changed_.push_back(barker.first);
        }
        return finished;
    });
}

Sprite Herd::dog(std::size_t index) const {
    Sprite sprite = dogs_[index];
    sprite.position = positions_[index];
    return sprite;
}

Motion Herd::path_of(std::size_t index) const {
    const Vec2 at = positions_[index];
    const Vec2 velocity = field_ ? Vec2{field_->velocity(index), 0} : velocities_[index];
    const Vec2 room = middle() * 2;
    return {.start = start_,
            .offset = crossing({1, 0}, at.x, velocity.x, room.x, Repeat::loop),
            .sway = crossing({0, 1}, at.y, velocity.y, room.y, Repeat::pingpong)};
}

std::span<const Sprite> Herd::dogs() {
    for (std::size_t i = std::exchange(dogs_lag_, false) ? 0 : size(); i < size(); ++i) {
        dogs_[i].position = positions_[i];
    }
    return dogs_;
}

int Herd::clip_in_field(int clip) const {
    const int walking = rows_.clips[DogRows::walking];
    // None barks until it is clicked.
    const bool keeps_it = clip != walking && clip != rows_.clips[DogRows::barking];
    return field_->walks(size()) ? walking : keeps_it ? clip : rows_.clips[DogRows::idle];
}

void Herd::add_dog(Time now) {
    const int any_clip = static_cast<int>(random_() % loops_.size());
    const int clip = field_ ? clip_in_field(any_clip) : any_clip;
    Sprite dog{id_, loops_[clip].playback};
    dog.playback.seek(std::chrono::duration_cast<Time>(loops_[clip].duration * fraction()), now);
    if (!field_) {
        const float heading = fraction() * full_turn;
        const float speed = (clip == rows_.clips[DogRows::walking] ? dog_pace : dog_drift) * scale_;
        velocities_.push_back(Vec2{std::cos(heading), 0.4F * std::sin(heading)} * speed);
    }
    const Vec2 where{fraction(), fraction()};
    dog.position = field_ ? field_->add(where) : Vec2{where.x * window_.x, where.y * window_.y};
    dog.scale = {std::copysign(scale_, (field_ ? field_->heading(size()) : velocities_.back().x) * rows_.faces),
                 scale_};
    if (mixed_) {
        add_features(dog, clip, now);
    }
    dogs_.push_back(dog);
    positions_.push_back(dog.position);
}

void Herd::add_features(Sprite& dog, int clip, Time now) {
    constexpr std::chrono::seconds latest_one_shot{10};
    const int copy = static_cast<int>(loops_.size()) + clip;
    const int timed = one_in_four() && copy < std::ssize(sheet_.clips()) ? copy : clip;
    const bool once = one_in_four();
    const Time wait = std::chrono::duration_cast<Time>(latest_one_shot * (once ? fraction() : 0));
    const Time played = dog.playback.position(now);
    dog.playback = sheet_.play(timed, now, {.repeat = once ? 1 : 0, .speed = 0.5 + 1.5 * fraction()});
    dog.playback.seek(played - wait, now);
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
