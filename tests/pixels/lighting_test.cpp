#include "support/gl.hpp"
#include "support/painter.hpp"

#include <flipbook/compose.hpp>

namespace flipbook::test {
namespace {

/// From the words of lighting.hpp.
Color lit_by(const Lighting& lighting, Color own, Spot point) {
    std::array sum{lighting.ambient.r / 255.0, lighting.ambient.g / 255.0, lighting.ambient.b / 255.0};
    for (const Light& light : lighting.lights) {
        const Spot away = point - spot_of(light.position);
        double brightness = std::pow(std::max(1 - std::norm(away / double{light.radius}), 0.0), 2) * light.intensity *
                            light.color.a / 255;
        if (light.spread < 6.28) {
            const double in =
                std::clamp((light.spread / 2 - std::abs(std::arg(away * std::polar(1.0, -double{light.direction})))) /
                               (light.spread / 2 * light.softness),
                           0.0, 1.0);
            brightness *= in * in * (3 - 2 * in);
        }
        sum = {sum[0] + brightness * light.color.r / 255, sum[1] + brightness * light.color.g / 255,
               sum[2] + brightness * light.color.b / 255};
    }
    const auto channel = [](int value, double light) {
        return static_cast<std::uint8_t>(std::lround(value * std::min(light, 1.0)));
    };
    return {channel(own.r, sum[0]), channel(own.g, sum[1]), channel(own.b, sum[2])};
}

TEST(GlLighting, RevealsTheArtAsTheManualSays) {
    constexpr Color ground{250, 180, 120};
    const std::array<Light, 3> lights{
        {{.position = {-20, 5}, .radius = 40, .color = {255, 160, 40, 200}, .intensity = 2},
         {.position = {50, -45},
          .radius = 110,
          .color = {90, 200, 255},
          .direction = 2.2F,
          .spread = 1,
          .softness = 0.6F},
         {.position = {900, 0}}}};
    const Lighting lighting{{30, 20, 70}, lights};
    // The larger one shares each pixel of its light map among four.
    for (const Size size : {Size{80, 60}, Size{600, 560}}) {
        Rig rig(size);
        const Camera camera{size, {3, 4}, static_cast<float>(size.height) / 60, 0.3F};
        rig.view = camera.matrix();
        SpriteList list;
        add_rectangle(list, {.tint = ground}, {400, 400}, {0.5, 0.5});
        const auto to_world = [&](Spot p) {
            return (p - Spot(size.width, size.height) / 2.0) * std::polar(1.0 / camera.zoom, 0.3) + Spot(3, 4);
        };
        const Image expected = sampled_centres(size, [&](Spot p) { return lit_by(lighting, ground, to_world(p)); });
        EXPECT_TRUE(within(has_coarse_corners() ? 6 : 4, rig.draw(list, {.lighting = lighting}), expected));
        Crowd crowd(rig.renderer);
        crowd.add_all(list);
        EXPECT_TRUE(within(has_coarse_corners() ? 6 : 4, rig.draw(crowd, {.lighting = lighting}), expected));
        EXPECT_EQ(rig.stats.draw_calls, 1);
    }
}

TEST(GlLighting, FallsOnlyOnTheChosenLayersAndNotTwiceUnderAShadow) {
    Rig rig({5, 1});
    SpriteList list;
    for (const std::int16_t layer : {-1, 0, 1, 2}) {
        add_rectangle(list, {.position = {layer + 1, 0}, .layer = layer}, {1, 1});
    }
    add_rectangle(list, {.position = {2, 0}, .tint = {128, 128, 128}, .layer = 1, .blend = Blend::multiply}, {1, 1});
    const DrawOptions options{.lighting = Lighting{.ambient = {100, 0, 200}, .lowest_layer = 0, .highest_layer = 1}};
    Image expected = drawing({"wwwwg"});
    expected.at(1, 0) = {100, 0, 200};
    expected.at(2, 0) = {50, 0, 100};
    EXPECT_TRUE(within(1, rig.draw(list, options, green), expected));
    Crowd crowd(rig.renderer);
    crowd.add_all(list);
    EXPECT_TRUE(within(1, rig.draw(crowd, options, green), expected));
}

TEST(GlLighting, TakesThousandsFollowsAChangeAndCountsBadOnes) {
    Rig rig({100, 100});
    std::vector<Light> lights;
    lights.reserve(10'000);
    for (int i = 0; i < 10'000; ++i) {
        lights.push_back({.position = {i % 100 + 0.5, (i - i % 100) / 100.0 + 0.5},
                          .radius = 0.9F,
                          .color = i % 2 == 0 ? red : blue,
                          .intensity = 1.1F});
    }
    lights[5].radius = NAN;
    SpriteList list;
    add_rectangle(list, {}, {100, 100});
    const DrawOptions options{.lighting = Lighting{.lights = lights}};
    Image picture = rig.draw(list, options);
    EXPECT_EQ(std::tuple(count_of(picture, red), count_of(picture, blue), rig.stats.skipped),
              std::tuple(5000, 4999, 1));
    lights[0].color = green;
    rig.renderer.restore(rig.target.loader());
    EXPECT_EQ(rig.draw(list, options).at(0, 0), green);
    lights[0].color = white;
    EXPECT_EQ(rig.draw(list, options).at(0, 0), white);
    // A smaller view uses a corner of the same map.
    RenderTarget small(rig.renderer, {2, 1});
    small.paint(black, [&] { rig.renderer.draw(list, ortho({2, 1}), {}, options); });
    EXPECT_EQ(small.read(), drawing({"wb"}));
}

} // namespace
} // namespace flipbook::test
