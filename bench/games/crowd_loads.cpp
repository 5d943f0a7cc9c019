#include "loads.hpp"

#include <cmath>

namespace flipbook::bench {
namespace {

constexpr double one_percent = 0.01;

/// A crowd, and what its game keeps of it.
struct Army {
    explicit Army(Game& played) : game(played), crowd(played.renderer) {}

    template <class MakeUnit> void raise(std::size_t count, MakeUnit make_unit) {
        crowd.reserve(count);
        while (ids.size() < count) {
            const Sprite unit = make_unit();
            ids.push_back(crowd.add(unit));
            positions.push_back(unit.position);
        }
    }
    void walk(std::size_t first, std::size_t count) {
        const std::span<Vec2> walkers = std::span(positions).subspan(first, count);
        const auto turn = game.random();
        for (std::size_t i = 0; i < count; ++i) {
            walkers[i] += {static_cast<int>((i + turn) % 3) - 1, 1};
        }
        game.timed([&] { crowd.set_positions(walkers, first); });
    }
    void draw(const Camera& camera, ShaderId shader = {}) {
        game.timed_draw([&] { return crowd.draw(camera.matrix(), game.now, {.sort = Sort::y, .shader = shader}); });
    }

    Game& game;
    Crowd crowd;
    std::vector<SpriteId> ids;
    std::vector<Vec2> positions;
};

std::shared_ptr<Army> army_of(Game& game, std::size_t count) {
    auto army = std::make_shared<Army>(game);
    army->raise(count, [&] { return game.any_unit(); });
    return army;
}

/// What the game decides in one frame of a battle, before flipbook hears of it.
struct Orders {
    struct Order {
        std::size_t unit;
        SpriteId id;
        Sprite sprite;
    };
    std::vector<Order> changes;
    std::vector<Order> births;
};

void carry_out(Orders& orders, Army& army) {
    army.game.timed([&] {
        for (const Orders::Order& change : orders.changes) {
            army.crowd.set(change.id, change.sprite);
        }
        for (Orders::Order& birth : orders.births) {
            // One unit may be drawn twice in a frame.
            if (army.crowd.contains(birth.id)) {
                army.crowd.remove(birth.id);
                birth.id = army.crowd.add(birth.sprite);
            }
        }
    });
    for (const Orders::Order& birth : orders.births) {
        army.ids[birth.unit] = army.crowd.contains(birth.id) ? birth.id : army.ids[birth.unit];
    }
}

} // namespace

LoadMaker battle(Keeper keeper, std::size_t count, double share, double pace) {
    return [=](Game& game) -> Load {
        game.lay_out(count, share);
        std::vector<Sprite> units(count);
        std::generate(units.begin(), units.end(), [&] { return game.any_unit(); });
        const auto army = std::make_shared<Army>(game);
        army->raise(keeper == Keeper::crowd ? count : 0, [&] { return units[army->ids.size()]; });
        const auto births = static_cast<std::size_t>(static_cast<double>(count) * one_percent * pace);
        return [=, &game, units = std::move(units), orders = Orders{}](int /*frame*/) mutable {
            orders.changes.clear();
            orders.births.clear();
            for (game.frame.changes = 0; game.frame.changes < 3 * births; ++game.frame.changes) {
                const std::size_t unit = game.random() % count;
                const bool is_reborn = game.frame.changes >= 2 * births;
                units[unit] = is_reborn ? game.any_unit() : Sprite{game.id, game.any_clip(), units[unit].position};
                if (keeper == Keeper::crowd) {
                    (is_reborn ? orders.births : orders.changes).push_back({unit, army->ids[unit], units[unit]});
                }
            }
            if (keeper == Keeper::array) {
                game.timed_draw(
                    [&] { return game.renderer.draw(units, game.camera.matrix(), game.now, {.sort = Sort::y}); });
                return;
            }
            carry_out(orders, *army);
            army->draw(game.camera);
        };
    };
}

LoadMaker hero(std::size_t count) {
    return [=](Game& game) -> Load {
        game.lay_out(count, 1);
        return [=, &game, army = army_of(game, count)](int /*frame*/) {
            game.frame.changes = 1;
            army->walk(count / 2, 1);
            army->draw(game.camera);
        };
    };
}

LoadMaker still_world(std::size_t count, bool has_minimap) {
    return [=](Game& game) -> Load {
        game.lay_out(count, one_percent);
        return [=, &game, army = army_of(game, count)](int /*frame*/) {
            army->draw(game.camera);
            if (has_minimap) {
                army->draw(game.camera_for(1));
            }
        };
    };
}

LoadMaker march(std::size_t count, const Marching& how) {
    return [=](Game& game) -> Load {
        game.lay_out(count, one_percent);
        const auto walkers = army_of(game, how.apart ? how.walkers : count);
        const auto others = army_of(game, how.apart ? count - how.walkers : 0);
        return [=, &game](int frame) {
            for (std::size_t call = 0; frame % how.period == 0 && call < how.calls; ++call) {
                walkers->walk(call * (how.walkers / how.calls), how.walkers / how.calls);
            }
            game.camera.center.x += 10 / game.camera.zoom;
            Camera camera = game.camera;
            for (int i = 0; i < how.cameras; ++i, camera.center.x -= game.side / 4) {
                others->draw(camera);
                walkers->draw(camera);
            }
        };
    };
}

LoadMaker tour(std::size_t count, Oddity oddity) {
    return [=](Game& game) -> Load {
        // Each town is as dense as the one world, and the camera sees as many.
        const std::size_t towns = oddity == Oddity::far_towns ? 4 : 1;
        game.lay_out(count / towns, one_percent * static_cast<double>(towns));
        const auto any_town = [=, &game] { return Vec2{1e6F, -7e5F} * static_cast<float>(game.random() % towns); };
        const auto army = std::make_shared<Army>(game);
        army->raise(count, [&] {
            Sprite unit = game.any_unit();
            const bool is_parked = oddity == Oddity::parked && game.random() % 50 == 0;
            unit.position = is_parked ? Vec2{-1e6F, -1e6F} : unit.position + any_town();
            return unit;
        });
        if (oddity == Oddity::long_sprite || oddity == Oddity::long_sprite_removed) {
            army->crowd.set_scale(army->ids[0], {game.side / 4, 1});
            army->crowd.remove(oddity == Oddity::long_sprite ? SpriteId{} : army->ids[0]);
        }
        const ShaderId shader =
            game.renderer.compile("vec4 shade(vec2 at) { return sprite_color(at); }", {.margin = 2});
        return [=, &game](int /*frame*/) {
            game.camera.center = any_town() + Vec2{game.between(0.2F, 0.8F), game.between(0.2F, 0.8F)} * game.side;
            army->draw(game.camera, shader);
        };
    };
}

LoadMaker unloading(std::size_t count) {
    return [=](Game& game) -> Load {
        game.lay_out(count, one_percent);
        return [&game, army = army_of(game, count)](int /*frame*/) {
            const SheetId rare = game.renderer.upload(game.make_art(8, 1));
            army->crowd.set(army->ids[game.random() % army->ids.size()], {.sheet = rare});
            army->crowd.draw(game.camera.matrix(), game.now, {.sort = Sort::y});
            game.timed([&] { game.renderer.release(rare); });
            army->draw(game.camera);
        };
    };
}

LoadMaker growing(std::size_t count, bool reserves) {
    return [=](Game& game) -> Load {
        game.lay_out(count, one_percent);
        const auto army = std::make_shared<Army>(game);
        army->crowd.reserve(reserves ? count : 0);
        return [=, &game, born = std::vector<Sprite>(count / 100)](int frame) mutable {
            std::generate(born.begin(), born.end(), [&] { return game.any_unit(); });
            game.frame.changes = born.size();
            game.timed(
                [&] { std::for_each(born.begin(), born.end(), [&](const Sprite& unit) { army->crowd.add(unit); }); });
            if (frame == 0) {
                army->crowd.warm_up({.sort = Sort::y});
            }
            army->draw(game.camera);
        };
    };
}

} // namespace flipbook::bench
