// A platformer: a tile map, a hero with a sword, 10,000 enemies, a score and a pause menu.
// The arrows run, Up jumps, Space attacks, and Escape pauses.

#include <flipbook/compose.hpp>
#include <flipbook/flipbook.hpp>
#include <flipbook/window.hpp>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>
#include <utility>

using namespace flipbook;

constexpr int tile_size = 16;
constexpr int floor_row = 14;
constexpr int enemy_count = 10'000;
constexpr float figure_scale = 0.06F;
constexpr float step_seconds = 1.0F / 60;

class Level {
public:
    Level() {
        constexpr MapTile grass{.frame = 1}, earth{.frame = 10}, stone{.frame = 16};
        for (int x = 0; x < tiles_.size().width; ++x) {
            for (int y = floor_row; y < tiles_.size().height; ++y) {
                tiles_.at(x, y) = y == floor_row ? grass : earth;
            }
        }
        for (int x = 8; x + 4 < tiles_.size().width; x += 7) {
            std::fill_n(&tiles_.at(x, floor_row - (x % 2 == 0 ? 3 : 6)), 4, stone);
        }
    }

    [[nodiscard]] bool is_solid(Vec2 point) const {
        const int x = static_cast<int>(std::floor(point.x / tile_size));
        const int y = static_cast<int>(std::floor(point.y / tile_size));
        return tiles_.contains(x, y) && tiles_.at(x, y).frame != MapTile::none;
    }
    [[nodiscard]] float width() const { return static_cast<float>(tiles_.size().width * tile_size); }
    void add_to(SpriteList& list, const Camera& camera) const { tileset_.add(list, {}, tiles_, camera); }

private:
    Tileset tileset_{Sheet::load("town/tiles.png", {.grid = {tile_size, tile_size}, .filter = Filter::pixel_art})};
    TileLayer tiles_{{30'000, 24}};
};

/// They stay on the GPU, and each step sends only their positions.
class Enemies {
public:
    explicit Enemies(Renderer& renderer)
        : crowd(renderer), art_(renderer.load("ninja/snow", {.fps = 20, .anchor = Vec2{0.5, 1}})) {
        crowd.reserve(enemy_count);
        for (int i = 0; i < enemy_count; ++i) {
            const Vec2 home{150 + i * 47, floor_row * tile_size};
            const Sprite sprite =
                art_.sprite("run", -tick_time(i * 7), {.position = home, .scale = {figure_scale, figure_scale}});
            all_.push_back({crowd.add(sprite), home, home.x});
        }
    }

    void patrol() {
        for (Enemy& enemy : all_) {
            enemy.position.x += enemy.speed * step_seconds;
            if ((enemy.position.x - enemy.home_x) * enemy.speed > 0 && std::abs(enemy.position.x - enemy.home_x) > 40) {
                enemy.speed = -enemy.speed;
                crowd.set_scale(enemy.id, {enemy.speed > 0 ? figure_scale : -figure_scale, figure_scale});
            }
        }
        crowd.set_positions(&all_[0].position.x, all_.size(), sizeof(Enemy));
    }

    /// Returns how many the sword has struck down.
    int strike(const Quad& sword, Time now) {
        int struck = 0;
        for (const SpriteId nearby : crowd.find_in_circle(sword.center(), 40, now)) {
            Enemy& enemy = all_[nearby.index()];
            if (enemy.speed != 0 && sword.overlaps(world_frame(art_, crowd.get(nearby), now))) {
                crowd.play(nearby, "dead", now, {.repeat = 1});
                crowd.set_flash(nearby, {255, 60, 60, 120});
                enemy.speed = 0;
                ++struck;
            }
        }
        return struck;
    }

    Crowd crowd;

private:
    struct Enemy {
        SpriteId id;
        Vec2 position;
        float home_x;
        float speed = 30;
    };
    Art art_;
    std::vector<Enemy> all_;
};

struct Controls {
    int way = 0;
    bool jumps = false;
    bool attacks = false;
};

class Hero {
public:
    explicit Hero(Renderer& renderer) : art_(renderer.load("hero.flipbook.json")) { sprite = art_.sprite(sprite); }

    void step(Controls controls, const Level& level, Time now) {
        const bool stands = fall_speed_ >= 0 && level.is_solid(sprite.position);
        if (stands) {
            sprite.position.y = std::floor(sprite.position.y / tile_size) * tile_size;
        }
        fall_speed_ = !stands ? fall_speed_ + 900 * step_seconds : controls.jumps ? -330.0F : 0;
        sprite.position += Vec2{controls.way * 110, fall_speed_} * step_seconds;
        sprite.position.x = std::clamp(sprite.position.x, 8.0F, level.width() - 8);
        sprite.scale.x = controls.way == 0 ? sprite.scale.x : static_cast<float>(controls.way) * figure_scale;
        if (controls.attacks) {
            animator_.play_once("attack", "idle", now);
        } else if (animator_.clip(now) != "Attack") {
            animator_.play(!stands ? "jump" : controls.way != 0 ? "run" : "idle", now);
        }
        sprite.playback = animator_.playback(now);
    }

    /// Only the frames in which it cuts have this box.
    [[nodiscard]] std::optional<Quad> sword(Time now) const { return world_box(art_, sprite, "sword", now); }

    Sprite sprite{.position = {100, (floor_row * tile_size)}, .scale = {figure_scale, figure_scale}};

private:
    Art art_;
    Animator animator_{art_, "idle", {}};
    float fall_speed_ = 0;
};

class Overlay {
public:
    /// `choice` is that of the pause menu, if it is open.
    void add_to(SpriteList& list, Size screen, int score, std::optional<int> choice) const {
        const GroupScope enlarged = list.group({.scale = {3, 3}});
        font_.add(list, {.position = {5, 4}}, "Score " + std::to_string(score), {.outline = {0, 0, 0, 255}});
        if (choice) {
            const GroupScope menu = list.group({.position = Vec2{screen.width, screen.height} / 6});
            panel_.add(list, {}, {90, 56}, {0.5, 0.5});
            font_.add(list, {.tint = {70, 40, 30}}, choice == 0 ? "> Resume <\nQuit" : "Resume\n> Quit <",
                      {.align = Align::center, .anchor = {0.5, 0.5}, .line_spacing = 3});
        }
    }

private:
    Font font_ = Font::built_in();
    NineSlice panel_{Sheet::load("town/panel.png"), {.borders = Borders{6, 6, 6, 6}}};
};

int main() {
    Window window({.title = "Platformer: 0", .size = {960, 540}, .background = {140, 196, 236}});
    Renderer renderer(window.loader());
    const Level level;
    Enemies enemies(renderer);
    Hero hero(renderer);
    const Overlay overlay;

    static std::vector<int> pressed;
    glfwSetKeyCallback(window.handle(), [](GLFWwindow* /*handle*/, int key, int /*code*/, int action, int /*mods*/) {
        pressed.insert(pressed.end(), action == GLFW_PRESS ? 1 : 0, key);
    });
    const auto held = [&](int key) { return glfwGetKey(window.handle(), key) == GLFW_PRESS ? 1 : 0; };

    Camera camera{
        .center = hero.sprite.position - Vec2{0, 40}, .zoom = 3, .bounds = FloatRect{0, -1000, level.width(), 2000}};
    Controls controls;
    SpriteList list;
    std::optional<int> menu_choice;
    int score = 0;
    // The game's own clock stops in the menu, and with it every animation.
    std::int64_t ticks = 0;
    Time paused_for{};
    while (window.next_frame()) {
        for (const int key : std::exchange(pressed, {})) {
            if (!menu_choice) {
                controls.jumps |= key == GLFW_KEY_UP;
                controls.attacks |= key == GLFW_KEY_SPACE;
                menu_choice = key == GLFW_KEY_ESCAPE ? std::optional(0) : std::nullopt;
            } else if (key == GLFW_KEY_UP || key == GLFW_KEY_DOWN) {
                menu_choice = 1 - *menu_choice;
            } else if (key == GLFW_KEY_ENTER || key == GLFW_KEY_ESCAPE) {
                glfwSetWindowShouldClose(window.handle(), key == GLFW_KEY_ENTER && menu_choice == 1);
                menu_choice.reset();
            }
        }
        paused_for = menu_choice ? window.now() - tick_time(ticks) : paused_for;
        for (; tick_time(ticks + 1) <= window.now() - paused_for; ++ticks) {
            const Time now = tick_time(ticks);
            controls.way = held(GLFW_KEY_RIGHT) - held(GLFW_KEY_LEFT);
            hero.step(std::exchange(controls, {}), level, now);
            enemies.patrol();
            if (const std::optional<Quad> sword = hero.sword(now)) {
                score += enemies.strike(*sword, now);
                glfwSetWindowTitle(window.handle(), ("Platformer: " + std::to_string(score)).c_str());
            }
            camera.center += (hero.sprite.position - Vec2{0, 40} - camera.center) * 0.1F;
        }

        const Time now = tick_time(ticks);
        camera.viewport = window.size();
        renderer.reload_changed();
        list.clear();
        level.add_to(list, camera);
        list.add(hero.sprite);
        enemies.crowd.draw_with(list, camera, now, {.filter = Filter::smooth});
        list.clear();
        overlay.add_to(list, window.size(), score, menu_choice);
        renderer.draw(list, ortho(window.size()), now);
    }
}
