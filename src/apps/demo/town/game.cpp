#include "apps/demo/town/game.hpp"

#include <algorithm>
#include <cmath>

namespace flipbook::app::town {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t dog_count = 300;
constexpr std::size_t loose_bones = 40;
constexpr float arms_reach = 26;
constexpr float gravity = 520;
constexpr float well_fed = 0.9F;
constexpr const char* shopkeeper = "Renée";

constexpr std::array<std::string_view, 40> dog_names{
    "Biscuit", "Pip",  "Mochi", "Otto",  "Zoë",   "Waffle", "Bean", "Juno",  "Taco",  "Nori",
    "Pickle",  "Fig",  "Bruno", "Maple", "Ziggy", "Olive",  "Rolo", "Sushi", "Björn", "Clover",
    "Dot",     "Echo", "Fudge", "Gus",   "Hazel", "Inky",   "Jojo", "Kiwi",  "Lulu",  "Milo",
    "Niño",    "Oats", "Plum",  "Quill", "Rex",   "Socks",  "Tofu", "Udon",  "Vera",  "Yuzu"};
constexpr std::array<const char*, 5> thanks{"Woof! That is the best thing that has happened to me since breakfast.",
                                            "For me? I shall follow you to the ends of the earth. Or the bridge.",
                                            "Crunchy. Notes of garden. Five stars.",
                                            "I was going to bury it, but I seem to have eaten it.",
                                            "Do not tell the cat about this. There is no cat? Then my work is done."};

float length_of(Vec2 way) {
    return std::sqrt(way.x * way.x + way.y * way.y);
}

void fall(Walker& walker, float seconds) {
    walker.height = std::max(walker.height + (walker.rising - gravity * seconds / 2) * seconds, 0.0F);
    walker.rising = walker.height > 0 ? walker.rising - gravity * seconds : 0;
}

} // namespace

Game::Game(const Level& level)
    : map_(level), dogs_(dog_count), bones_(loose_bones),
      speech_({shopkeeper, "Three hundred dogs, and it is nearly supper time! Take bones from my stall, and feed the "
                           "ones whose bars are red."}) {
    for (std::size_t i = 0; i < dogs_.size(); ++i) {
        dogs_[i].at = open_spot();
        dogs_[i].name = dog_names[i % dog_names.size()];
        dogs_[i].health = chance_.between(0.1F, 1);
    }
    std::generate(bones_.begin(), bones_.end(), [&] { return open_spot(); });
}

Vec2 Game::open_spot() {
    constexpr float margin = 60;
    const FloatRect town = map_.level().bounds();
    // A map may have no dry ground at all.
    for (int attempt = 0; attempt < 1000; ++attempt) {
        const Vec2 at{chance_.between(town.x + margin, town.x + town.width - margin),
                      chance_.between(town.y + margin, town.y + town.height - margin)};
        if (map_.ground_at(at) < Ground::water) {
            return at;
        }
    }
    return map_.start();
}

bool Game::is_near_stall(Vec2 step, float distance) const {
    const std::optional<Vec2> spot = map_.stall_spot();
    return spot && length_of(*spot + step - player_.at) < distance;
}

void Game::steer(Vec2 way) {
    steering_ = way;
    if (way != Vec2{}) {
        goal_.reset();
        goal_dog_.reset();
    }
}

void Game::walk_to(Vec2 point) {
    goal_ = point;
    goal_dog_.reset();
}

void Game::approach(std::size_t dog) {
    goal_.reset();
    goal_dog_ = dog;
}

void Game::jump() {
    player_.rising = player_.height == 0 ? 150 : player_.rising;
}

