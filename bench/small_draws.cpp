#include "bare_quads.hpp"
#include "dogs.hpp"
#include "measures.hpp"
#include "support/gl_spy.hpp"
#include "timing.hpp"
#include "workload.hpp"

#include <flipbook/window.hpp>

namespace flipbook::bench {

Table measure_small_draws(const Sheet& sheet) {
    constexpr int draws = 5000;
    const Headless target;
    const detail::Device gl(target.loader());
    const BareQuads bare(gl, sheet.image(0));
    Table table{"A draw of one sprite, beside a bare GL draw of one quad with its corners and tint as uniforms",
                {{"Draw", "µs", "Bare draws", "GL calls", "Queries", "Buffer bytes made, after a draw of a million"}}};
    Renderer renderer(target.loader(), {.path = RenderPath::gpu});
    Renderer spied(test::GlSpy::loader(target.loader()), {.path = RenderPath::gpu});
    Dogs one(sheet, 1, 0.1F);
    Dogs crowd(sheet, 1'000'000, 0.01F);
    one.join(renderer);
    const Mat4 view = one.camera.matrix();
    for (const bool restores : {true, false}) {
        const DrawOptions options{.restore_state = restores,
                                  .target = restores ? std::nullopt : std::optional(DrawTarget{screen})};
        std::vector<double> times;
        std::vector<double> ratios;
        for (int round = 0; round < 21; ++round) {
            bare.use();
            const double bare_ms = time_of([&] {
                for (int i = 0; i < draws; ++i) {
                    bare.draw({{{{{i, 0}, {i + 9, 0}, {i + 9, 9}, {i, 9}}}, {}}}, {});
                }
            });
            gl.Finish();
            times.push_back(time_of([&] {
                for (int i = 0; i < draws; ++i) {
                    renderer.draw(one.sprites, view, tick_time(i), options);
                }
            }));
            ratios.push_back(times.back() / bare_ms);
            gl.Finish();
        }
        spied = Renderer(test::GlSpy::loader(target.loader()), {.path = RenderPath::gpu});
        crowd.join(spied);
        spied.draw(crowd.sprites, view, {}, options);
        const auto draw_one = [&] { spied.draw({crowd.sprites.data(), 1}, view, {}, options); };
        const std::size_t allocated = test::GlSpy::watch(draw_one).allocated_bytes;
        const test::GlSpy::Log log = test::GlSpy::watch(draw_one);
        table.rows.push_back({restores ? "Restoring the host's state" : "With `restore_state` off and a `target`",
                              number(median_of(times) * 1000 / draws), number(median_of(ratios)),
                              std::to_string(log.count()), std::to_string(log.queries()), std::to_string(allocated)});
    }
    return table;
}

} // namespace flipbook::bench
