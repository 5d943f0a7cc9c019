#include "dogs.hpp"
#include "measures.hpp"
#include "support/gl_spy.hpp"
#include "timing.hpp"

#include <flipbook/window.hpp>

namespace flipbook::bench {

Table measure_hitches(const Sheet& sheet) {
    Headless target;
    const detail::Device gl(target.loader());
    Table table{"1,000 frames of 100 dogs, through every feature in turn: the time inside the draw",
                {{"Path", "Warm-up, ms", "Median, ms", "Slowest, ms", "Shaders compiled"}}};
    for (const RenderPath path : {RenderPath::gpu, RenderPath::software}) {
        Renderer renderer(test::GlSpy::loader(target.loader()), {.path = path});
        std::vector<Dogs> crowds;
        for (std::size_t i = 0; i < feature_names.size(); ++i) {
            crowds.emplace_back(sheet, 100, 0.25F, static_cast<Feature>(i)).join(renderer);
        }
        const double warm_up = time_of([&] {
            renderer.warm_up();
            renderer.warm_up({Filter::smooth});
            gl.Finish();
        });
        std::vector<double> times;
        const test::GlSpy::Log log = test::GlSpy::watch([&] {
            for (std::size_t frame = 0; frame < 1000; ++frame) {
                const Dogs& dogs = crowds[frame / 100];
                target.clear();
                times.push_back(time_of([&] {
                    renderer.draw(dogs.sprites, dogs.camera.matrix(), tick_time(static_cast<int>(frame)), dogs.options);
                }));
                gl.Finish();
            }
        });
        table.rows.push_back({path == RenderPath::gpu ? "GPU" : "Software", number(warm_up), number(median_of(times)),
                              number(*std::max_element(times.begin(), times.end())),
                              std::to_string(log.count("glCompileShader"))});
    }
    return table;
}

} // namespace flipbook::bench
