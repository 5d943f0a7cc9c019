#include "gl/device.hpp"
#include "measures.hpp"
#include "timing.hpp"
#include "workload.hpp"

#include <flipbook/compose.hpp>
#include <flipbook/window.hpp>

#include <fmt/format.h>

namespace flipbook::bench {
namespace {

constexpr int group_count = 1000;
constexpr int group_size = 20;

/// Each is a row of small dogs. The clip cuts into them all and hides none, so both ways draw as many.
void fill_with_rows(SpriteList& list, const Sprite& dog, bool as_groups) {
    list.clear();
    const auto add_row = [&](Vec2 start) {
        Sprite sprite = dog;
        for (int i = 0; i < group_size; ++i) {
            sprite.position = start + Vec2{2 * i, 0};
            list.add(sprite);
        }
    };
    for (int row = 0; row < group_count; ++row) {
        const Vec2 start{10 + row % 25 * 50, 10 + (row - row % 25) * 0.7};
        if (as_groups) {
            const GroupScope scope = list.group({.position = start, .clip = FloatRect{0, -1, 2 * group_size, 2}});
            add_row({});
        } else {
            add_row(start);
        }
    }
}

} // namespace

Table measure_groups(const Sheet& sheet) {
    const Headless target({.size = screen});
    Renderer renderer(target.loader(), {.path = RenderPath::gpu});
    const Art art = renderer.load(sheet);
    const Sprite dog = art.sprite(0, {}, {.scale = {0.03, 0.03}});
    Table table{
        "1,000 clipped groups of 20 sprites, beside the same sprites in no group. The time includes filling the list",
        {{"Order", "Ungrouped, ms", "Grouped, ms", "Grouped over ungrouped", "The same for the draw alone",
          "Bytes a sprite", "Draw calls"}}};
    for (const Sort sort : {Sort::layer, Sort::y}) {
        std::array<SpriteList, 2> lists;
        std::array<std::vector<double>, 2> times;
        std::vector<double> ratios;
        std::vector<double> draw_ratios;
        DrawStats stats;
        for (int frame = 0; frame < 201; ++frame) {
            std::array<double, 2> draw_ms{};
            for (const std::size_t way : {0, 1}) {
                const double filling_ms = time_of([&] { fill_with_rows(lists[way], dog, way == 1); });
                draw_ms[way] = time_of(
                    [&] { stats = renderer.draw(lists[way], ortho(screen), tick_time(frame), {.sort = sort}); });
                times[way].push_back(filling_ms + draw_ms[way]);
                if (stats.drawn != std::size_t{group_count} * group_size) {
                    throw std::runtime_error("the two ways must draw every sprite");
                }
            }
            ratios.push_back(times[1].back() / times[0].back());
            draw_ratios.push_back(draw_ms[1] / draw_ms[0]);
        }
        table.rows.push_back({sort == Sort::y ? "Sorted by y" : "Unsorted", number(median_of(times[0])),
                              number(median_of(times[1])), number(median_of(ratios)), number(median_of(draw_ratios)),
                              number(static_cast<double>(stats.upload_bytes) / static_cast<double>(stats.drawn)),
                              std::to_string(stats.draw_calls)});
    }
    return table;
}

} // namespace flipbook::bench
