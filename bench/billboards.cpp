#include "dogs.hpp"
#include "measures.hpp"
#include "texture_meter.hpp"
#include "timing.hpp"

#include <flipbook/window.hpp>
#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>

#include <utility>

namespace flipbook::bench {

Table measure_billboards(const Sheet& sheet) {
    constexpr std::size_t count = 3000;
    const Headless target({.depth_buffer = true});
    const detail::Device gl(target.loader());
    Renderer renderer(TextureMeter::loader(target.loader()), {.path = RenderPath::gpu});
    Dogs dogs(sheet, count, 0.1F);
    dogs.join(renderer);
    Crowd crowd(renderer);
    std::vector<float> z;
    for (Sprite& dog : dogs.sprites) {
        z.push_back(-std::exchange(dog.position.y, 0));
        crowd.add(dog, z.back());
    }
    const glm::mat4 view = glm::perspective(1.0F, 16.0F / 9, 1.0F, 5000.0F) *
                           glm::lookAt(glm::vec3(640, 300, 800), {640, 0, -360}, {0, 1, 0});
    Table table{fmt::format("{} dogs at different depths ({})", count, gl.names.renderer),
                {{"Way", "CPU, ms", "Draw calls"}}};
    const auto add_row = [&](const char* name, auto draw) {
        int calls = 0;
        std::vector<double> times;
        for (int frame = 0; frame < 21; ++frame) {
            times.push_back(time_of([&] { calls = draw(tick_time(frame)); }));
            gl.Finish();
        }
        table.rows.push_back({name, number(median_of(times)), std::to_string(calls)});
    };
    add_row("A matrix and a draw for each", [&](Time now) {
        int calls = 0;
        for (std::size_t i = 0; i < count; ++i) {
            calls += renderer.draw({&dogs.sprites[i], 1}, glm::translate(view, {0, 0, z[i]}), now).draw_calls;
        }
        return calls;
    });
    add_row("Billboards", [&](Time now) {
        return renderer.draw(dogs.sprites, view, now, {.z = z, .facing = Facing::upright, .depth = Depth::write})
            .draw_calls;
    });
    add_row("Resident billboards", [&](Time now) {
        return crowd.draw(view, now, {.facing = Facing::upright, .depth = Depth::write}).draw_calls;
    });
    return table;
}

} // namespace flipbook::bench
