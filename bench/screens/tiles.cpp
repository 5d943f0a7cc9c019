// A map of 4096×4096 tiles of 16 pixels that scrolls at about 430 pixels a second. Tiles are flipped at random, and one
// in eight is animated.

#include "contest.hpp"

#include <map>
#include <random>
#include <utility>

namespace flipbook::bench {
namespace {

constexpr int side = 16;
constexpr int chunk_cells = 32;
constexpr int still_tiles = 28;
/// The frames after the still ones are one animation.
constexpr int phases = 4;
constexpr int ticks_a_phase = 12;

struct World {
    World() {
        std::mt19937 dice(1);
        for (Color& pixel : art.pixels) {
            pixel = std::bit_cast<Color>(static_cast<std::uint32_t>(dice()) | 0xFF000000);
        }
        for (int y = 0; y < layer.size().height; ++y) {
            for (int x = 0; x < layer.size().width; ++x) {
                const auto bits = static_cast<std::uint32_t>(dice());
                layer.at(x, y) = {static_cast<std::uint16_t>(std::min<int>(bits & 31, still_tiles)), (bits & 32) != 0,
                                  (bits & 64) != 0};
            }
        }
        if (!texture.create(art.size.width, art.size.height)) {
            throw std::runtime_error("SFML cannot make the texture");
        }
        texture.update(&art.pixels[0].r);
    }

    static Rect seen(int tick) { return {1000 + 6 * tick, 1000 + 4 * tick, screen_size.width, screen_size.height}; }
    /// In squares of so many pixels.
    static Rect covering(Rect pixels, int square) {
        const int left = pixels.x / square;
        const int top = pixels.y / square;
        return {left, top, (pixels.x + pixels.width - 1) / square + 1 - left,
                (pixels.y + pixels.height - 1) / square + 1 - top};
    }
    static Camera camera(int tick) {
        return {screen_size, Vec2{seen(tick).x, seen(tick).y} + Vec2{screen_size.width, screen_size.height} * 0.5F};
    }
    [[nodiscard]] sf::RenderStates states(int tick) const {
        sf::RenderStates states(&texture);
        states.transform.translate(static_cast<float>(-seen(tick).x), static_cast<float>(-seen(tick).y));
        return states;
    }

    /// `wanted` says whether to take a tile, given whether it is animated.
    template <class Wanted> sf::Vertex* write_tiles(sf::Vertex* vertex, Rect cells, int phase, Wanted wanted) const {
        for (int y = cells.y; y < cells.y + cells.height; ++y) {
            const MapTile* tile = &layer.at(cells.x, y);
            for (int x = cells.x; x < cells.x + cells.width; ++x, ++tile) {
                if (wanted(tile->frame == still_tiles)) {
                    const int frame = tile->frame + (tile->frame == still_tiles ? phase : 0);
                    const int flip_x = tile->flip_x ? 1 : 0;
                    const int flip_y = tile->flip_y ? 1 : 0;
                    const sf::IntRect texels((frame + flip_x) * side, flip_y * side, (1 - 2 * flip_x) * side,
                                             (1 - 2 * flip_y) * side);
                    vertex = write_quad(vertex, sf::FloatRect(sf::IntRect(x * side, y * side, side, side)),
                                        corners_of(sf::FloatRect(texels)));
                }
            }
        }
        return vertex;
    }

