#pragma once

#include "apps/demo/town/chance.hpp"
#include "apps/demo/town/map.hpp"

#include <string>

namespace flipbook::app::town {

constexpr int most_bones_carried = 3;

struct Walker {
    Vec2 at{};
    /// The way it last went.
    Vec2 heading{0, 1};
    bool moves = false;
    /// Above the ground.
    float height = 0;
    float rising = 0;
};

struct TownDog : Walker {
    std::string_view name{};
    /// From 0 to 1. It falls with hunger.
    float health = 1;
    float seconds_to_decide = 0;
    bool sits = false;
    /// It follows the player for a while after a meal.
    std::optional<Time> fed_at{};
};

struct Speech {
    std::string speaker;
    std::string words;
    Time since{};
};

/// The rules: fetch bones, and feed the hungry dogs. It draws nothing.
class Game {
public:
    explicit Game(const Level& level);

    /// Held keys, which take over from a click.
    void steer(Vec2 way);
    void walk_to(Vec2 point);
    /// Goes to a dog, and feeds it.
    void approach(std::size_t dog);
    void jump();
    /// Feeds the nearest hungry dog in reach, or talks to whoever is there.
    void act(Time now);
    void step(float seconds, Time now);

    [[nodiscard]] const Map& map() const { return map_; }
    [[nodiscard]] const Walker& player() const { return player_; }
    [[nodiscard]] std::span<const TownDog> dogs() const { return dogs_; }
    /// Those that lie about.
    [[nodiscard]] std::span<const Vec2> bones() const { return bones_; }
    [[nodiscard]] int carried() const { return carried_; }
    [[nodiscard]] int meals() const { return meals_; }
    [[nodiscard]] const std::optional<Speech>& speech() const { return speech_; }
    /// Where a click has sent the player.
    [[nodiscard]] std::optional<Vec2> goal() const { return goal_dog_ ? dogs_[*goal_dog_].at : goal_; }
    /// The one that `act` would feed.
    [[nodiscard]] std::optional<std::size_t> dog_in_reach() const;

private:
    [[nodiscard]] Vec2 open_spot();
    [[nodiscard]] bool is_near_stall(Vec2 step, float distance) const;
    void move(Walker& walker, Vec2 way, float distance) const;
    void step_player(float seconds, Time now);
    void step_dog(TownDog& dog, float seconds, Time now);
    void pick_up_bones(Time now);
    void feed(TownDog& dog, Time now);

    Map map_;
    Chance chance_{3};
    Walker player_{map_.start()};
    Vec2 steering_;
    std::optional<Vec2> goal_;
    std::optional<std::size_t> goal_dog_;
    std::vector<TownDog> dogs_;
    std::vector<Vec2> bones_;
    int carried_ = 2;
    int meals_ = 0;
    std::optional<Speech> speech_;
};

} // namespace flipbook::app::town
