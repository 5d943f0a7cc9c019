// Seeded screens of groups, clips, masks, shapes, text, filters and light, drawn in each way that there is.

#include "support/gl.hpp"
#include "support/painter.hpp"

#include <flipbook/compose.hpp>

namespace flipbook::test {
namespace {

constexpr Size random_screen_size{96, 64};

class RandomScreen {
public:
    RandomScreen(Renderer& renderer, bool mixes_filters) {
        const Sheet sheet = RandomScene::random_sheet(9);
        for (const std::optional<Filter> filter : {std::optional<Filter>(), {Filter::linear}, {Filter::pixel_art}}) {
            Image solid({14, 12}, {200, 90, 40});
            solid.at(1, 1) = blue;
            art_.push_back(
                renderer.load(filter && mixes_filters ? Sheet::from_image(solid, {.filter = filter}) : sheet));
        }
    }

    /// With `YAxis::up` it is the same picture, of a world that is mirrored.
    SpriteList list(unsigned seed, YAxis y_axis = YAxis::down) {
        dice_ = Dice(seed);
        down_ = y_axis == YAxis::up ? -1 : 1;
        SpriteList list(y_axis);
        for (int pile = seed % 3 == 0 ? 150 : 0; pile > 0; --pile) {
            list.add(art_[0].sprite({.playback = art_[0].sheet().hold(dice_.whole(0, 11)),
                                     .position = at({dice_.whole(0, 96), dice_.whole(0, 64)}),
                                     .scale = {2, 2},
                                     .layer = -1}));
        }
        for (int count = 0; count < 14; ++count) {
            add_something(list, {dice_.real(0, 96), dice_.real(0, 64)}, 0);
        }
        return list;
    }

private:
    [[nodiscard]] Vec2 at(Vec2 point) const { return {point.x, point.y * down_}; }
    float angle() { return dice_.one_in(2) ? 0 : dice_.real(-3, 3) * down_; }
    Vec2 scale() { return dice_.one_in(2) ? Vec2{1, 1} : Vec2{dice_.real(0.6F, 1.6F), dice_.real(-1.6F, -0.6F)}; }
    Sprite sprite_of(Sprite like) {
        const Art& art = art_[dice_.whole(0, 2)];
        like.playback = art.sheet().hold(dice_.whole(0, static_cast<int>(art.sheet().frames().size()) - 1));
        return art.sprite(like);
    }

    void add_group(SpriteList& list, const Sprite& like, int depth) {
        Group group{like.position,
                    like.scale,
                    like.rotation,
                    {dice_.one_in(3) ? 0.3F * down_ : 0, 0},
                    at({dice_.whole(-3, 3), 2})};
        group.clip = dice_.one_in(2) ? std::optional(FloatRect{-14.3, -11.2, 30, 22.4}) : std::nullopt;
        group.mask =
            dice_.one_in(4) ? std::optional(sprite_of({.scale = {2.13, 2.21}, .rotation = angle()})) : std::nullopt;
        group.tint = like.tint;
        group.layer = like.layer;
        group.sort = dice_.one_in(3) ? Sort::y : Sort::layer;
        const GroupScope scope = list.group(group);
        for (int count = dice_.whole(0, 5); count > 0; --count) {
            add_something(list, {dice_.real(-16, 16), dice_.real(-16, 16)}, depth + 1);
        }
    }

    void add_something(SpriteList& list, Vec2 position, int depth) {
        const Sprite like{.position = at(position),
                          .scale = scale(),
                          .rotation = angle(),
                          .tint = {dice_.byte(), dice_.byte(), 255, dice_.one_in(3) ? dice_.byte() : std::uint8_t{255}},
                          .layer = static_cast<std::int16_t>(dice_.one_in(3) ? dice_.whole(-1, 1) : 0),
                          .blend = static_cast<Blend>(dice_.one_in(6) ? dice_.whole(1, 3) : 0)};
        const std::array<Vec2, 4> points{at({-9, -7}), at({10, -3}), at({2, 1}), at({-2, 11})};
        const std::array<Vertex, 3> corners{{{points[0], {0, 0}}, {points[1], {1.7, 0}, green}, {points[3], {0, 1}}}};
        switch (dice_.whole(0, depth < 3 ? 11 : 7)) {
        case 0:
            return font_.add(list, like, "Up\ndown", {.anchor = {0.5, 0.5}, .outline = black});
        case 1:
            return panel_.add(list, like, {17, 13});
        case 2:
            return add_rounded_outline(list, like, {18, 12}, 4, 2);
        case 3:
            return add_polygon(list, like, points);
        case 4:
            return add_polyline(list, like, points, 2);
        case 5:
            return add_triangles(list, sprite_of(like), corners, {}, {.repeats = true});
        case 6:
            return list.add(sprite_of(like), {.crop = {.bottom = 9}});
        case 7:
            return list.add(sprite_of(like));
        default:
            return add_group(list, like, depth);
        }
    }

