#include "dogs.hpp"
#include "measures.hpp"
#include "texture_meter.hpp"
#include "timing.hpp"

#include <flipbook/window.hpp>
#include <fmt/format.h>
#include <numeric>

namespace flipbook::bench {
namespace {

constexpr int screens_across = 10;
constexpr std::size_t dogs_a_screen = 100'000;

struct WorldScene {
    const char* name;
    Sort sort = Sort::layer;
    /// Pixels a frame.
    float pan = 0;
    /// How many of the dogs in view are moved, one by one.
    std::size_t edits = 0;
};

constexpr std::array<WorldScene, 4> world_scenes{{{"A still camera"},
                                                  {"A still camera, and 100 dogs moving", Sort::layer, 0, 100},
                                                  {"Panning at 600 pixels a second", Sort::layer, 10},
                                                  {"The same, sorted by y", Sort::y, 10}}};

/// The dogs of the screen in the middle, and all the others too if it is `whole`, mixed in no order.
struct World {
    World(Renderer& renderer, const Dogs& dogs, bool whole) : crowd(renderer) {
        constexpr int screens = screens_across * screens_across;
        constexpr int middle = screens_across / 2;
        const Size screen = dogs.camera.viewport;
        std::mt19937 random(2);
        std::array<int, screens> order{};
        std::iota(order.begin(), order.end(), 0);
        crowd.reserve(dogs.sprites.size() * (whole ? screens : 1));
        for (const Sprite& original : dogs.sprites) {
            std::shuffle(order.begin(), order.end(), random);
            for (const int place : order) {
                Sprite dog = original;
                dog.position += {(place % screens_across - middle) * screen.width,
                                 (place / screens_across - middle) * screen.height};
                if (dog.position == original.position) {
                    in_view.push_back(crowd.add(dog));
                } else if (whole) {
                    crowd.add(dog);
                }
            }
        }
    }

    void play(const WorldScene& scene, Camera camera, int frame) {
        for (std::size_t edit = 0; edit < scene.edits; ++edit) {
            const SpriteId id = in_view[edit * 997];
            Sprite dog = crowd.get(id);
            dog.position.x += frame % 2 == 0 ? 1 : -1;
            crowd.set(id, dog);
        }
        camera.center.x += scene.pan * static_cast<float>(frame);
        drawn = crowd.draw(camera.matrix(), tick_time(frame), {.sort = scene.sort}).drawn;
    }

    Crowd crowd;
    std::vector<SpriteId> in_view;
    std::size_t drawn = 0;
};

Table measure_world(const Sheet& sheet, bool with_pixels) {
    constexpr int frames = 36;
    Headless target;
    const detail::Device gl(target.loader());
    Renderer renderer(TextureMeter::loader(target.loader()), {.path = RenderPath::gpu});
    Dogs dogs(sheet, dogs_a_screen, 0.03F);
    dogs.join(renderer);
    World alone(renderer, dogs, false);
    World world(renderer, dogs, true);
    Table table{fmt::format("Ten million resident dogs, 1% of them in view: {} ({})",
                            with_pixels ? "whole frames" : "the CPU's share", gl.names.renderer),
                {{"Scene", "The 1% alone, ms", "The world, ms", "Ratio", "Its slowest, ms", "Drawn"}}};
    for (const WorldScene& scene : world_scenes) {
        const auto time_frame = [&](World& timed, const WorldScene& played, int frame) {
            target.clear();
            const double drawing = time_of([&] { timed.play(played, dogs.camera, frame); });
            const double finishing = time_of([&] { gl.Finish(); });
            return drawing + (with_pixels ? finishing : 0);
        };
        // Its camera stays, or it would run out of dogs.
        const WorldScene unpanned{scene.name, scene.sort, 0, scene.edits};
        time_frame(alone, unpanned, 0);
        time_frame(world, scene, 0);
        double alone_ms = 0;
        double world_ms = 0;
        double slowest_ms = 0;
        for (int frame = 1; frame <= frames; ++frame) {
            alone_ms += time_frame(alone, unpanned, frame) / frames;
            const double ms = time_frame(world, scene, frame);
            world_ms += ms / frames;
            slowest_ms = std::max(slowest_ms, ms);
        }
        table.rows.push_back({scene.name, number(alone_ms), number(world_ms), number(world_ms / alone_ms),
                              number(slowest_ms), std::to_string(world.drawn)});
    }
    return table;
}

} // namespace

Table measure_world_frames(const Sheet& sheet) {
    return measure_world(sheet, true);
}

Table measure_world_costs(const Sheet& sheet) {
    return measure_world(sheet, false);
}

} // namespace flipbook::bench
