#include "dogs.hpp"
#include "measures.hpp"
#include "timing.hpp"

#include <flipbook/level.hpp>
#include <flipbook/tiles.hpp>
#include <flipbook/window.hpp>
#include <fmt/format.h>
#include <gl/device.hpp>
#include <random>

namespace flipbook::bench {
namespace {

constexpr int tile_side = 16;
constexpr int tile_kinds = 32;

/// Random tiles, flipped at random.
TileLayer random_layer(int side) {
    std::mt19937 dice(1);
    TileLayer layer({side, side});
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const auto bits = static_cast<std::uint32_t>(dice());
            layer.at(x, y) = {static_cast<std::uint16_t>(bits % tile_kinds), (bits & 64) != 0, (bits & 128) != 0};
        }
    }
    return layer;
}

std::string cells_as_text(const TileLayer& layer) {
    std::string text;
    for (int y = 0; y < layer.size().height; ++y) {
        for (int x = 0; x < layer.size().width; ++x) {
            const MapTile tile = layer.at(x, y);
            const std::uint32_t gid = (tile.frame + 1U) | (tile.flip_x ? 1U << 31 : 0) | (tile.flip_y ? 1U << 30 : 0);
            text.append(fmt::format_int(gid).c_str()).append(",");
        }
    }
    text.pop_back();
    return text;
}

std::string as_tmx(const std::string& cells, int side, const char* orientation = "orthogonal") {
    return fmt::format(R"(<map orientation="{0}" width="{1}" height="{1}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.tga"/></tileset>
        <layer name="floor" width="{1}" height="{1}"><data encoding="csv">{2}</data></layer></map>)",
                       orientation, side, cells);
}

std::string as_tmj(const std::string& cells, int side) {
    return fmt::format(R"({{"orientation": "orthogonal", "width": {0}, "height": {0}, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{{"firstgid": 1, "tilewidth": 16, "tileheight": 16, "image": "tiles.tga"}}],
        "layers": [{{"type": "tilelayer", "width": {0}, "height": {0}, "data": [{1}]}}]}})",
                       side, cells);
}

/// One row of grey tiles.
std::string tiles_as_tga() {
    constexpr int width = tile_kinds * tile_side;
    std::string file{0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, width % 256, width / 256, tile_side, 0, 24, 0};
    return file.append(std::size_t{3} * width * tile_side, 'x');
}

Level level_in(const std::string& text, LevelOptions options = {}) {
    options.read_file = [&text, art = tiles_as_tga()](const std::filesystem::path& path) {
        const auto bytes = std::as_bytes(std::span(path == "map" ? text : art));
        return std::optional(std::vector(bytes.begin(), bytes.end()));
    };
    return Level::load("map", options);
}

} // namespace

Table measure_level_loading(const Sheet& /*sheet*/) {
    Table table{"Loading a map of one layer from memory",
                {{"Cells", "TMX, ms", "TMX, ns a cell", "JSON, ms", "JSON, ns a cell"}}};
    for (const int side : {512, 1024, 2048, 4096}) {
        const std::string cells = cells_as_text(random_layer(side));
        std::vector<std::string>& row = table.rows.emplace_back(1, fmt::format("{0}×{0}", side));
        for (const std::string& text : {as_tmx(cells, side), as_tmj(cells, side)}) {
            std::vector<double> times(3);
            std::generate(times.begin(), times.end(), [&] { return time_of([&] { level_in(text); }); });
            row.insert(row.end(), {number(median_of(times)), number(median_of(times) * 1e6 / side / side)});
        }
    }
    return table;
}

Table measure_level_scrolling(const Sheet& /*sheet*/) {
    constexpr int side = 4096;
    const Headless target({.size = screen});
    const detail::Device gl(target.loader());
    Renderer renderer(target.loader(), {.path = RenderPath::gpu});
    const TileLayer layer = random_layer(side);
    const std::string cells = cells_as_text(layer);
    const std::string art = tiles_as_tga();
    const Tileset tileset(Sheet::from_memory(std::as_bytes(std::span(art)), {.grid = {tile_side, tile_side}}));
    const std::array levels{level_in(as_tmx(cells, side)), level_in(as_tmx(cells, side), {.standing = {"floor"}}),
                            level_in(as_tmx(cells, side, "isometric"))};
    constexpr std::array names{"`Tileset::add`", "`Level::add`", "The same, as a standing layer",
                               "The same, isometric"};
    std::array<std::vector<double>, names.size()> times;
    std::array<SpriteList, names.size()> lists;
    for (int tick = 0; tick < 1000; ++tick) {
        const Camera camera{screen, {30'000 + 6 * tick, 30'000 + 4 * tick}};
        // Each way follows the others equally often.
        for (std::size_t turn = 0; turn < names.size(); ++turn) {
            const std::size_t way = (turn * (tick % 2 == 0 ? 1 : 3) + tick / 2) % names.size();
            SpriteList& list = lists[way];
            times[way].push_back(time_of([&] {
                list.clear();
                way == 0 ? tileset.add(list, {}, layer, camera) : levels[way - 1].add(list, camera);
                renderer.draw(list, camera, tick_time(tick));
            }));
            gl.Finish();
        }
    }
    Table table{fmt::format("Scrolling over 4096×4096 tiles of 16 pixels ({})", gl.names.renderer),
                {{"Way", "Sprites", "CPU, ms", "Beside `Tileset::add`"}}};
    for (std::size_t way = 0; way < names.size(); ++way) {
        table.rows.push_back({names[way], std::to_string(lists[way].size()), number(median_of(times[way])),
                              number(median_of(times[way]) / median_of(times[0]))});
    }
    return table;
}

} // namespace flipbook::bench