    std::vector<Art> art_;
    Font font_ = Font::built_in();
    NineSlice panel_{Sheet::from_image(drawing({"rgr", "gwg", "bgb"})), {.borders = Borders{1, 1, 1, 1}}};
    Dice dice_{0};
    float down_ = 1;
};

TEST(GlRandomScreens, EveryWayOfDrawingGivesThePlainPicture) {
    for (const bool mixes_filters : {false, true}) {
        Rig rig(random_screen_size);
        insist_on_occlusion(rig.renderer);
        Renderer plain(rig.target.loader(), {.plain = true});
        Renderer cramped = detail::tuned_renderer(
            rig.target.loader(), on_tested_path(),
            {.streaming = detail::Streaming::texture, .most_stream_bytes = 4096, .dual_source = false});
        RandomScreen random(rig.renderer, mixes_filters);
        Crowd crowd(rig.renderer);
        for (unsigned seed = 0; seed < 9; ++seed) {
            const SpriteList list = random.list(seed);
            const Camera camera{random_screen_size, {47.3, 31.4}, seed % 2 == 0 ? 1 : 1.3F, seed % 4 == 1 ? 0.5F : 0};
            std::array<Light, 2> lights{{{.position = {30, 30}, .radius = 60},
                                         {.position = {90, 10}, .color = red, .direction = 2.5F, .spread = 1}}};
            const DrawOptions options{.sort = Sort::y, .lighting = Lighting{{60, 60, 90}, lights, INT16_MIN, 0}};
            const auto picture = [&](const std::function<DrawStats()>& draw) {
                rig.target.clear({30, 40, 50});
                EXPECT_EQ(draw().skipped, 0);
                return rig.target.read();
            };
            const Image expected = picture([&] { return plain.draw(list, camera, {}, options); });
            const auto expect_same = [&](const char* way, const std::function<DrawStats()>& draw) {
                EXPECT_LE(pixels_off_by(6, picture(draw), expected), has_coarse_corners() ? 250 : 25)
                    << way << ", seed " << seed << ", " << mixes_filters;
            };
            EXPECT_LT(count_of(expected, {30, 40, 50}), 96 * 64 - 500);
            expect_same("occluded", [&] { return rig.renderer.draw(list, camera, {}, options); });
            expect_same("in pieces", [&] { return cramped.draw(list, camera, {}, options); });
            expect_same("with a crowd", [&] { return crowd.draw_with(list, camera, {}, options); });
            expect_same("appended", [&] {
                SpriteList both;
                add_polygon(both, {.position = {-99, 0}}, std::array<Vec2, 3>{{{0, 0}, {1, 0}, {0, 1}}});
                both.add_all(list);
                return rig.renderer.draw(both, camera, {}, options);
            });
            for (Light& light : lights) {
                light.position.y *= -1;
                light.direction *= -1;
            }
            const Camera upward{camera.viewport, {47.3, -31.4}, camera.zoom, -camera.rotation, {}, YAxis::up};
            expect_same("y up", [&] { return rig.renderer.draw(random.list(seed, YAxis::up), upward, {}, options); });
            expect_same("y up, with a crowd",
                        [&] { return crowd.draw_with(random.list(seed, YAxis::up), upward, {}, options); });
        }
    }
}

TEST(GlRandomScreens, APickFindsTheSpriteWhoseColourShows) {
    Rig rig(random_screen_size);
    RandomScreen random(rig.renderer, false);
    for (unsigned seed = 1; seed < 9; ++seed) {
        const YAxis y_axis = seed % 2 == 0 ? YAxis::up : YAxis::down;
        const Camera camera{random_screen_size, {48, y_axis == YAxis::up ? -32 : 32}, 1, 0, {}, y_axis};
        rig.view = camera.matrix();
        SpriteList list = random.list(seed, y_axis);
        for (Sprite& sprite : list.sprites()) {
            sprite.tint.a = 255;
            sprite.blend = Blend::normal;
        }
        const Image before = rig.draw(list, {.sort = Sort::y}, clear);
        Dice dice(seed);
        int wrong = 0;
        for (int trial = 0; trial < 40; ++trial) {
            const int x = dice.whole(0, 95);
            const int y = dice.whole(0, 63);
            const std::optional<std::size_t> picked =
                rig.renderer.pick(list, camera.to_world({x + 0.5, y + 0.5}), {}, Sort::y);
            if (!picked) {
                wrong += before.at(x, y).a == 255 ? 1 : 0;
                continue;
            }
            // Only the sprite on top can change the pixel so.
            SpriteList marked = list;
            marked.sprites()[*picked].flash = before.at(x, y).b > 60 ? black : white;
            wrong += distance(rig.draw(marked, {.sort = Sort::y}, clear).at(x, y), before.at(x, y)) < 20 ? 1 : 0;
        }
        EXPECT_LE(wrong, 1) << seed;
    }
}

#ifndef __EMSCRIPTEN__
TEST(GlRandomScreens, ThreadsShareALongListOfGroups) {
    Rig rig(random_screen_size, {.threads = 3});
    Renderer alone(rig.target.loader(), {.plain = true});
    Dice dice(4);
    SpriteList list;
    while (list.size() < 60'000) {
        const GroupScope scope =
            list.group({.position = {dice.whole(-200, 300), dice.whole(-200, 300)}, .clip = FloatRect{0, 0, 5, 5}});
        for (int count = dice.whole(0, 90); count > 0; --count) {
            add_rectangle(list,
                          {.position = {dice.whole(-2, 6), dice.whole(-2, 6)}, .tint = {dice.byte(), dice.byte(), 0}},
                          {2, 1});
        }
    }
    const Image threaded = rig.draw(list, {.sort = Sort::y});
    rig.target.clear(black);
    alone.draw(list, rig.view, {}, {.sort = Sort::y});
    EXPECT_TRUE(within(1, threaded, rig.target.read()));
    EXPECT_LT(count_of(threaded, black), 96 * 64 - 200);
}
#endif

} // namespace
} // namespace flipbook::test
