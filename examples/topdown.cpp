// A small action game in a GLFW host of its own: hold off 20,000 hounds at night. Type a name and press Enter. Then the
// arrows run, Space throws, and the wheel scrolls the bag. Save any of its art, or its map in Tiled, while it runs.

#include <flipbook/compose.hpp>
#include <flipbook/flipbook.hpp>
#include <flipbook/level.hpp>

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <random>

using namespace flipbook;
using namespace std::chrono_literals;

constexpr Vec2 feet{0.5, 1};
constexpr std::int16_t air_layer = 1, unlit_layer = 2;

static float zoom_for(Size viewport) {
    return 1 + std::floor(static_cast<float>(viewport.height) / 400);
}

struct Game {
    Renderer renderer{glfwGetProcAddress};
    Level town = Level::load("town/town.tmx", {.standing = {"Props"}});
    Art person = renderer.load("town/person.png", {.grid = {18, 26}, .fps = 8, .anchor = feet});
    Art hound = renderer.load("town/dog.png", {.grid = {22, 18}, .fps = 8, .anchor = feet});
    Art bone = renderer.load("town/bone.png");
    Art smoke = renderer.load("particles/smoke.png", {.grid = {64, 64}, .filter = Filter::smooth});
    Art streak = renderer.load("particles/streak.png", {.filter = Filter::smooth});
    NineSlice panel{Sheet::load("town/panel.png"), {.borders = Borders{6, 6, 6, 6}}};
    Font font = Font::built_in().with_installed_fallbacks();
    RenderTarget minimap{renderer, {160, 112}};
    Emitter puff{.sprite = smoke.sprite({.layer = air_layer}),
                 .bursts = {{.count = 6}},
                 .lifetime = {300ms, 700ms},
                 .speed = {10, 40},
                 .size = 0.25F,
                 .drag = 3,
                 .opacity_over_life = {0.8F, 0}};
    Emitter sparks{.sprite = streak.sprite({.tint = {255, 210, 90}, .layer = unlit_layer, .blend = Blend::additive}),
                   .bursts = {{.count = 10}},
                   .lifetime = {150ms, 350ms},
                   .speed = {50, 130},
                   .size = 0.2F,
                   .faces_travel = true};

