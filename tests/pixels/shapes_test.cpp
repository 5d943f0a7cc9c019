// Smooth shapes and triangles, against sampled models.

#include "support/gl.hpp"
#include "support/painter.hpp"

#include <flipbook/compose.hpp>

#include <numbers>

namespace flipbook::test {
namespace {

constexpr Size shape_screen{64, 56};

struct ShapeCase {
    const char* name;
    std::function<void(SpriteList&, const Sprite&)> add;
    /// In the sprite's own pixels.
    std::function<bool(Spot)> is_ink;
    int sharp_corners = 0;
};

bool in_rounded(Spot point, double half_width, double half_height, double radius) {
    const Spot nearest(std::clamp(point.real(), radius - half_width, half_width - radius),
                       std::clamp(point.imag(), radius - half_height, half_height - radius));
    return std::norm(point - nearest) <= radius * radius;
}

bool winds_oddly(std::span<const Vec2> points, Spot point) {
    double turned = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        turned += std::arg((spot_of(points[(i + 1) % points.size()]) - point) * std::conj(spot_of(points[i]) - point));
    }
    return std::lround(turned / (2 * std::numbers::pi)) % 2 != 0;
}

bool is_near_line(std::span<const Vec2> points, double reach, Spot point) {
    for (std::size_t i = 0; i + 1 < points.size(); ++i) {
        const Spot along = (point - spot_of(points[i])) / (spot_of(points[i + 1]) - spot_of(points[i]));
        if (std::norm(along - std::clamp(along.real(), 0.0, 1.0)) * std::norm(spot_of(points[i + 1] - points[i])) <=
            reach * reach) {
            return true;
        }
    }
    return false;
}

std::vector<Vec2> star_points(int count, int step, float inner) {
    std::vector<Vec2> points;
    for (int i = 0; i < count; ++i) {
        const Spot at = std::polar(i % 2 == 0 ? 20.0 : double{inner}, 2 * std::numbers::pi * i * step / count);
        points.emplace_back(at.real(), at.imag());
    }
    return points;
}

std::vector<ShapeCase> shape_cases() {
    const auto arc = [](const char* name, float thickness, float from, float to, int corners) {
        return ShapeCase{
            name, [=](SpriteList& list, const Sprite& like) { add_arc(list, like, 19, thickness, from, to); },
            [=](Spot p) {
                return std::norm(p) <= 361 && std::abs(p) >= 19 - thickness &&
                       std::abs(std::arg(p * std::polar(1.0, -(from + to) / 2.0))) <= std::abs(to - from) / 2;
            },
            corners};
    };
    const auto polygon = [](const char* name, const std::vector<Vec2>& points, int corners) {
        return ShapeCase{name, [=](SpriteList& list, const Sprite& like) { add_polygon(list, like, points); },
                         [=](Spot p) { return std::norm(p) < 900 && winds_oddly(points, p); }, corners};
    };
    const auto polyline = [](const char* name, const std::vector<Vec2>& points, float thickness, int corners) {
        return ShapeCase{name,
                         [=](SpriteList& list, const Sprite& like) { add_polyline(list, like, points, thickness); },
                         [=](Spot p) { return is_near_line(points, thickness / 2, p); }, corners};
    };
    std::vector<Vec2> wave;
    for (int x = -20; x <= 20; x += 2) {
        wave.emplace_back(x, 7 * std::sin(x / 4.0));
    }
    return {{"circle", [](SpriteList& list, const Sprite& like) { add_circle(list, like, 17.3F); },
             [](Spot p) { return std::norm(p) <= 17.3 * 17.3; }},
            {"ring", [](SpriteList& list, const Sprite& like) { add_ring(list, like, 18, 4); },
             [](Spot p) { return std::norm(p) <= 324 && std::norm(p) >= 196; }},
            {"hairline ring", [](SpriteList& list, const Sprite& like) { add_ring(list, like, 18, 0.25F); },
             [](Spot p) { return std::norm(p) <= 324 && std::norm(p) >= 17.75 * 17.75; }},
            {"rounded",
             [](SpriteList& list, const Sprite& like) {
                 add_rounded_rectangle(list, like, {36, 20}, 6, {0.5, 0.25});
             },
             [](Spot p) { return in_rounded(p - Spot(0, 5), 18, 10, 6); }},
            {"capsule",
             [](SpriteList& list, const Sprite& like) {
                 add_rounded_rectangle(list, like, {36, 12}, 99, {0.5, 0.5});
             },
             [](Spot p) { return in_rounded(p, 18, 6, 6); }},
            {"rounded outline",
             [](SpriteList& list, const Sprite& like) {
                 add_rounded_outline(list, like, {36, 26}, 8, 3, {0.5, 0.5});
             },
             [](Spot p) { return in_rounded(p, 18, 13, 8) && !in_rounded(p, 15, 10, 5); }},
            arc("short arc", 6, 0.3F, 1.2F, 4),
            arc("half pie", 19, 0, std::numbers::pi_v<float>, 2),
            arc("long arc, backwards", 5, 4, -1.5F, 4),
            polygon("star", star_points(10, 1, 8), 10),
            polygon("pentagram", star_points(5, 2, 20), 14),
            polygon("many sides", star_points(24, 1, 20), 0),
            polyline("wave", wave, 3, 0),
            polyline("thin wave", wave, 0.5F, 1),
            polyline("crossing", {{-18, -14}, {18, 14}, {18, -14}, {-18, 14}}, 5, 6)};
}

TEST(GlShapes, CoverWhatSamplingSaysUnderAnyTransform) {
    Rig rig(shape_screen);
    const std::array<std::pair<Group, Sprite>, 2> placings{
        {{{}, {.position = {31.3, 27.6}}},
         {{.position = {30, 29}, .scale = {1.2, 0.9}, .rotation = 0.4F, .skew = {0.2, 0}},
          {.scale = {-0.9, 1}, .rotation = 1}}}};
    for (const ShapeCase& shape : shape_cases()) {
        for (const auto& placing : placings) {
            SpriteList list;
            {
                const GroupScope scope = list.group(placing.first);
                shape.add(list, placing.second);
            }
            const Image expected = sampled_ink(
                shape_screen, [&](Spot p) { return shape.is_ink(inside(placing.second, inside(placing.first, p))); });
            EXPECT_TRUE(has_the_ink_of(rig.draw(list), expected, shape.sharp_corners))
                << shape.name << ' ' << placing.first.rotation;
            EXPECT_EQ(rig.stats.draw_calls, 1);
            for (std::size_t pixel = 0; pixel < expected.pixels.size(); pixel += 7) {
                if (const int grey = expected.pixels[pixel].r; grey % 255 == 0) {
                    const Vec2 centre = Vec2{pixel % shape_screen.width, pixel / shape_screen.width} + Vec2{0.5, 0.5};
                    ASSERT_EQ(rig.renderer.pick(list, centre, {}).has_value(), grey == 255)
                        << shape.name << ' ' << pixel;
                }
            }
        }
    }
}

TEST(GlShapes, TheirEdgeIsOnePixelWideAtAnyZoom) {
    Rig rig(shape_screen);
    for (const float zoom : {0.01F, 40.0F}) {
        rig.view = Camera{shape_screen, {}, zoom}.matrix();
        SpriteList list;
        add_circle(list, {}, 20 / zoom);
        EXPECT_TRUE(has_the_ink_of(
            rig.draw(list), sampled_ink(shape_screen, [](Spot p) { return std::norm(p - Spot(32, 28)) <= 400; })))
            << zoom;
    }
}

TEST(GlShapes, ATranslucentPathCoversNoPixelTwiceAndLeavesNoCrack) {
    Rig rig({120, 120});
    std::vector<Vec2> disc;
    disc.reserve(600);
    for (int i = 0; i < 600; ++i) {
        disc.emplace_back(50 * std::cos(i * std::numbers::pi / 300), 50 * std::sin(i * std::numbers::pi / 300));
    }
    for (const bool is_line : {false, true}) {
        SpriteList list;
        const Sprite like{.position = {60, 60}, .rotation = 0.37F, .tint = {255, 255, 255, 128}};
        is_line ? add_polyline(list, like, disc, 104) : add_polygon(list, like, disc);
        EXPECT_GT(list.size(), 5);
        const Image picture = rig.draw(list);
        EXPECT_TRUE(matches(picture, Image({120, 120}, {128, 128, 128}), [](std::size_t i) {
            const std::size_t row = i / 120;
            return std::abs(Spot(i % 120, row) - Spot(60, 60)) < 48 ? 1 : 255;
        }));
    }
}

TEST(GlShapes, BadNumbersAreSkippedAndCountedAndTanglesRefused) {
    Rig rig({4, 4});
    SpriteList list;
    add_circle(list, {}, NAN);
    add_ring(list, {}, 2, INFINITY);
    add_arc(list, {}, 2, 1, 0, NAN);
    add_rounded_rectangle(list, {}, {4, 4}, NAN);
    add_polygon(list, {}, std::array<Vec2, 3>{{{0, 0}, {4, 0}, {NAN, 4}}});
    add_polyline(list, {}, std::array<Vec2, 2>{{{0, 0}, {4, 4}}}, NAN);
    add_circle(list, {.position = {NAN, 0}}, 9);
    const std::size_t bad = list.size();
    add_circle(list, {}, -3);
    add_arc(list, {}, 3, 1, 2, 2);
    add_polygon(list, {}, std::array<Vec2, 2>{{{0, 0}, {4, 4}}});
    add_polyline(list, {}, {});
    EXPECT_EQ(list.size(), bad);
    add_polygon(list, {}, std::array<Vec2, 3>{{{9, 9}, {9, 9}, {9, 9}}});
    EXPECT_EQ(rig.draw(list), Image({4, 4}, black));
    EXPECT_EQ(rig.stats.skipped, 7);

    Dice dice(1);
    std::vector<Vec2> tangle(20'000);
    std::generate(tangle.begin(), tangle.end(), [&] { return Vec2{dice.real(0, 99), dice.real(0, 99)}; });
    const std::size_t before = list.size();
    EXPECT_TRUE(refuses(ErrorCode::over_limit, {"1024 edges"}, [&] { add_polyline(list, {}, tangle); }));
    tangle.resize(65'537);
    EXPECT_TRUE(refuses(ErrorCode::over_limit, {"65537 points"}, [&] { add_polygon(list, {}, tangle); }));
    EXPECT_EQ(list.size(), before);
}

constexpr std::array<std::uint16_t, 6> two_triangles{0, 1, 2, 2, 1, 3};

std::array<Vertex, 4> quad_of(Vec2 size, Vec2 last_uv = {1, 1}) {
    return {{{{0, 0}, {0, 0}}, {{size.x, 0}, {last_uv.x, 0}}, {{0, size.y}, {0, last_uv.y}}, {size, last_uv}}};
}

TEST(GlTriangles, ShowTheCurrentFrameAndSortAsOneAmongSprites) {
    Rig rig({6, 4});
    const Art art = rig.renderer.load(
        Sheet::from_image(drawing({"....rg", "....b."}), {.grid = {3, 2}}).with_clips({{"both", {0, 1}}}));
    SpriteList list;
    list.add(rig.sprite(drawing({"w"}), {4, 1}));
    add_triangles(list, art.sprite("both", {}, {.position = {0, 0}, .scale = {2, 2}}), quad_of({3, 2}), two_triangles);
    list.add(rig.sprite(drawing({"w", "w"}), {2, -1}));
    EXPECT_EQ(rig.draw(list, {.sort = Sort::y}, black, 150ms), drawing({"kkrrgg", "kkrrwg", "kkbbkk", "kkbbkk"}));
    EXPECT_EQ(rig.stats.draw_calls, 1);
    EXPECT_EQ(rig.renderer.pick(list, {2.5, 0.5}, 150ms, Sort::y), 1);
    EXPECT_EQ(rig.renderer.pick(list, {3.5, 3.5}, 150ms, Sort::y), 2);
    EXPECT_EQ(rig.renderer.pick(list, {4.5, 3.5}, 150ms, Sort::y), std::nullopt);
}

TEST(GlTriangles, MixTheirCornersColours) {
    Rig rig({32, 32});
    SpriteList list;
    add_triangles(list, {.tint = {255, 255, 128}},
                  std::array<Vertex, 3>{{{{0, 0}, {}, red}, {{64, 0}, {}, {0, 255, 0, 0}}, {{0, 64}, {}, blue}}});
    EXPECT_TRUE(within(2, rig.draw(list), sampled_centres({32, 32}, [](Spot p) {
                           const auto byte = [](double value) { return static_cast<std::uint8_t>(std::lround(value)); };
                           return Color{byte(255 * (1 - (p.real() + p.imag()) / 64)), 0, byte(128 * p.imag() / 64)};
                       })));
}

TEST(GlTriangles, RepeatTheirFrameOrDrawItsEdgeOutAndNeverShowANeighbour) {
    Rig rig({6, 1});
    const Art art = rig.renderer.load(Sheet::from_image(drawing({"rgbb"}), {.grid = {2, 1}}));
    for (const bool repeats : {false, true}) {
        SpriteList list;
        add_triangles(list, art.sprite({.playback = art.sheet().hold(0)}), quad_of({6, 1}, {3, 1}), two_triangles,
                      {repeats});
        EXPECT_EQ(rig.draw(list), drawing({repeats ? "rgrgrg" : "rggggg"}));
    }
}

TEST(GlTriangles, ShrinkThroughMipmaps) {
    Rig rig({4, 4});
    Image checks({64, 64}, black);
    for (int i = 0; i < 64 * 64; ++i) {
        checks.pixels[i] = i % 8 == 0 ? white : black;
    }
    const Art art = rig.renderer.load(Sheet::from_image(checks, {.filter = Filter::smooth}));
    SpriteList list;
    add_triangles(list, art.sprite(), quad_of({4, 4}), two_triangles);
    EXPECT_TRUE(within(2, rig.draw(list), Image({4, 4}, {32, 32, 32})));
}

TEST(GlTriangles, BadIndicesAreAnErrorAndBadVerticesAreSkipped) {
    Rig rig({2, 2});
    SpriteList list;
    std::array quad = quad_of({2, 2});
    EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"place 4 is 4", "4 vertices"}, [&] {
        add_triangles(list, {}, quad, std::vector{0, 1, 2, 0, 4, 1});
    }));
    EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"is -1"}, [&] {
        add_triangles(list, {}, quad, std::vector{0, 1, -1});
    }));
    EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"three vertices", "4"}, [&] { add_triangles(list, {}, quad); }));
    add_triangles(list, {}, quad, std::vector<std::uint32_t>());
    EXPECT_EQ(list.size(), 0);
    quad[3].uv.x = NAN;
    add_triangles(list, {}, quad, two_triangles);
    const Image picture = rig.draw(list);
    EXPECT_EQ(std::tuple(picture.at(0, 0), picture.at(1, 1), rig.stats.skipped), std::tuple(white, black, 1));
}

} // namespace
} // namespace flipbook::test
