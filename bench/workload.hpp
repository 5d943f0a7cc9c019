#pragma once

// What every contender is handed, as one file. peers/love/main.lua declares the same structs.

#include <flipbook/image.hpp>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <stdexcept>

namespace flipbook::bench {

constexpr Size screen{1280, 720};
constexpr Color backdrop{116, 178, 96, 255};
/// 15 frames a second, at 60 ticks.
constexpr int ticks_a_frame = 4;

/// A frame in the atlas, and where its top left lies from the sprite's position.
struct Cell {
    float u, v, width, height, left, top;
};

struct Row {
    std::uint32_t first, count;
};

struct Actor {
    float x, y, scale_x, scale_y, rotation;
    Color tint;
    std::uint32_t row, phase;
};

/// In eighths of a pixel, and radians, for each tick.
struct Pace {
    std::int32_t x, y, dx, dy;
    float turn;
};

struct Header {
    Size atlas;
    /// The actors roam over this many screens each way.
    std::int32_t span;
    std::int32_t sorted;
    std::uint32_t cells, rows, actors;
    /// No frame reaches farther from its sprite's position.
    float reach;
};

struct Workload {
    Header header{};
    std::vector<Cell> cells;
    std::vector<Row> rows;
    std::vector<Actor> actors;
    std::vector<Pace> motions;
    /// Straight alpha.
    Image atlas;

    void save(const std::string& path) {
        header.atlas = atlas.size;
        header.cells = static_cast<std::uint32_t>(cells.size());
        header.rows = static_cast<std::uint32_t>(rows.size());
        header.actors = static_cast<std::uint32_t>(actors.size());
        std::ofstream file(path, std::ios::binary);
        transfer(path, [&](char* bytes, std::size_t count) {
            return file.write(bytes, static_cast<std::streamsize>(count)).good();
        });
    }

    void load(const std::string& path) {
        std::ifstream file(path, std::ios::binary);
        transfer(path, [&](char* bytes, std::size_t count) {
            return file.read(bytes, static_cast<std::streamsize>(count)).good();
        });
    }

    /// A sixteenth off the grid of eighths, no pixel centre is a tie between two texels.
    void move(int tick) {
        const auto place = [&](int eighths, int length) {
            const int field = length * header.span * 8;
            const int wrapped = (eighths % field + field) % field - (field - length * 8) / 2;
            return static_cast<float>(wrapped) / 8 + 1.0F / 16;
        };
        for (std::size_t i = 0; i < actors.size(); ++i) {
            const Pace& motion = motions[i];
            actors[i].x = place(motion.x + motion.dx * tick, screen.width);
            actors[i].y = place(motion.y + motion.dy * tick, screen.height);
            actors[i].rotation = motion.turn * static_cast<float>(tick + static_cast<int>(actors[i].phase) + 1);
        }
    }

    /// A peer's share of the work: cull, sort and find each frame. Calls `visit(actor, cell)`, back to front.
    template <class Visit> void for_each_sprite(int tick, Visit visit) {
        const auto show = [&](const Actor& actor) {
            const Row row = rows[actor.row];
            visit(actor,
                  cells[row.first + (static_cast<std::uint32_t>(tick) + actor.phase) / ticks_a_frame % row.count]);
        };
        if (header.sorted != 0) {
            order_.clear();
            for (const Actor& actor : actors) {
                order_.emplace_back(actor.y, &actor);
            }
            std::sort(order_.begin(), order_.end());
            std::for_each(order_.begin(), order_.end(), [&](const auto& entry) { show(*entry.second); });
        } else if (header.span > 1) {
            const Vec2 middle{screen.width / 2, screen.height / 2};
            const Vec2 limit = middle + Vec2{header.reach, header.reach};
            for (const Actor& actor : actors) {
                // One branch that is rarely taken, in place of two that are hard to predict.
                if (std::max(std::abs(actor.x - middle.x) - limit.x, std::abs(actor.y - middle.y) - limit.y) < 0) {
                    show(actor);
                }
            }
        } else {
            std::for_each(actors.begin(), actors.end(), show);
        }
    }

private:
    template <class Move> void transfer(const std::string& path, Move move_bytes) {
        bool good = move_bytes(reinterpret_cast<char*>(&header), sizeof header);
        const auto list = [&](auto& items, std::size_t count) {
            items.resize(good ? count : 0);
            good = good && move_bytes(reinterpret_cast<char*>(items.data()), count * sizeof items[0]);
        };
        atlas.size = header.atlas;
        list(cells, header.cells);
        list(rows, header.rows);
        list(actors, header.actors);
        list(motions, header.actors);
        list(atlas.pixels, static_cast<std::size_t>(atlas.size.width) * atlas.size.height);
        if (!good) {
            throw std::runtime_error(path + ": cannot read or write the scene");
        }
    }

    std::vector<std::pair<float, const Actor*>> order_;
};

/// Clockwise from the top left.
inline std::array<Vec2, 4> corners_of(const Actor& actor, const Cell& cell) {
    const Vec2 turn = actor.rotation == 0 ? Vec2{1, 0} : Vec2{std::cos(actor.rotation), std::sin(actor.rotation)};
    const Vec2 across = turn * actor.scale_x;
    const Vec2 down = Vec2{-turn.y, turn.x} * actor.scale_y;
    const Vec2 first = Vec2{actor.x, actor.y} + across * cell.left + down * cell.top;
    const Vec2 second = first + across * cell.width;
    return {first, second, second + down * cell.height, first + down * cell.height};
}

inline std::array<Vec2, 4> texels_of(const Cell& cell) {
    return {{{cell.u, cell.v},
             {cell.u + cell.width, cell.v},
             {cell.u + cell.width, cell.v + cell.height},
             {cell.u, cell.v + cell.height}}};
}

} // namespace flipbook::bench
