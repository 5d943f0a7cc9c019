#include "dogs.hpp"
#include "measures.hpp"
#include "support/gl_spy.hpp"
#include "timing.hpp"

#include <flipbook/window.hpp>

#include <fmt/format.h>

#include <cstring>

namespace flipbook::bench {
namespace {

struct Cost {
    double ms = 0;
    double copies = 0;
};

Cost cost_of(Dogs& dogs, Renderer& renderer, const detail::Device& gl, std::vector<Sprite>& copy) {
    dogs.join(renderer);
    std::vector<double> times;
    std::vector<double> ratios;
    for (int frame = 0; frame < 11; ++frame) {
        dogs.shuffle();
        const double copying =
            time_of([&] { std::memcpy(copy.data(), dogs.sprites.data(), million * sizeof(Sprite)); });
        times.push_back(
            time_of([&] { renderer.draw(dogs.sprites, dogs.camera.matrix(), tick_time(frame), dogs.options); }));
        ratios.push_back(times.back() / copying);
        gl.Finish();
    }
    return {median_of(times), median_of(ratios)};
}

} // namespace

Table measure_costs(const Sheet& sheet) {
    const Headless target;
    const detail::Device gl(target.loader());
    Table table{fmt::format("A million moving dogs on the GPU path ({}). A copy is a memcpy of their array.",
                            gl.names.renderer),
                {{"Scene", "CPU, ms", "Copies", fmt::format("With {} threads", usable_cores()), "Bytes a sprite",
                  "GL calls", "Draw calls"}}};
    std::vector<Sprite> copy(million);
    for (std::size_t i = 0; i < feature_names.size(); ++i) {
        Dogs dogs(sheet, million, 0.1F, static_cast<Feature>(i));
        Renderer alone(target.loader(), {.path = RenderPath::gpu});
        const Cost cost = cost_of(dogs, alone, gl, copy);
        Renderer threaded(target.loader(), {.threads = usable_cores(), .path = RenderPath::gpu});
        const Cost shared_cost = cost_of(dogs, threaded, gl, copy);

        Renderer spied(test::GlSpy::loader(target.loader()), {.path = RenderPath::gpu});
        dogs.join(spied);
        DrawStats stats;
        const auto draw = [&] { stats = spied.draw(dogs.sprites, dogs.camera.matrix(), {}, dogs.options); };
        draw();
        gl.Finish();
        const int calls = test::GlSpy::watch(draw).count();
        table.rows.push_back({std::string(feature_names[i]), number(cost.ms), number(cost.copies),
                              number(shared_cost.copies), std::to_string(stats.upload_bytes / stats.drawn),
                              std::to_string(calls), std::to_string(stats.draw_calls)});
    }
    return table;
}

} // namespace flipbook::bench
