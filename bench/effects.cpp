#include "gl/device.hpp"
#include "measures.hpp"
#include "timing.hpp"
#include "workload.hpp"

#include <flipbook/compose.hpp>
#include <flipbook/window.hpp>

#include <fmt/format.h>

namespace flipbook::bench {

Table measure_effects(const Sheet& sheet) {
    Headless window({.size = screen});
    const detail::Device gl(window.loader());
    Renderer renderer(window.loader(), {.occlusion = false});
    const Art dog = renderer.load(sheet);
    const Font smooth_font = Font::built_in({.filter = Filter::smooth});
    RenderTarget target(renderer, screen);
    std::vector<Light> lights;
    const auto place = [](int i) { return Vec2{i * 317 % screen.width, i * 131 % screen.height}; };
    SpriteList list;
    const auto draw = [&](
                          const DrawOptions& options = {}, const std::function<void()>& add_more = [] {}) {
        list.clear();
        for (int i = 0; i < 300; ++i) {
            list.add(dog.sprite({.position = place(i)}));
        }
        add_more();
        renderer.draw(list, ortho(screen), {}, options);
    };
    const auto add_group = [&](const Group& group) {
        const GroupScope scope = list.group(group);
        list.add(dog.sprite());
    };
    const auto through_target = [&](const std::function<void()>& effect) {
        target.paint({0, 0, 0}, draw);
        effect();
        renderer.draw(target.sprite({.position = Vec2{screen.width, screen.height} / 2}), ortho(screen), {});
    };
    const std::vector<std::pair<const char*, std::function<void()>>> frames{
        {"The dogs alone", draw},
        {"With a word whose font is smooth", [&] { draw({}, [&] { smooth_font.add(list, {}, "Score"); }); }},
        {"With a group", [&] { draw({}, [&] {
                                   add_group({.position = {8, 8}});
                               }); }},
        {"With a clipped group", [&] { draw({}, [&] {
                                           add_group({.clip = FloatRect{0, 0, 20, 20}});
                                       }); }},
        {"With a circle", [&] { draw({}, [&] { add_circle(list, {}, 20); }); }},
        {"With 100 moving lights of radius 100",
         [&] {
             const float shift = lights.empty() ? 0 : 1 - lights[0].position.x;
             lights.clear();
             for (int i = 0; i < 100; ++i) {
                 lights.push_back({place(i) + Vec2{shift, 0}});
             }
             draw({.lighting = Lighting{.lights = lights}});
         }},
        {"Through a target, drawn as a sprite", [&] { through_target([] {}); }},
        {"The same, with a blur of 4", [&] { through_target([&] { target.blur(4); }); }},
        {"The same, with a glow of 32", [&] { through_target([&] { target.glow({.radius = 32}); }); }}};
    const int queued = gl.has(detail::Quirk::software_rasteriser) ? 1 : 100;
    std::vector<std::vector<double>> times(frames.size());
    // The medians pass over the first round, which compiles.
    for (int round = 0; round < 9; ++round) {
        for (std::size_t i = 0; i < frames.size(); ++i) {
            times[i].push_back(time_of([&] {
                                   for (int frame = 0; frame < queued; ++frame) {
                                       window.clear();
                                       frames[i].second();
                                   }
                                   gl.Finish();
                               }) /
                               queued);
        }
    }
    Table table{fmt::format("A whole frame of 300 dogs on {}, with no occlusion", gl.names.renderer),
                {{"Frame", "ms", "Beside the dogs alone"}}};
    for (std::size_t i = 0; i < frames.size(); ++i) {
        table.rows.push_back(
            {frames[i].first, number(median_of(times[i])), number(median_of(times[i]) / median_of(times[0]))});
    }
    return table;
}

} // namespace flipbook::bench