    Image art{{(still_tiles + phases) * side, side}};
    TileLayer layer{{4096, 4096}};
    sf::Texture texture;
};

/// Holds something for each chunk in view. It is made as the chunk comes, and handed back as it goes.
template <class Held> class Chunks {
public:
    template <class Make, class Drop> void follow(int tick, Make make, Drop drop) {
        const Rect wanted = World::covering(World::seen(tick), chunk_cells * side);
        if (std::exchange(range_, wanted) == wanted) {
            return;
        }
        for (auto chunk = held.begin(); chunk != held.end();) {
            const auto [x, y] = chunk->first;
            if (x < wanted.x || y < wanted.y || x >= wanted.x + wanted.width || y >= wanted.y + wanted.height) {
                drop(chunk->second);
                chunk = held.erase(chunk);
            } else {
                ++chunk;
            }
        }
        for (int y = wanted.y; y < wanted.y + wanted.height; ++y) {
            for (int x = wanted.x; x < wanted.x + wanted.width; ++x) {
                if (const auto [chunk, is_new] = held.try_emplace({x, y}); is_new) {
                    make(Rect{x * chunk_cells, y * chunk_cells, chunk_cells, chunk_cells}, chunk->second);
                }
            }
        }
    }

    std::map<std::pair<int, int>, Held> held;

private:
    Rect range_;
};

using SharedWorld = std::shared_ptr<const World>;

Way with_tileset_add(Renderer& renderer, const SharedWorld& world, const Tileset& tileset) {
    return {"flipbook, `Tileset::add`", true, [&renderer, world, tileset, list = SpriteList()](int tick) mutable {
                list.clear();
                tileset.add(list, {}, world->layer, World::camera(tick));
                renderer.draw(list, World::camera(tick).matrix(), tick_time(tick), as_the_only_renderer);
            }};
}

Way with_resident_chunks(Renderer& renderer, const SharedWorld& world, const Tileset& tileset) {
    using Ids = std::vector<SpriteId>;
    return {"flipbook, chunks in a `Crowd`", true,
            [world, tileset, crowd = std::make_shared<Crowd>(renderer), chunks = Chunks<Ids>(),
             list = SpriteList()](int tick) mutable {
                const auto make = [&](Rect cells, Ids& ids) {
                    list.clear();
                    tileset.add_cells(list, {}, world->layer, cells);
                    ids = crowd->add_all(list);
                };
                chunks.follow(tick, make, [&](const Ids& ids) {
                    std::for_each(ids.begin(), ids.end(), [&](SpriteId tile) { crowd->remove(tile); });
                });
                crowd->draw(World::camera(tick).matrix(), tick_time(tick), as_the_only_renderer);
            }};
}

Way with_vertex_array(sf::RenderWindow& window, const SharedWorld& world) {
    return {"SFML, one vertex array of the tiles in view", false,
            [&window, world, vertices = std::vector<sf::Vertex>(std::size_t{81} * 46 * 4)](int tick) mutable {
                const sf::Vertex* end =
                    world->write_tiles(vertices.data(), World::covering(World::seen(tick), side),
                                       tick / ticks_a_phase % phases, [](bool /*moves*/) { return true; });
                window.draw(vertices.data(), end - vertices.data(), sf::Quads, world->states(tick));
            }};
}

/// A chunk's buffer holds its still tiles, and then its animated ones once for each phase.
Way with_vertex_buffers(sf::RenderWindow& window, const SharedWorld& world) {
    struct Buffer {
        sf::VertexBuffer vertices{sf::Quads, sf::VertexBuffer::Static};
        std::size_t still = 0;
    };
    return {"SFML, chunks in `sf::VertexBuffer`s", false,
            [&window, world, chunks = std::make_shared<Chunks<Buffer>>(),
             room = std::vector<sf::Vertex>(std::size_t{chunk_cells} * chunk_cells * phases * 4)](int tick) mutable {
                const auto make = [&](Rect cells, Buffer& buffer) {
                    sf::Vertex* end = world->write_tiles(room.data(), cells, 0, std::logical_not());
                    buffer.still = end - room.data();
                    for (int phase = 0; phase < phases; ++phase) {
                        end = world->write_tiles(end, cells, phase, std::identity());
                    }
                    buffer.vertices.create(end - room.data());
                    buffer.vertices.update(room.data());
                };
                chunks->follow(tick, make, [](const Buffer& /*buffer*/) {});
                const sf::RenderStates states = world->states(tick);
                for (const auto& [place, buffer] : chunks->held) {
                    const std::size_t moving = (buffer.vertices.getVertexCount() - buffer.still) / phases;
                    window.draw(buffer.vertices, 0, buffer.still, states);
                    window.draw(buffer.vertices, buffer.still + tick / ticks_a_phase % phases * moving, moving, states);
                }
            }};
}

} // namespace

Contest tile_contest(sf::RenderWindow& window, Renderer& renderer) {
    const SharedWorld world = std::make_shared<World>();
    const Clip waves{.frames = {still_tiles, still_tiles + 1, still_tiles + 2, still_tiles + 3},
                     .durations = {FrameTime::ticks(ticks_a_phase)}};
    const Tileset tileset(Sheet::from_image(world->art, {.grid = {side, side}}), {.animations = {waves}});
    // In 256 ticks the view crosses a whole number of chunks each way.
    return {"A scrolling map",
            {with_tileset_add(renderer, world, tileset), with_resident_chunks(renderer, world, tileset),
             with_vertex_array(window, world), with_vertex_buffers(window, world)},
            256,
            true};
}

} // namespace flipbook::bench
