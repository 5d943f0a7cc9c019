#include "charts.hpp"

#include <cstdlib>

namespace flipbook::charts {
namespace {

constexpr Vec2 middle = Studio::middle;

void chart_filters(Studio& studio) {
    const Art runner = studio.renderer.load("runner.png", {.grid = {.columns = 6}});
    for (const auto& [name, filter] : {std::pair("nearest", Filter::nearest),
                                       {"linear", Filter::linear},
                                       {"pixel_art", Filter::pixel_art},
                                       {"smooth", Filter::smooth}}) {
        studio.list.add(studio.pup.sprite({.position = {74, 136}, .scale = {6.4, 6.4}, .rotation = 0.08F}));
        studio.list.add(runner.sprite({.position = {184, 56}, .scale = {0.37, 0.37}}));
        studio.list.add(runner.sprite({.position = {184, 120}, .scale = {0.17, 0.17}}));
        studio.shoot_list(name, {.filter = filter});
    }
    studio.save_row("filters.png");
}

void chart_looks(Studio& studio) {
    const Art hero = studio.renderer.load("hero.flipbook.json", {.filter = Filter::smooth});
    const Sprite ninja = hero.sprite("attack", {}, {.position = {92, 150}, .scale = {0.27, 0.27}});
    studio.list.add(ninja);
    add_guides(studio.list, hero, ninja, 170ms);
    studio.shoot_list("pivot and box", {}, 170ms);
    studio.list.add(studio.dog.sprite({.position = middle, .scale = {-1, 1}, .rotation = -0.3F}));
    studio.shoot_list("mirrored, turned");
    studio.list.add(studio.dog.sprite({.position = middle, .tint = {130, 190, 255}}));
    studio.shoot_list("tint");
    studio.list.add(studio.dog.sprite({.position = middle, .flash = {255, 255, 255, 190}}));
    studio.shoot_list("flash");
    studio.save_row("looks.png");
}

void chart_blends(Studio& studio) {
    for (const auto& [name, blend] : {std::pair("normal", Blend::normal),
                                      {"additive", Blend::additive},
                                      {"multiply", Blend::multiply},
                                      {"screen", Blend::screen}}) {
        studio.list.add(studio.meadow.sprite({.position = middle, .scale = {0.23, 0.23}, .tint = {190, 190, 190}}));
        studio.list.add(studio.dog.sprite({.position = {108, 60}, .blend = blend}));
        studio.shoot_list(name);
    }
    studio.save_row("blends.png");
}

void chart_sort_keys(Studio& studio) {
    for (const bool has_key : {false, true}) {
        studio.list.add(studio.person.sprite({.position = {120, 130}, .scale = {4, 4}}));
        add_rounded_rectangle(studio.list, {.position = {96, 148}, .tint = {0, 0, 0, 90}, .layer = -1}, {70, 10}, 5,
                              {0.5, 0.5});
        studio.list.add(studio.pup.sprite({.position = {96, 104}, .scale = {4, 4}}),
                        {.sort_y = has_key ? std::optional(148.0F) : std::nullopt});
        studio.shoot_list(has_key ? "by its ground's y" : "by its own y", {.sort = Sort::y});
    }
    studio.save_row("sort-keys.png");
}

void chart_crops(Studio& studio) {
    for (const auto& [name, crop] :
         {std::pair("whole", Crop{}), {"bottom = 100", Crop{.bottom = 100}}, {"right = 90", Crop{.right = 90}}}) {
        studio.list.add(studio.dog.sprite({.position = middle}), {.crop = crop});
        studio.shoot_list(name);
    }
    studio.save_row("crops.png");
}

void chart_palettes(Studio& studio) {
    constexpr Color coat{74, 127, 224};
    constexpr Color fold{58, 92, 176};
    for (const auto& [name, color] :
         {std::pair("as drawn", coat), {"the red team", {224, 67, 79}}, {"the gold team", gold}}) {
        const std::array swaps{ColorSwap{coat, color}, ColorSwap{fold, color == coat ? fold : mix(color, {}, 0.25F)}};
        studio.list.add(studio.person.sprite({.position = {108, 146}, .scale = {5, 5}}),
                        {.palette = studio.renderer.add_palette(swaps)});
        studio.shoot_list(name);
    }
    studio.save_row("palettes.png");
}

void chart_dolls(Studio& studio) {
    std::vector<Frame> frames = studio.person.sheet().frames();
    frames[0].boxes = {{"head", {9, 4, 0, 0}}, {"hand", {15, 18, 0, 0}}};
    const Art body = studio.renderer.load(studio.person.sheet().with_frames(frames));
    const std::array parts{DollPart{studio.renderer.load("town/hat.png", {.grid = {18, 8}}), "head"},
                           DollPart{studio.renderer.load("town/bone.png"), "hand"}};
    const Sprite doll = body.sprite({.position = {108, 150}, .scale = {5, 5}});
    add_doll(studio.list, doll, body, {}, {});
    studio.shoot_list("the body");
    add_doll(studio.list, doll, body, parts, {});
    studio.shoot_list("with two parts");
    add_doll(studio.list, body.sprite({.position = {80, 146}, .scale = {-5, 5}, .rotation = 0.4F}), body, parts, {});
    studio.shoot_list("turned as one");
    studio.save_row("dolls.png");
}

void chart_finding(Studio& studio) {
    for (const bool in_circle : {false, true}) {
        Crowd crowd(studio.renderer);
        for (int i = 0; i < 72; ++i) {
            crowd.add(studio.pup.sprite({.position = {12 + i % 9 * 24, 19 + 20 * std::div(i, 9).quot}}));
        }
        for (const SpriteId found :
             in_circle ? crowd.find_in_circle(middle, 45, {}) : crowd.find_in_rectangle({40, 30}, {150, 95}, {})) {
            crowd.set_flash(found, {255, 255, 255, 170});
        }
        in_circle ? add_ring(studio.list, {.position = middle, .tint = gold}, 45, 2)
                  : add_outline(studio.list, {.position = {40, 30}, .tint = gold}, {110, 65}, 2);
        studio.shoot(in_circle ? "in a circle" : "in a rectangle",
                     [&] { crowd.draw_with(studio.list, ortho(Studio::cell), {}); });
        studio.list.clear();
    }
    studio.save_row("finding.png");
}

} // namespace

void chart_sprites(Studio& studio) {
    chart_filters(studio);
    chart_looks(studio);
    chart_blends(studio);
    chart_sort_keys(studio);
    chart_crops(studio);
    chart_palettes(studio);
    chart_dolls(studio);
    chart_finding(studio);
}

} // namespace flipbook::charts
