#include "charts.hpp"

#include <flipbook/level.hpp>

#include <cmath>

namespace flipbook::charts {
namespace {

constexpr Vec2 centre = Studio::middle;

/// The town's square, with somebody behind the fountain and a dog that leaps.
class Square {
public:
    explicit Square(Studio& studio, const LevelOptions& options = {.standing = {"Props"}})
        : studio_(studio), level_(Level::load("town/town.tmx", options)) {}

    static Camera camera(float zoom = 1, float rotation = 0) { return {Studio::cell, {660, 456}, zoom, rotation}; }

    void draw(const Camera& camera, DrawOptions options = {}) const {
        SpriteList list;
        level_.add(list, camera);
        list.add(studio_.person.sprite({.position = {653, 482}}));
        list.add(studio_.pup.sprite({.position = {690, 462}, .rotation = -0.3F}));
        options.sort = Sort::y;
        studio_.renderer.draw(list, camera, {}, options);
    }

private:
    Studio& studio_;
    Level level_;
};

void chart_cameras(Studio& studio) {
    const Square square(studio);
    studio.shoot("zoom 0.5", [&] { square.draw(Square::camera(0.5), {.filter = Filter::pixel_art}); });
    studio.shoot("zoom 1", [&] { square.draw(Square::camera()); });
    studio.shoot("zoom 2", [&] { square.draw(Square::camera(2)); });
    studio.shoot("rotation 0.4", [&] { square.draw(Square::camera(2, 0.4F), {.filter = Filter::pixel_art}); });
    studio.save_row("cameras.png");

    for (const Sort sort : {Sort::layer, Sort::y}) {
        for (const Vec2 at : {Vec2{90, 146}, Vec2{130, 116}, Vec2{96, 86}}) {
            studio.list.add(studio.pup.sprite({.position = at, .scale = {4, 4}}));
        }
        studio.shoot_list(sort == Sort::y ? "Sort::y" : "as they were added", {.sort = sort});
    }
    studio.save_row("order.png");

    const Camera near{Studio::cell, {644, 478}, 3};
    studio.shoot("all behind", [&] { Square(studio, {}).draw(near); });
    studio.shoot("props that stand", [&] { square.draw(near); });
    studio.save_row("standing.png");
}

void chart_lights(Studio& studio) {
    const Square square(studio);
    const std::array lights{Light{.position = {700, 440}, .radius = 70, .color = {255, 200, 130}},
                            Light{.position = {653, 472}, .radius = 150, .direction = 3.6F, .spread = 0.9F}};
    studio.shoot("no lighting", [&] { square.draw(Square::camera()); });
    for (const auto& [name, count] : {std::pair("ambient", 0), {"and a lamp", 1}, {"and a torch", 2}}) {
        const Lighting night{{50, 56, 112}, std::span(lights).first(count)};
        studio.shoot(name, [&] { square.draw(Square::camera(), {.lighting = night}); });
    }
    studio.save_row("lights.png");
}

void chart_targets(Studio& studio) {
    const Square square(studio);
    RenderTarget target(studio.renderer, Studio::cell);
    const auto paint = [&] {
        SpriteList word;
        studio.font.add(word, {.position = {150, 24}, .scale = {3, 3}, .tint = gold}, "Woof!", {.anchor = {0.5, 0}});
        target.paint(dark, [&] {
            square.draw(Square::camera(2), {.lighting = Lighting{{130, 130, 170}}});
            studio.renderer.draw(word, ortho(Studio::cell), {});
        });
    };
    paint();
    studio.shoot("as painted", [&] { target.show(); });
    target.set_filter(Filter::smooth);
    studio.list.add(target.sprite({.position = centre, .scale = {0.6, 0.6}, .rotation = 0.3F}));
    studio.shoot_list("as a sprite");
    target.blur(3);
    studio.shoot("blur", [&] { target.show(); });
    paint();
    target.glow({.radius = 8, .threshold = 0.65F, .strength = 3});
    studio.shoot("glow", [&] { target.show(); });
    studio.save_row("targets.png");

    const Vec2 dog{690, 456};
    RenderTarget coarse(studio.renderer, {54, 40});
    coarse.paint(dark, [&] { square.draw({coarse.size(), dog}); });
    studio.shoot("zoomed by 4", [&] { square.draw({Studio::cell, dog, 4}); });
    studio.shoot("a small target", [&] { coarse.show(); });
    studio.save_row("low-resolution.png");
}

void chart_groups(Studio& studio) {
    const auto shoot = [&](const char* caption, Group group) {
        group.position = centre;
        {
            const GroupScope scope = studio.list.group(group);
            add_rounded_rectangle(studio.list, {.tint = dark}, {150, 120}, 12, {0.5, 0.5});
            studio.list.add(studio.dog.sprite({.position = {0, -18}, .scale = {0.7, 0.7}}));
            studio.font.add(studio.list, {.position = {0, 30}, .scale = {2, 2}, .tint = gold}, "Biscuit",
                            {.anchor = {0.5, 0}});
        }
        studio.shoot_list(caption);
    };
    const Art heart = studio.renderer.load("town/heart.png");
    shoot("a group", {});
    shoot("turned, skewed", {.scale = {0.8, 0.8}, .rotation = -0.2F, .skew = {-0.4, 0}});
    shoot("clipped, scrolled", {.scroll = {0, 24}, .clip = FloatRect{-60, -40, 120, 62}});
    shoot("masked", {.mask = heart.sprite({.scale = {15, 15}})});
    studio.save_row("groups.png");
}

void chart_shapes(Studio& studio) {
    SpriteList& list = studio.list;
    const auto at = [](int x, int y) { return Sprite{.position = {x, y}, .tint = gold}; };
    add_rectangle(list, at(20, 20), {76, 50});
    add_outline(list, at(120, 20), {76, 50}, 4);
    add_line(list, at(24, 136), {192, 96}, 4);
    studio.shoot_list("hard edges");
    add_rounded_rectangle(list, at(30, 20), {156, 50}, 14);
    add_rounded_outline(list, at(30, 90), {156, 50}, 25, 4);
    studio.shoot_list("round corners");
    add_circle(list, at(60, 44), 30);
    add_ring(list, at(156, 44), 30, 5);
    add_arc(list, at(60, 116), 30, 30, 0, 4.2F);
    add_arc(list, at(156, 116), 30, 8, -2, 2);
    studio.shoot_list("circles and arcs");
    const std::vector<Vec2> arrow{{0, 0}, {80, 40}, {0, 80}, {20, 40}};
    add_polygon(list, at(20, 40), arrow);
    add_polyline(list, at(118, 40), arrow, 7);
    studio.shoot_list("polygon, polyline");
    studio.save_row("shapes.png");

    add_triangles(list, {},
                  std::array<Vertex, 3>{
                      {{{108, 16}, {}, {255, 60, 60}}, {{190, 144}, {}, gold}, {{26, 144}, {}, {60, 140, 255}}}});
    studio.shoot_list("plain colour");
    for (const bool repeats : {false, true}) {
        std::vector<Vertex> ribbon;
        std::vector<int> indices;
        for (int step = 0; step <= 24; ++step) {
            const float along = static_cast<float>(step) / 24;
            const Vec2 top{12 + 192 * along, (repeats ? 60 : 26) + 14 * std::sin(along * 7)};
            const float u = repeats ? 5 * along : along;
            ribbon.insert(ribbon.end(), {{top, {u, 0}}, {top + Vec2{0, repeats ? 36 : 108}, {u, 1}}});
            if (const int first = 2 * step - 2; step > 0) {
                indices.insert(indices.end(), {first, first + 1, first + 2, first + 2, first + 1, first + 3});
            }
        }
        add_triangles(list, repeats ? studio.pup.sprite() : studio.meadow.sprite(), ribbon, indices,
                      {.repeats = repeats});
        studio.shoot_list(repeats ? "a frame, repeated" : "a frame, bent");
    }
    studio.save_row("triangles.png");
}

void chart_panels_and_tiles(Studio& studio) {
    const NineSlice panel(Sheet::load("town/panel.png"), {.borders = Borders{6, 6, 6, 6}});
    for (const auto& [name, size] : {std::pair("the art", Vec2{20, 20}), {"wide", {66, 24}}, {"large", {66, 48}}}) {
        panel.add(studio.list, {.position = centre, .scale = {3, 3}}, size, {0.5, 0.5});
        studio.shoot_list(name);
    }
    studio.save_row("panels.png");

    const Art tiles = studio.renderer.load("town/tiles.png");
    const Tileset tileset(Sheet::load("town/tiles.png", {.grid = {16, 16}}));
    const Camera camera{Studio::cell, {56, 40}, 2};
    TileLayer grass({7, 5}, {.frame = 0});
    TileLayer road({7, 5});
    for (int x = 0; x < 7; ++x) {
        road.at(x, 1) = {.frame = 7, .flip_y = true};
        road.at(x, 2) = {.frame = 10};
        road.at(x, 3) = {.frame = 7};
    }
    studio.list.add(tiles.sprite({.position = centre}));
    studio.shoot_list("the tiles");
    tileset.add(studio.list, {}, grass, camera);
    tileset.add(studio.list, {}, road, camera);
    studio.shoot("two layers", [&] { studio.renderer.draw(studio.list, camera, {}); });
    studio.list.clear();
    const Art tree = studio.renderer.load("town/tree.png");
    add_backdrop(studio.list, tree.sprite({.position = {0, 30}, .scale = {0.5, 0.5}, .tint = grey}), tree, camera, {},
                 {.repeat_y = false});
    add_backdrop(studio.list, tree.sprite({.position = {0, 54}}), tree, camera, {}, {.repeat_y = false});
    studio.shoot("two backdrops", [&] { studio.renderer.draw(studio.list, camera, {}); });
    studio.list.clear();
    studio.save_row("tiles.png");
}

} // namespace

void chart_screens(Studio& studio) {
    chart_cameras(studio);
    chart_lights(studio);
    chart_targets(studio);
    chart_groups(studio);
    chart_shapes(studio);
    chart_panels_and_tiles(studio);
}

} // namespace flipbook::charts
