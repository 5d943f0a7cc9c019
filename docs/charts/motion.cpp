#include "charts.hpp"

namespace flipbook::charts {
namespace {

constexpr Size wide_page{960, 330};

void add_label(Studio& studio, Vec2 at, const std::string& text) {
    studio.font.add(studio.list, {.position = at, .scale = {2, 2}}, text, {.anchor = {0.5, 0}});
}

/// Like a long exposure, it shows every time from `first` to `last` at once, and then the labels.
void save_exposure(Studio& studio, const char* name, Crowd& crowd, Time first, Time last) {
    studio.save(name, wide_page, [&] {
        for (Time now = first; now <= last; now += 4ms) {
            crowd.draw(ortho(wide_page), now);
        }
        studio.renderer.draw(studio.list, ortho(wide_page), {});
    });
    studio.list.clear();
}

void chart_easing(Studio& studio) {
    constexpr std::array curves{"sine", "quad", "cubic", "back", "elastic", "bounce"};
    constexpr std::array sides{"_in", "_out"};
    Crowd crowd(studio.renderer);
    const Art pixel = studio.renderer.load(shape_sheet());
    for (std::size_t curve = 0; curve < curves.size(); ++curve) {
        for (std::size_t side = 0; side < sides.size(); ++side) {
            const Vec2 start{25 + 160 * curve, 100 + 170 * side};
            const auto ease = static_cast<Ease>(1 + 3 * curve + side);
            crowd.add(pixel.sprite({.position = start, .tint = gold}),
                      {.velocity = {110, 0},
                       .offset = {.to = {0, -70}, .duration = 1s, .ease = ease},
                       .scale = {.to = {2, 2}}});
            add_label(studio, start + Vec2{55, 30}, std::string(curves.at(curve)) + sides.at(side));
        }
    }
    save_exposure(studio, "easing.png", crowd, 0s, 1s);
}

void chart_emitters(Studio& studio) {
    const std::array shapes{
        std::pair("line", EmitterShape::line({120, 50})), std::pair("box", EmitterShape::box({120, 80})),
        std::pair("circle", EmitterShape::circle(50)), std::pair("ring", EmitterShape::ring(38, 50))};
    Crowd crowd(studio.renderer);
    const Art pixel = studio.renderer.load(shape_sheet());
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        const Vec2 middle{120 + 240 * i, 70};
        crowd.add(Emitter{.sprite = pixel.sprite({.position = middle, .tint = gold}),
                          .rate = 500,
                          .shape = shapes.at(i).second,
                          .size = 2});
        add_label(studio, middle + Vec2{0, 60}, shapes.at(i).first);
    }
    for (const bool carries : {false, true}) {
        const Vec2 start{carries ? 420 : 60, 270};
        crowd.add(Emitter{.sprite = pixel.sprite({.position = start, .tint = gold}),
                          .rate = 600,
                          .speed = {5, 40},
                          .size = 2,
                          .opacity_over_life = {1, 0.2F},
                          .carries_particles = carries,
                          .motion = {.velocity = {300, -260}, .acceleration = {0, 440}}});
        add_label(studio, {carries ? 720 : 240, 300}, carries ? "carried along" : "left behind");
    }
    save_exposure(studio, "emitters.png", crowd, 1s, 1s);
}

void chart_damage_numbers(Studio& studio) {
    const Vec2 above{108, 70};
    Crowd crowd(studio.renderer);
    crowd.add(studio.pup.sprite({.position = {108, 150}, .scale = {4, 4}}));
    studio.font.add(studio.list, {.position = above, .scale = {3, 3}, .tint = gold}, "-25", {.anchor = {0.5, 0.5}});
    crowd.add_all(studio.list, {.velocity = {0, -70},
                                .scale = {.from = {0, 0}, .duration = 300ms, .ease = Ease::back_out},
                                .opacity = {.to = 0, .duration = 400ms, .delay = 400ms},
                                .center = above});
    studio.list.clear();
    for (const int milliseconds : {40, 200, 500, 680}) {
        studio.shoot(std::to_string(milliseconds) + " ms",
                     [&] { crowd.draw(ortho(Studio::cell), from_milliseconds(milliseconds)); });
    }
    studio.save_row("damage-numbers.png");
}

} // namespace

void chart_motion(Studio& studio) {
    chart_easing(studio);
    chart_emitters(studio);
    chart_damage_numbers(studio);
}

} // namespace flipbook::charts
