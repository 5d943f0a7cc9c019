#include "dogs.hpp"
#include "measures.hpp"
#include "memory.hpp"
#include "render/renderer_state.hpp"
#include "texture_meter.hpp"
#include "timing.hpp"

#include <cstring>
#include <flipbook/window.hpp>
#include <fmt/format.h>
#include <malloc.h>

namespace flipbook::bench {
namespace {

enum class Movement { none, moving, turning };

struct CrowdScene {
    const char* name;
    DrawOptions options{};
    Movement movement = Movement::none;
    /// How many are moved and tinted, one by one.
    std::size_t edits = 0;
    Time step = tick_time(1);
    detail::Tuning tuning{};
    Compute compute = Compute::automatic;
};

constexpr DrawOptions by_y{.sort = Sort::y};

const std::array<CrowdScene, 11> crowd_scenes{{
    {"Only animating"},
    {.name = "Only animating, with the clock jumping 30 days a frame", .step = std::chrono::days(30)},
    {.name = "100 changed", .edits = 100},
    {.name = "100 changed, sorted by y", .options = by_y, .edits = 100},
    {.name = "All moving", .movement = Movement::moving},
    {.name = "All moving, turning and mirroring", .movement = Movement::turning},
    {"All moving, sorted by y", by_y, Movement::moving},
    {"All moving, ordered by the depth buffer", {.sort = Sort::y, .depth = Depth::order}, Movement::moving},
    {.name = "No compute shaders: 100 changed, sorted by y", .options = by_y, .edits = 100, .compute = Compute::never},
    {.name = "No compute shaders: all moving, sorted by y",
     .options = by_y,
     .movement = Movement::moving,
     .compute = Compute::never},
    {.name = "Nor mapped buffers, as on WebGL: all moving",
     .movement = Movement::moving,
     .tuning = {.streaming = detail::Streaming::texture},
     .compute = Compute::never},
}};

double trimmed_resident_bytes() {
    malloc_trim(0);
    return resident_bytes();
}

} // namespace

Table measure_crowd_costs(const Sheet& sheet) {
    // Otherwise glibc hands the pages of one scene to the next, and they count whether it uses them or not.
    mallopt(M_MMAP_THRESHOLD, 128 << 10);
    const Headless target({.depth_buffer = true});
    const detail::Device gl(target.loader());
    const Loader loader = TextureMeter::loader(target.loader());
    Table table{
        fmt::format("A resident crowd of a million dogs with every feature, on one thread ({})", gl.names.renderer),
        {{"Scene", "CPU, ms", "Copies", "Bytes sent a sprite", "Draw calls", "Memory, bytes a sprite"}}};
    Dogs dogs(sheet, million, 0.1F, Feature::everything);
    std::vector<Sprite> copy(million);
    std::vector<Vec2> positions(million);
    std::vector<Vec2> scales(million);
    std::vector<float> rotations(million);
    std::vector<SpriteId> ids(million);
    for (const CrowdScene& scene : crowd_scenes) {
        Renderer renderer =
            detail::tuned_renderer(loader, {.path = RenderPath::gpu, .compute = scene.compute}, scene.tuning);
        dogs.join(renderer);
        Crowd crowd(renderer);
        crowd.warm_up(scene.options);
        const double bytes_before = trimmed_resident_bytes() + static_cast<double>(TextureMeter::live_bytes());
        // With no `reserve`, so that the memory includes the slack of growing.
        std::transform(dogs.sprites.begin(), dogs.sprites.end(), ids.begin(),
                       [&](const Sprite& dog) { return crowd.add(dog); });
        DrawStats stats = crowd.draw(dogs.camera.matrix(), {}, scene.options);
        std::vector<double> times;
        std::vector<double> ratios;
        for (int frame = 1; frame <= 11; ++frame) {
            dogs.shuffle();
            for (std::size_t i = 0; i < million; ++i) {
                const Sprite& dog = dogs.sprites[i];
                positions[i] = dog.position;
                scales[i] = {frame % 2 == 0 ? dog.scale.x : -dog.scale.x, dog.scale.y};
                rotations[i] = dog.rotation + static_cast<float>(frame);
            }
            const double copying =
                time_of([&] { std::memcpy(copy.data(), dogs.sprites.data(), million * sizeof(Sprite)); });
            times.push_back(time_of([&] {
                if (scene.movement != Movement::none) {
                    crowd.set_positions(positions);
                }
                if (scene.movement == Movement::turning) {
                    crowd.set_rotations(rotations);
                    crowd.set_scales(scales);
                }
                for (std::size_t edit = 0; edit < scene.edits; ++edit) {
                    const std::size_t index = (edit * 104'729 + frame * 7919) % million;
                    ++dogs.sprites[index].tint.b;
                    crowd.set(ids[index], dogs.sprites[index]);
                }
                stats = crowd.draw(dogs.camera.matrix(), frame * scene.step, scene.options);
            }));
            ratios.push_back(times.back() / copying);
            gl.Finish();
        }
        const double bytes = trimmed_resident_bytes() + static_cast<double>(TextureMeter::live_bytes()) - bytes_before;
        table.rows.push_back({scene.name, number(median_of(times)), number(median_of(ratios)),
                              number(static_cast<double>(stats.upload_bytes) / million),
                              std::to_string(stats.draw_calls), number(bytes / million)});
    }
    return table;
}

} // namespace flipbook::bench
