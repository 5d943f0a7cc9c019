#include "dogs.hpp"
#include "measures.hpp"
#include "timing.hpp"

#include <cstring>
#include <flipbook/window.hpp>
#include <fmt/format.h>
#include <functional>
#include <gl/device.hpp>

namespace flipbook::bench {
namespace {

using namespace std::chrono_literals;

/// Each dog drifts, bobs and fades in its own way, and stays near the screen.
Motion path_of(std::size_t dog) {
    const auto number = [&](std::size_t range) { return static_cast<float>(dog * 7919 % range); };
    return {.velocity = {number(41) - 20, number(23) - 11},
            .offset = {.to = {0, -8},
                       .duration = from_milliseconds(300 + number(400)),
                       .ease = Ease::sine_in_out,
                       .repeat = Repeat::pingpong},
            .opacity = {.to = 0.5F, .duration = 9s}};
}

Emitter fountain(const Sprite& dog, std::size_t particles, bool sorts_as_one = true) {
    return {.sprite = dog,
            .prewarm = true,
            .rate = static_cast<float>(particles),
            .speed = {200, 900},
            .spin = {-3, 3},
            .gravity = {0, 400},
            .drag = 0.5F,
            .opacity_over_life = {1, 0},
            .sorts_as_one = sorts_as_one};
}

struct MotionScene {
    const char* name;
    std::function<void(Crowd&, const Dogs&)> fill;
    Sort sort = Sort::layer;
    Compute compute = Compute::automatic;
    /// What the game does in each frame, which is timed with the draw.
    std::function<void(Crowd&, const Dogs&, Time)> play{};
};

/// Every so many of the dogs is on a path.
auto dogs_on_paths(std::size_t every) {
    return [=](Crowd& crowd, const Dogs& dogs) {
        for (std::size_t i = 0; i < dogs.sprites.size(); ++i) {
            i % every == 0 ? crowd.add(dogs.sprites[i], path_of(i)) : crowd.add(dogs.sprites[i]);
        }
    };
}

auto fountains(std::size_t count, std::size_t particles_each, bool sorts_as_one = true) {
    return [=](Crowd& crowd, const Dogs& dogs) {
        for (std::size_t i = 0; i < count; ++i) {
            const Sprite& dog = dogs.sprites[i];
            crowd.add(fountain(dog, particles_each, sorts_as_one).at(count > 1 ? dog.position : Vec2{640, 360}, {}));
        }
    };
}

void fire_bullets(Crowd& crowd, const Dogs& dogs, Time now) {
    for (std::size_t i = 0; i < 1000; ++i) {
        crowd.add(dogs.sprites[i], {.start = now, .velocity = {300, 0}, .lifetime = 500ms});
    }
}

void set_off_puffs(Crowd& crowd, const Dogs& dogs, Time now) {
    const Emitter puff{.sprite = dogs.sprites[0], .bursts = {{.count = 20}}, .lifetime = 500ms, .speed = 300};
    for (std::size_t i = 0; i < 20; ++i) {
        crowd.add(puff.at(dogs.sprites[i].position, now));
    }
}

std::vector<MotionScene> motion_scenes() {
    const auto nothing = [](Crowd& /*crowd*/, const Dogs& /*dogs*/) {};
    constexpr Compute never = Compute::never;
    return {{"One dog with no motion", [](Crowd& crowd, const Dogs& dogs) { crowd.add(dogs.sprites[0]); }},
            {"A million dogs on motions", dogs_on_paths(1)},
            {"A million particles", fountains(1, million)},
            {"1,000 emitters of 50 particles", fountains(1000, 50)},
            {"A million dogs on motions, sorted by y", dogs_on_paths(1), Sort::y},
            {"A million particles, each sorted by y", fountains(1, million, false), Sort::y},
            {"1,000 bullets fired in each frame", nothing, Sort::layer, Compute::automatic, fire_bullets},
            {"20 puffs set off in each frame", nothing, Sort::layer, Compute::automatic, set_off_puffs},
            {"No compute shaders: a million dogs on motions", dogs_on_paths(1), Sort::layer, never},
            {"No compute shaders: the same, sorted by y", dogs_on_paths(1), Sort::y, never},
            {"No compute shaders: 1,000 of a million on motions, sorted by y", dogs_on_paths(1000), Sort::y, never},
            {"No compute shaders: 50,000 particles, each sorted by y", fountains(1000, 50, false), Sort::y, never}};
}

} // namespace

Table measure_motions(const Sheet& sheet) {
    const Headless target({.size = screen});
    const detail::Device gl(target.loader());
    Table table{fmt::format("Motions and particles, on one thread ({})", gl.names.renderer),
                {{"Scene", "CPU, ms", "Copies", "Bytes sent a frame", "Draw calls"}}};
    Dogs dogs(sheet, million, 0.03F);
    std::vector<Sprite> copy(million);
    const auto add_row = [&](const char* name, int first_timed, const auto& frame_at) {
        std::vector<double> times;
        std::vector<double> ratios;
        DrawStats stats;
        for (int frame = 0; frame < first_timed + 31; ++frame) {
            if (frame < first_timed) {
                frame_at(tick_time(frame));
            } else {
                const double copying =
                    time_of([&] { std::memcpy(copy.data(), dogs.sprites.data(), million * sizeof(Sprite)); });
                times.push_back(time_of([&] { stats = frame_at(tick_time(frame)); }));
                ratios.push_back(times.back() / copying);
            }
            gl.Finish();
        }
        table.rows.push_back({name, number(median_of(times)), number(median_of(ratios)),
                              std::to_string(stats.upload_bytes), std::to_string(stats.draw_calls)});
    };
    for (const MotionScene& scene : motion_scenes()) {
        Renderer renderer(target.loader(), {.path = RenderPath::gpu, .compute = scene.compute});
        dogs.join(renderer);
        Crowd crowd(renderer);
        scene.fill(crowd, dogs);
        // A game that adds is timed once as many leave as come.
        add_row(scene.name, scene.play ? 120 : 2, [&](Time now) {
            if (scene.play) {
                scene.play(crowd, dogs, now);
            }
            return crowd.draw(dogs.camera.matrix(), now, {.sort = scene.sort});
        });
    }
    Renderer renderer(target.loader(), {.occlusion = false, .path = RenderPath::gpu});
    dogs.join(renderer);
    std::vector<Motion> paths(million);
    for (std::size_t dog = 0; dog < million; ++dog) {
        paths[dog] = path_of(dog);
    }
    add_row("An array of a million dogs on motions", 2,
            [&](Time now) { return renderer.draw(dogs.sprites, dogs.camera.matrix(), now, {.motions = paths}); });
    SpriteList list;
    const Emitter emitter = fountain(dogs.sprites[0], 50'000).at({640, 360}, {});
    add_row("A list of 50,000 particles", 2, [&](Time now) {
        list.clear();
        add_particles(list, emitter, now);
        return renderer.draw(list, dogs.camera.matrix(), now);
    });
    return table;
}

} // namespace flipbook::bench
