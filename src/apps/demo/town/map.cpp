#include "apps/demo/town/map.hpp"

#include "apps/demo/town/chance.hpp"

#include <algorithm>
#include <cmath>

namespace flipbook::app::town {
namespace {

constexpr int square_side = 4;
constexpr Size map_squares{map_cells.width * tile_side / square_side, map_cells.height* tile_side / square_side};

// Frames of town/tiles.png. Each of the three grounds has five shapes from its first.
constexpr int tiles_a_row = 6;
constexpr std::uint16_t first_road = 6, deck = 11, first_paving = 12, railing = 17, first_water = 18;
constexpr std::uint16_t whole_shape = 4;

constexpr std::array<Rect, 2> bridges{{{46, 28, 8, 3}, {46, 42, 9, 3}}};

bool holds(Rect rect, int x, int y) {
    return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}

// These three tell of the corners between cells.

bool is_water(int x, int y) {
    return std::abs(x - 50.2 - 1.6 * std::sin((y - 29) * 0.22)) < 2.1 || std::hypot((x - 17) * 0.6, y - 37) < 3.6 ||
           std::hypot((x - 55) * 0.7, y - 11) < 4.4;
}

bool is_paving(int x, int y) {
    return holds({35, 26, 10, 8}, x, y);
}

bool is_road(int x, int y) {
    constexpr std::array<Rect, 6> roads{
        {{4, 29, 73, 2}, {40, 5, 2, 47}, {10, 43, 60, 2}, {10, 16, 32, 2}, {26, 16, 2, 29}, {64, 20, 2, 25}}};
    return std::any_of(roads.begin(), roads.end(), [&](Rect road) { return holds(road, x, y); });
}

/// The shape and the flips that cover just those corners of a cell that are inside.
MapTile edge_tile(bool (*is_inside)(int, int), int x, int y, std::uint16_t first) {
    // A bit for each corner, row by row.
    constexpr std::array<int, 5> shapes{0b0001, 0b0011, 0b1001, 0b0111, 0b1111};
    for (int choice = 0; choice < 8 * std::ssize(shapes); ++choice) {
        const int flips = choice % 8;
        bool fits = true;
        for (int corner = 0; corner < 4; ++corner) {
            const int mirrored = corner ^ (flips & 3);
            const int source = (flips & 4) != 0 ? (mirrored >> 1 | (mirrored & 1) << 1) : mirrored;
            fits = fits && is_inside(x + corner % 2, y + corner / 2) == ((shapes[choice / 8] >> source & 1) != 0);
        }
        if (fits) {
            return {static_cast<std::uint16_t>(first + choice / 8), (flips & 1) != 0, (flips & 2) != 0,
                    (flips & 4) != 0};
        }
    }
    return {};
}

Ground bare_ground_at(Vec2 point) {
    const Vec2 cell = point * (1.0F / tile_side);
    if (std::any_of(bridges.begin(), bridges.end(),
                    [&](Rect bridge) { return holds(bridge, static_cast<int>(cell.x), static_cast<int>(cell.y)); })) {
        return Ground::road;
    }
    const int x = static_cast<int>(std::lround(cell.x));
    const int y = static_cast<int>(std::lround(cell.y));
    return is_water(x, y)    ? Ground::water
           : is_paving(x, y) ? Ground::paving
           : is_road(x, y)   ? Ground::road
                             : Ground::grass;
}

} // namespace

Map::Map() : layers_(4, TileLayer(map_cells)) {
    ground_.reserve(static_cast<std::size_t>(map_squares.width) * map_squares.height);
    for (int y = 0; y < map_squares.height; ++y) {
        for (int x = 0; x < map_squares.width; ++x) {
            ground_.push_back(bare_ground_at(Vec2{x + 0.5, y + 0.5} * square_side));
        }
    }
    lay_tiles();
    build();
    plant();
}

void Map::lay_tiles() {
    Chance chance(1);
    for (int y = 0; y < map_cells.height; ++y) {
        for (int x = 0; x < map_cells.width; ++x) {
            const int grass = chance.below(14) == 0 ? 4 + chance.below(2) : chance.below(4);
            layers_[0].at(x, y) = {static_cast<std::uint16_t>(grass), chance.below(2) == 0};
            layers_[1].at(x, y) = edge_tile(is_road, x, y, first_road);
            MapTile water = edge_tile(is_water, x, y, first_water);
            if (water.frame == first_water + whole_shape) {
                water = {static_cast<std::uint16_t>(water.frame + chance.below(2)), chance.below(2) == 0};
            }
            layers_[2].at(x, y) = water != MapTile{} ? water : edge_tile(is_paving, x, y, first_paving);
            for (const Rect bridge : bridges) {
                if (holds(bridge, x, y)) {
                    layers_[3].at(x, y) = {.frame = y == bridge.y + 1 ? deck : railing, .flip_y = y > bridge.y + 1};
                }
            }
        }
    }
}

void Map::build() {
    constexpr std::array<Vec2, 19> houses{{{520, 412},
                                           {596, 384},
                                           {706, 400},
                                           {900, 440},
                                           {976, 436},
                                           {1100, 440},
                                           {350, 440},
                                           {270, 436},
                                           {150, 440},
                                           {220, 232},
                                           {310, 228},
                                           {490, 232},
                                           {580, 228},
                                           {500, 664},
                                           {584, 660},
                                           {720, 664},
                                           {950, 660},
                                           {1110, 560},
                                           {1030, 300}}};
    for (const Vec2 at : houses) {
        place({PropKind::house, at, static_cast<int>(props_.size())});
    }
    place({PropKind::stall, stall_spot + Vec2{0, 10}});
    place({PropKind::fountain, {648, 500}});
    constexpr std::array<Vec2, 16> lamps{{{560, 446},
                                          {726, 446},
                                          {560, 536},
                                          {716, 536},
                                          {868, 446},
                                          {452, 500},
                                          {310, 500},
                                          {190, 500},
                                          {1004, 500},
                                          {1140, 500},
                                          {676, 300},
                                          {400, 244},
                                          {264, 292},
                                          {676, 670},
                                          {400, 670},
                                          {1000, 722}}};
    for (const Vec2 at : lamps) {
        place({PropKind::lamp, at});
    }
    for (const Vec2 start : {Vec2{464, 560}, {456, 436}, {872, 520}, {200, 520}, {700, 590}}) {
        for (int post = 0; post < 4; ++post) {
            place({PropKind::fence, start + Vec2{post * 16, 0}});
        }
    }
}

void Map::plant() {
    Chance chance(2);
    for (int attempt = 0; attempt < 2600; ++attempt) {
        const Vec2 at{chance.below(static_cast<int>(map_size.x)), chance.below(static_cast<int>(map_size.y))};
        const Vec2 to_edge{std::min(at.x, map_size.x - at.x), std::min(at.y, map_size.y - at.y)};
        const bool in_woods = std::min(to_edge.x, to_edge.y) < 90;
        const auto is_lawn = [&](Vec2 step) { return ground_at(at + step) == Ground::grass; };
        const auto crowds = [&](const Prop& prop) {
            const bool is_plant = prop.kind == PropKind::tree || prop.kind == PropKind::bush;
            const float room = prop.kind == PropKind::house ? 54.0F : is_plant && !in_woods ? 46.0F : 22.0F;
            return std::abs(prop.at.x - at.x) < room && std::abs(prop.at.y - at.y) < room;
        };
        const std::array<Vec2, 5> around{{{0, 8}, {-14, 0}, {14, 0}, {0, -14}, {0, -30}}};
        if (std::all_of(around.begin(), around.end(), is_lawn) && std::none_of(props_.begin(), props_.end(), crowds)) {
            place({chance.below(in_woods ? 8 : 2) == 0 ? PropKind::bush : PropKind::tree, at, chance.below(8)});
        }
    }
}

void Map::place(const Prop& prop) {
    constexpr std::array<Size, prop_kinds> footprints{
        {{64, 34}, {12, 6}, {18, 6}, {6, 4}, {18, 4}, {50, 18}, {44, 20}}};
    const Size size = footprints[static_cast<std::size_t>(prop.kind)];
    const bool is_low = prop.kind == PropKind::fence || prop.kind == PropKind::bush;
    const int left = static_cast<int>(prop.at.x) - size.width / 2;
    const int bottom = static_cast<int>(prop.at.y);
    for (int y = (bottom - size.height) / square_side; y <= bottom / square_side; ++y) {
        for (int x = left / square_side; x <= (left + size.width) / square_side; ++x) {
            ground_.at(y * map_squares.width + x) = is_low ? Ground::hurdle : Ground::wall;
        }
    }
    props_.push_back(prop);
}

Ground Map::ground_at(Vec2 point) const {
    if (!(point.x >= 0 && point.y >= 0 && point.x < map_size.x && point.y < map_size.y)) {
        return Ground::wall;
    }
    return ground_[static_cast<int>(point.y) / square_side * map_squares.width +
                   static_cast<int>(point.x) / square_side];
}

TilesetOptions Map::tile_animations() {
    TilesetOptions options;
    for (int first = first_water; first < first_water + tiles_a_row; ++first) {
        options.animations.push_back(
            {.frames = {first, first + tiles_a_row, first + 2 * tiles_a_row, first + 3 * tiles_a_row},
             .durations = {FrameTime::ms(220)}});
    }
    return options;
}

} // namespace flipbook::app::town