    struct Enemy {
        SpriteId id;
        int life = 0;
    };
    Crowd crowd{renderer};
    std::vector<Enemy> enemies{20'000};
    std::vector<Vec2> positions{enemies.size()}, scales{enemies.size()};
    std::vector<SpriteId> bullets;
    std::vector<std::string> bag{"A torch"};
    SpriteList list, label;
    Sprite hero = person.sprite({.position = town.find_object("start")->position});
    Animator animator{person, 0, {}};
    Vec2 heading{1, 0};
    std::string name;
    bool is_named = false;
    float scroll = 0;
    Time before{}, next_throw{}, bitten_at = -1s;
    std::mt19937 random{1};

    Game() {
        for (std::size_t i = 0; i < enemies.size(); ++i) {
            enemies[i].id = crowd.add(hound.sprite(1, from_seconds(-between(0, 1)), {.tint = {190, 170, 220}}));
            respawn(i);
        }
    }

    float between(float low, float high) { return std::uniform_real_distribution(low, high)(random); }

    void respawn(std::size_t index) {
        const float angle = between(0, 6.2832F);
        positions[index] =
            hero.position + Vec2{std::cos(angle), std::sin(angle)} * (90 + 4500 * std::sqrt(between(0, 1)));
        enemies[index].life = 20;
    }

    void run(Vec2 way, bool throws, Time now) {
        heading = way == Vec2{} ? heading : way / std::hypot(way.x, way.y);
        const Vec2 next = hero.position + way * (80 * to_seconds(now - before));
        hero.position = town.bounds().contains(next) ? next : hero.position;
        hero.scale.x = heading.x < 0 ? -1 : 1;
        animator.play(heading.x != 0 ? 1 : heading.y < 0 ? 2 : 0, now, {.speed = way == Vec2{} ? 0.0 : 1.0});
        hero.playback = animator.playback(now);
        if (throws && now >= next_throw) {
            bullets.push_back(crowd.add(bone.sprite({.position = hero.position - Vec2{0, 8}, .layer = air_layer}),
                                        {.start = now, .velocity = heading * 200, .spin = 20, .lifetime = 1s}));
            next_throw = now + 100ms;
        }
    }

    void chase(Time now) {
        const float step = is_named ? 25 * to_seconds(now - before) : 0;
        for (std::size_t i = 0; i < enemies.size(); ++i) {
            const Vec2 gap = hero.position - positions[i];
            const float distance = std::hypot(gap.x, gap.y);
            scales[i] = {gap.x < 0 ? -1 : 1, 1};
            if (distance < 6) {
                bitten_at = now;
                respawn(i);
            } else {
                positions[i] += gap * (step / distance);
            }
        }
        crowd.set_positions(positions);
        crowd.set_scales(scales);
    }

    /// Whether the bullet is spent.
    bool strike(SpriteId bullet, Time now) {
        if (crowd.is_done(bullet, now)) {
            return true;
        }
        const Vec2 at = crowd.get(bullet, now).position;
        const std::vector<SpriteId> hit = crowd.find_in_circle(at, 3, now, {.highest_layer = 0});
        if (hit.empty()) {
            return false;
        }
        const int damage = static_cast<int>(between(8, 25));
        label.clear();
        font.add(label, {.position = at, .layer = unlit_layer}, std::to_string(damage), {.anchor = feet});
        crowd.add_all(label,
                      {.start = now, .velocity = {0, -30}, .opacity = {.to = 0, .duration = 1s}, .lifetime = 1s});
        crowd.add(sparks.at(at, now));
        crowd.remove(bullet);
        if ((enemies[hit[0].index()].life -= damage) <= 0) {
            crowd.add(puff.at(at, now));
            bag.push_back("Bone " + std::to_string(bag.size()));
            respawn(hit[0].index());
        }
        return true;
    }

    void draw_world(Size viewport, Time now) {
        const Camera above{.viewport = minimap.size(), .zoom = 0.125F, .bounds = town.bounds()};
        list.clear();
        town.add(list, above);
        add_circle(list, {.position = hero.position, .tint = {255, 40, 40}, .layer = air_layer}, 24);
        minimap.paint({}, [&] { crowd.draw_with(list, above, now); });

        const float seconds = to_seconds(now - bitten_at);
        const float hurt = std::max(1 - seconds / 0.3F, 0.0F);
        const Camera camera{.viewport = viewport,
                            .center = hero.position,
                            .zoom = zoom_for(viewport),
                            .bounds = town.bounds(),
                            .shake = Vec2{std::sin(seconds * 90), std::cos(seconds * 70)} * (4 * hurt)};
        hero.flash = Color{255, 60, 60}.with_opacity(hurt);
        list.clear();
        town.add(list, camera);
        list.add(hero);
        font.add(list, {.position = hero.position - Vec2{0, 26}, .layer = unlit_layer}, is_named ? name : name + "_",
                 {.anchor = feet, .outline = {0, 0, 0}});
        const Vec2 hand = hero.position - Vec2{0, 10};
        const std::array lights{Light{.position = hand, .radius = 50},
                                Light{.position = hand,
                                      .radius = 240,
                                      .color = {255, 220, 160},
                                      .direction = std::atan2(heading.y, heading.x),
                                      .spread = 1.1F}};
        const Lighting night{.ambient = {56, 62, 112}, .lights = lights, .highest_layer = air_layer};
        crowd.draw_with(list, camera, now, {.sort = Sort::y, .snap = true, .lighting = night});
    }

    void draw_interface(Size viewport, Time now) {
        const float zoom = zoom_for(viewport);
        const Vec2 size = Vec2{viewport.width, viewport.height} / zoom;
        list.clear();
        panel.add(list, {.position = {size.x - 96, 4}}, {92, 68});
        list.add(minimap.sprite({.position = {size.x - 50, 38}, .scale = {0.5, 0.5}}));
        panel.add(list, {.position = {4, 4}}, {84, 68});
        scroll = std::clamp(scroll, 0.0F, std::max(12 * static_cast<float>(bag.size()) - 56, 0.0F));
        {
            const auto rows =
                list.group({.position = {10, 10}, .scroll = {0, scroll}, .clip = FloatRect{0, 0, 72, 56}});
            for (std::size_t row = 0; row < bag.size(); ++row) {
                font.add(list, {.position = {3, 12 * row}, .tint = {70, 40, 30}}, bag[row]);
            }
        }
        font.add(list, {.position = {size.x / 2, size.y - 6}},
                 is_named ? "Arrows run, and Space throws" : "Type your name, and press Enter", {.anchor = feet});
        add_rectangle(list, moved(Sprite{.tint = {0, 0, 0}}, {.opacity = {.to = 0, .duration = 1500ms}}, now), size);
        renderer.draw(list, Camera{.viewport = viewport, .center = size / 2, .zoom = zoom}, now);
    }
};

static Game& game_of(GLFWwindow* window) {
    return *static_cast<Game*>(glfwGetWindowUserPointer(window));
}

static void play(GLFWwindow* window) {
    Game game;
    glfwSetWindowUserPointer(window, &game);
    glfwSetScrollCallback(window,
                          [](GLFWwindow* own, double, double y) { game_of(own).scroll -= 6 * static_cast<float>(y); });
    glfwSetCharCallback(window, [](GLFWwindow* own, unsigned typed) {
        game_of(own).name += game_of(own).is_named ? "" : to_utf8(typed);
    });
    glfwSetKeyCallback(window, [](GLFWwindow* own, int key, int, int action, int) {
        Game& state = game_of(own);
        if (key == GLFW_KEY_BACKSPACE && action != GLFW_RELEASE && !state.is_named) {
            state.name.resize(TextLayout(state.font, state.name).previous(state.name.size()));
        }
        state.is_named |= key == GLFW_KEY_ENTER;
    });
    glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE);
    const auto held = [&](int key) { return glfwGetKey(window, key); };
    for (glfwSetTime(0); glfwWindowShouldClose(window) == 0 && held(GLFW_KEY_ESCAPE) == 0; glfwPollEvents()) {
        const Time now = from_seconds(glfwGetTime());
        const Vec2 way{held(GLFW_KEY_RIGHT) - held(GLFW_KEY_LEFT), held(GLFW_KEY_DOWN) - held(GLFW_KEY_UP)};
        game.renderer.reload_changed();
        game.run(way, held(GLFW_KEY_SPACE) != 0 && game.is_named, now);
        game.chase(now);
        std::erase_if(game.bullets, [&](SpriteId bullet) { return game.strike(bullet, now); });
        game.before = now;

        Size viewport;
        glfwGetFramebufferSize(window, &viewport.width, &viewport.height);
        glViewport(0, 0, viewport.width, viewport.height);
        glClear(GL_COLOR_BUFFER_BIT);
        game.draw_world(viewport, now);
        game.draw_interface(viewport, now);
        glfwSwapBuffers(window);
    }
}

int main() {
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    GLFWwindow* window = glfwCreateWindow(960, 540, "Top-down", nullptr, nullptr);
    if (window == nullptr) {
        std::fputs("no window with OpenGL 3.3\n", stderr);
        return 1;
    }
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    play(window);
    glfwTerminate();
}
