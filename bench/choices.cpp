#include "dogs.hpp"
#include "measures.hpp"
#include "render/renderer_state.hpp"
#include "timing.hpp"

#include <flipbook/window.hpp>

#include <fmt/format.h>

namespace flipbook::bench {
namespace {

using detail::Streaming;

struct Choice {
    std::string name;
    detail::Tuning tuning{};
    RendererOptions options{.path = RenderPath::gpu};
};

std::vector<Choice> choices_for(const detail::Device& gl) {
    std::vector<Choice> choices{
        {fmt::format("The default: {} quads an instance, {}", detail::Tuning{}.quads_an_instance,
                     gl.buffer_storage != nullptr ? "a persistent map" : "mapped ranges")}};
    for (const int quads : {1, 16, 256}) {
        choices.push_back({fmt::format("{} an instance", quads), {.quads_an_instance = quads}});
    }
    choices.push_back({"Mapped ranges", {.streaming = Streaming::mapped_range}});
    choices.push_back({"2D textures, as on OpenGL ES", {.streaming = Streaming::texture}});
    choices.push_back(
        {gl.maps_system_memory ? "Sorted draws read the mapped buffer" : "Sorted draws read a copy on the card",
         {.maps_system_memory = !gl.maps_system_memory}});
    choices.push_back({"No occlusion", {}, {.occlusion = false, .path = RenderPath::gpu}});
    choices.push_back({"The software path", {}, {.path = RenderPath::software}});
    return choices;
}

/// Frames are queued one behind another, as a game's are, so the CPU and the GPU overlap.
double frame_ms(Headless& target, const detail::Device& gl, Renderer& renderer, const Dogs& dogs) {
    const auto run = [&](int frames) {
        return time_of([&] {
                   for (int frame = 0; frame < frames; ++frame) {
                       target.clear();
                       renderer.draw(dogs.sprites, dogs.camera.matrix(), tick_time(frame), dogs.options);
                       gl.Flush();
                   }
                   gl.Finish();
               }) /
               frames;
    };
    run(2);
    const int frames = std::clamp(static_cast<int>(150 / run(1)), 1, 50);
    return median_of({run(frames), run(frames), run(frames)});
}

} // namespace

Table measure_choices(const Sheet& sheet) {
    Headless target;
    const detail::Device gl(target.loader());
    // Fewer where a million would take minutes.
    const std::size_t count = gl.has(detail::Quirk::software_rasteriser) ? 20'000 : 1'000'000;
    std::array crowds{Dogs(sheet, count, 0.03F), Dogs(sheet, count, 0.03F, Feature::sorted),
                      Dogs(sheet, count / 20, 1)};
    Table table{fmt::format("Milliseconds a frame on {}", gl.names.renderer),
                {{"Choice", fmt::format("{} specks", count), "The same, sorted",
                  fmt::format("A pile of {} dogs", count / 20)}}};
    for (const Choice& choice : choices_for(gl)) {
        std::vector<std::string>& row = table.rows.emplace_back(1, choice.name);
        for (Dogs& dogs : crowds) {
            Renderer renderer = detail::tuned_renderer(target.loader(), choice.options, choice.tuning);
            dogs.join(renderer);
            row.push_back(number(frame_ms(target, gl, renderer, dogs)));
        }
    }
    return table;
}

} // namespace flipbook::bench
