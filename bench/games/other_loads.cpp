#include "loads.hpp"

#include <cmath>
#include <flipbook/text.hpp>

namespace flipbook::bench {
namespace {

/// Frame 0 is a unit. Frame 1 is as large as `side`, and its clip is not played.
Sheet unit_and_backdrop(int side) {
    return Sheet::from_image(Image({side, side}, {99, 99, 99}),
                             {.rects = {{0, 0, 32, 32}, {0, 0, side, side}},
                              .clips = {{.name = "unit", .frames = {0}}, {.name = "backdrop", .frames = {1}}}});
}

} // namespace

LoadMaker scenery(std::size_t count, bool has_backdrop) {
    return [=](Game& game) -> Load {
        // One screen of sprites at their own size.
        game.lay_out(count, 0.01);
        game.camera.zoom = 1;
        const Sheet sheet = unit_and_backdrop(has_backdrop ? 2048 : 32);
        const Sprite unit{game.renderer.upload(sheet), sheet.play("unit", {})};
        std::vector<Sprite> units(count, unit);
        for (Sprite& each : units) {
            each.position = game.any_unit().position;
        }
        return [&game, units = std::move(units)](int /*frame*/) {
            game.timed_draw(
                [&] { return game.renderer.draw(units, game.camera.matrix(), game.now, {.sort = Sort::y}); });
        };
    };
}

LoadMaker small_draws(Keeper keeper, std::size_t count) {
    return [=](Game& game) -> Load {
        game.side = 700;
        std::array<SpriteList, 3> lists;
        for (int i = 0; i < 20; ++i) {
            lists[0].add(game.any_unit(), {.crop = {.right = 9}});
            lists[1].add(game.any_unit());
            lists[2].add(game.any_unit());
        }
        const auto crowds = std::make_shared<std::vector<Crowd>>();
        for (std::size_t i = 0; keeper == Keeper::crowd && i < count; ++i) {
            crowds->emplace_back(game.renderer).add_all(lists[i % lists.size()]);
        }
        return [=, &game](int frame) {
            game.timed([&] {
                for (std::size_t i = 0; i < count; ++i) {
                    const Mat4 view = Camera{Game::screen, {640 + i % 7, 360 + frame % 9}}.matrix();
                    const DrawOptions options{i % 2 == 0 ? Filter::nearest : Filter::linear, Sort::y};
                    const DrawStats stats = keeper == Keeper::crowd
                                                ? (*crowds)[i].draw(view, game.now, options)
                                                : game.renderer.draw(lists[i % lists.size()], view, game.now, options);
                    game.frame.bytes += stats.upload_bytes;
                    game.frame.drawn += stats.drawn;
                }
            });
        };
    };
}

LoadMaker labels(std::size_t count) {
    return [=](Game& game) -> Load {
        const Font font = Font::built_in();
        return [=, &game, list = SpriteList{}, texts = std::vector<std::string>(count)](int /*frame*/) mutable {
            for (std::string& text : texts) {
                text = "Goblin hits for " + std::to_string(game.random() % 99'999);
            }
            game.timed_draw([&] {
                list.clear();
                for (std::size_t i = 0; i < count; ++i) {
                    const GroupScope label = list.group({.position = {i * 37 % 1200, i * 91 % 700}});
                    font.add(list, {}, texts[i], {.width = 60, .outline = {0, 0, 0}});
                }
                return game.renderer.draw(list, ortho(Game::screen), game.now, {.sort = Sort::y});
            });
        };
    };
}

LoadMaker swapping_art(std::size_t count) {
    return [=](Game& game) -> Load {
        constexpr int kinds = 97;
        std::vector<Sheet> library;
        library.reserve(kinds);
        for (int i = 0; i < kinds; ++i) {
            library.push_back(game.make_art(16 + static_cast<int>(112 * std::pow(game.between(0, 1), 3)), 4 + i % 5));
        }
        const auto upload_any = [=, &game] { return game.renderer.upload(library[game.random() % library.size()]); };
        std::vector<SheetId> ids(count);
        std::generate(ids.begin(), ids.end(), upload_any);
        return [=, &game](int /*frame*/) mutable {
            SheetId& id = ids[game.random() % count];
            game.timed([&] {
                game.renderer.release(id);
                id = upload_any();
            });
        };
    };
}

} // namespace flipbook::bench