std::optional<std::size_t> Game::dog_in_reach() const {
    std::optional<std::size_t> nearest;
    float least = arms_reach;
    for (std::size_t i = 0; i < dogs_.size(); ++i) {
        if (const float distance = length_of(dogs_[i].at - player_.at);
            distance < least && dogs_[i].health < well_fed) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

void Game::act(Time now) {
    if (const std::optional<std::size_t> dog = dog_in_reach()) {
        feed(dogs_[*dog], now);
    } else if (is_near_stall({}, 2 * arms_reach)) {
        speech_ = {shopkeeper, "The river is only knee deep, and you can jump the fences. Off you go!", now};
    } else {
        speech_.reset();
    }
}

void Game::feed(TownDog& dog, Time now) {
    if (dog.health >= well_fed || carried_ == 0) {
        speech_ = {std::string(dog.name),
                   dog.health >= well_fed ? "Not another bite, thank you. But you may scratch my ears."
                                          : "Your hands are empty. There are bones at the stall in the square.",
                   now};
        return;
    }
    speech_ = {std::string(dog.name), thanks[meals_ % thanks.size()], now};
    --carried_;
    ++meals_;
    dog.health = 1;
    dog.fed_at = now;
    dog.rising = 110;
}

void Game::move(Walker& walker, Vec2 way, float distance) const {
    constexpr float longest_stride = 2;
    const Vec2 start = walker.at;
    // An edit to the map may have put a wall on the walker.
    const bool is_walled_in = map_.ground_at(start) == Ground::wall;
    const auto is_open = [&](Vec2 point) {
        const Ground ground = map_.ground_at(point);
        // One who lands on a hurdle may walk off it.
        return is_walled_in || ground < Ground::hurdle ||
               (ground == Ground::hurdle && (walker.height > 4 || map_.ground_at(walker.at) == Ground::hurdle));
    };
    distance *= map_.ground_at(start) == Ground::water && walker.height == 0 ? 0.55F : 1;
    for (; way != Vec2{} && distance > 0; distance -= longest_stride) {
        walker.heading = way;
        const Vec2 stride = way * (std::min(distance, longest_stride) / length_of(way));
        // Axis by axis, so as to slide along a wall.
        for (const Vec2 part : {Vec2{stride.x, 0}, Vec2{0, stride.y}}) {
            walker.at += is_open(walker.at + part) ? part : Vec2{};
        }
    }
    walker.moves = walker.at != start;
}

void Game::step_player(float seconds, Time now) {
    const std::optional<Vec2> target = goal();
    const Vec2 way = target ? *target - player_.at : steering_;
    const float stride = 84 * seconds;
    const Vec2 before = player_.at;
    move(player_, way, target ? std::min(stride, length_of(way)) : stride);
    fall(player_, seconds);
    const bool is_stuck = length_of(player_.at - before) < stride / 8;
    const bool has_reached_dog = goal_dog_ && length_of(way) < arms_reach * 0.7F;
    if (has_reached_dog) {
        feed(dogs_[*goal_dog_], now);
    }
    if (is_stuck || has_reached_dog) {
        goal_.reset();
        goal_dog_.reset();
    }
}

void Game::step_dog(TownDog& dog, float seconds, Time now) {
    dog.health = std::max(dog.health - seconds / 900, 0.08F);
    dog.seconds_to_decide -= seconds;
    fall(dog, seconds);
    if (dog.fed_at && now - *dog.fed_at < 25s) {
        const Vec2 way = player_.at - dog.at;
        // Each keeps its own distance, and sets off only once that has grown a little.
        const float wanted = 14 + 4 * static_cast<float>(dog.name.size()) + (dog.moves ? 0.0F : 10.0F);
        move(dog, length_of(way) > wanted ? way : Vec2{}, 70 * seconds);
        dog.sits = true;
    } else if (dog.seconds_to_decide < 0) {
        dog.seconds_to_decide = chance_.between(1, 4);
        dog.moves = chance_.below(2) == 0;
        dog.sits = chance_.below(2) == 0;
        dog.heading = {chance_.between(-1, 1), chance_.between(-0.7F, 0.7F)};
    } else if (dog.moves) {
        move(dog, dog.heading, 24 * seconds);
    }
}

void Game::pick_up_bones(Time now) {
    if (carried_ < most_bones_carried && is_near_stall({0, 12}, arms_reach)) {
        carried_ = most_bones_carried;
        speech_ = {shopkeeper, "There you are: as many as you can balance.", now};
    }
    for (Vec2& bone : bones_) {
        if (carried_ < most_bones_carried && player_.height == 0 && length_of(bone - player_.at) < 9) {
            ++carried_;
            bone = open_spot();
        }
    }
}

void Game::step(float seconds, Time now) {
    map_.update();
    if (seconds > 0) {
        step_player(seconds, now);
    }
    for (TownDog& dog : dogs_) {
        step_dog(dog, seconds, now);
    }
    pick_up_bones(now);
    if (speech_ && now - speech_->since > 9s) {
        speech_.reset();
    }
}

} // namespace flipbook::app::town
