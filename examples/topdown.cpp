// A small game: a player among 10,000 enemies sorted by y. The arrows run, and Space attacks.

#include <flipbook/flipbook.hpp>
#include <flipbook/window.hpp>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <cmath>
#include <random>
#include <set>

using namespace flipbook;

static Art load_ninja(Renderer& renderer, const char* folder) {
    const Sheet sheet = Sheet::load(folder, {.frame_time = FrameTime::ticks(4), .anchor = Vec2{0.5, 1}});
    // Boxes usually come from Aseprite's slices or a description; a folder of frames has none.
    std::vector<Frame> frames = sheet.frames();
    for (const int place : {3, 4, 5}) {
        frames[sheet.clip("attack").frames[place]].boxes = {{"sword", {330, 120, 320, 360}}};
    }
    return renderer.load(sheet.with_frames(frames));
}

class Game {
public:
    explicit Game(Renderer& renderer)
        : hero_art_(load_ninja(renderer, "ninja/indigo")),
          enemy_(load_ninja(renderer, "ninja/snow")), sprites{hero_art_.sprite({.scale = {0.25, 0.25}})} {
        std::mt19937 random(1);
        const auto anywhere = [&] { return static_cast<int>(random() % 10'000) - 5'000; };
        while (sprites.size() <= 10'000) {
            const Time start = -tick_time(static_cast<int>(random() % 40));
            sprites.push_back(
                enemy_.sprite("run", start, {.position = {anywhere(), anywhere()}, .scale = {0.25, 0.25}}));
        }
    }

    void attack(Time now) { hero_.play_once("attack", "idle", now); }

    void update(Vec2 way, Time now) {
        const float seconds = to_seconds(now - last_);
        last_ = now;
        Sprite& player = sprites[0];
        if (!hero_.busy(now)) {
            hero_.play(way == Vec2{} ? "idle" : "run", now);
            player.position += way * (260 * seconds);
            player.scale.x = way.x == 0 ? player.scale.x : way.x * 0.25F;
        }
        player.playback = hero_.playback(now);
        const std::optional<Quad> sword = world_box(hero_art_, player, "sword", now);
        for (Sprite& enemy : std::span(sprites).subspan(1)) {
            const Vec2 gap = player.position - enemy.position;
            const float distance = std::hypot(gap.x, gap.y);
            if (enemy.flash.a > 0) {
                enemy.visible = !enemy_.sheet().pose(enemy.playback, now).finished;
            } else if (sword && distance < 200 && sword->overlaps(world_frame(enemy_, enemy, now))) {
                enemy.playback = enemy_.sheet().play("dead", now, {.repeat = 1});
                enemy.flash = {255, 0, 0, 160};
                ++score;
            } else if (distance > 90) {
                enemy.position += gap * (30 * seconds / distance);
                enemy.scale.x = std::copysign(0.25F, gap.x);
            }
        }
        camera.center += (player.position - Vec2{0, 55} - camera.center) * (1 - std::exp(-6 * seconds));
    }

private:
    Art hero_art_;
    Art enemy_;
    Animator hero_{hero_art_, "idle", {}};
    Time last_{};

public:
    /// The player first. One array is one draw, and sorts as one.
    std::vector<Sprite> sprites;
    Camera camera;
    int score = 0;
};

int main() {
    Window window({.title = "Top-down: 0", .size = {960, 540}, .background = {116, 178, 96}});
    Renderer renderer(window.loader());
    Game game(renderer);
    static std::set<int> held;
    static bool attacks = false;
    glfwSetKeyCallback(window.handle(), [](GLFWwindow* handle, int key, int /*code*/, int action, int /*mods*/) {
        if (key == GLFW_KEY_ESCAPE) {
            glfwSetWindowShouldClose(handle, GLFW_TRUE);
        }
        attacks |= key == GLFW_KEY_SPACE && action == GLFW_PRESS;
        if (action == GLFW_RELEASE) {
            held.erase(key);
        } else {
            held.insert(key);
        }
    });
    const auto axis = [](int less, int more) {
        return static_cast<int>(held.count(more)) - static_cast<int>(held.count(less));
    };
    while (window.next_frame()) {
        if (attacks) {
            game.attack(window.now());
            attacks = false;
        }
        const int score = game.score;
        game.update({axis(GLFW_KEY_LEFT, GLFW_KEY_RIGHT), axis(GLFW_KEY_UP, GLFW_KEY_DOWN)}, window.now());
        if (game.score != score) {
            glfwSetWindowTitle(window.handle(), ("Top-down: " + std::to_string(game.score)).c_str());
        }
        renderer.reload_changed();
        game.camera.viewport = window.size();
        renderer.draw(game.sprites, game.camera, window.now(), {.filter = Filter::smooth, .sort = Sort::y});
    }
}
