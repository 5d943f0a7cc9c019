// Billboards, cut-outs and ordering by the depth buffer.

#include "support/gl.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace flipbook::test {
namespace {

constexpr Size screen{96, 64};

/// Four cut-out frames, of blocks that tell left from right and top from bottom.
Sheet cut_out_sheet() {
    return Sheet::from_image(drawing({"rg.wb..gw.rr", "r..wbb.g..br", ".bb.wgrr.gg.", "w.gr..rbwwg."}),
                             {.grid = {3, 4}, .anchor = Vec2{0.25, 1}});
}

/// Sprites in 3D, and a ray tracer for them that takes its axes from the camera and not from the matrix.
struct SpaceScene {
    SpaceScene(unsigned seed, Facing way, SheetId id) : facing(way) {
        Dice dice(seed);
        vertical = seed % 2 == 0 || way == Facing::plane ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, 1);
        const double heading = dice.real(-3, 3);
        const glm::dvec3 level = vertical.y > 0 ? glm::dvec3(std::sin(heading), 0, std::cos(heading))
                                                : glm::dvec3(std::sin(heading), std::cos(heading), 0);
        camera = glm::lookAt(level * 9.0 + vertical * double{dice.real(-4, 8)}, glm::dvec3(0), vertical);
        projection = seed % 3 == 0 ? glm::ortho(-6.0, 6.0, -4.0, 4.0, -30.0, 40.0)
                                   : glm::frustum(-0.4, 0.35, -0.25, 0.25, 0.5, 40.0);
        for (int i = 0; i < 45; ++i) {
            const float size = dice.real(0.2F, 0.6F);
            sprites.push_back({id,
                               sheet.hold(dice.whole(0, 3)),
                               {dice.real(-9, 9), dice.real(-9, 9)},
                               {dice.one_in(2) ? size : -size, -size},
                               dice.one_in(3) ? dice.real(-3, 3) : 0,
                               {dice.byte(), dice.byte(), dice.byte()}});
            z.push_back(dice.real(-9, 9));
        }
        const glm::dmat3 to_world = glm::inverse(glm::dmat3(camera));
        axes = way == Facing::plane ? glm::dmat2x3(1)
                                    : glm::dmat2x3(to_world[0], way == Facing::camera ? to_world[1] : vertical);
    }

    [[nodiscard]] DrawOptions options() const {
        return {.facing = facing, .vertical = {0, static_cast<float>(vertical.y), static_cast<float>(vertical.z)}};
    }

    /// `by_pivots` takes the sprite whose pivot is nearest, as sorting does, and not the nearest pixel.
    [[nodiscard]] Color trace(double x, double y, bool by_pivots) const {
        const auto end_of_ray = [&](double depth) {
            const glm::dvec4 point =
                to_world() * glm::dvec4(2 * x / screen.width - 1, 1 - 2 * y / screen.height, depth, 1);
            return glm::dvec3(point) / point.w;
        };
        const glm::dvec3 start = end_of_ray(-1);
        const glm::dmat3 to_sprite = glm::inverse(glm::dmat3(axes[0], axes[1], start - end_of_ray(1)));
        Color color = black;
        double nearest = HUGE_VAL;
        for (std::size_t i = 0; i < sprites.size(); ++i) {
            const Sprite& sprite = sprites[i];
            const glm::dvec3 pivot(sprite.position.x, sprite.position.y, z[i]);
            const glm::dvec3 hit = to_sprite * (start - pivot);
            const double cosine = std::cos(sprite.rotation);
            const double sine = std::sin(sprite.rotation);
            const double u = (hit.x * cosine + hit.y * sine) / sprite.scale.x + 0.75;
            const double v = (hit.y * cosine - hit.x * sine) / sprite.scale.y + 4;
            const double distance = by_pivots ? -(camera * glm::dvec4(pivot, 1)).z : hit.z;
            if (u >= 0 && u < 3 && v >= 0 && v < 4 && hit.z > 0 && hit.z < 1 && distance < nearest) {
                const Color texel =
                    sheet.image(sheet.pose(sprite.playback, {}).frame).at(static_cast<int>(u), static_cast<int>(v));
                const auto tinted = [](std::uint8_t own, std::uint8_t tint) { return own != 0 ? tint : own; };
                color = texel.a == 0 ? color
                                     : Color{tinted(texel.r, sprite.tint.r), tinted(texel.g, sprite.tint.g),
                                             tinted(texel.b, sprite.tint.b)};
                nearest = texel.a == 0 ? nearest : distance;
            }
        }
        return color;
    }

    /// The picture, in which a pixel is clear if its centre is all but on an edge.
    [[nodiscard]] Image traced(bool by_pivots) const {
        const double low = 0.5 - std::max(0.02, corner_step);
        const double high = 1 - low;
        Image image(screen);
        for (int y = 0; y < screen.height; ++y) {
            for (int x = 0; x < screen.width; ++x) {
                image.at(x, y) = trace(x + low, y + low, by_pivots);
                for (const Vec2 corner : {Vec2{high, low}, Vec2{low, high}, Vec2{high, high}}) {
                    image.at(x, y) = trace(x + double{corner.x}, y + double{corner.y}, by_pivots) == image.at(x, y)
                                         ? image.at(x, y)
                                         : clear;
                }
            }
        }
        return image;
    }

    [[nodiscard]] const glm::dmat4& to_world() const {
        return inverse ? *inverse : inverse.emplace(glm::inverse(projection * camera));
    }

    Sheet sheet = cut_out_sheet();
    Facing facing;
    glm::dvec3 vertical{};
    glm::dmat4 camera{};
    glm::dmat4 projection{};
    mutable std::optional<glm::dmat4> inverse;
    glm::dmat2x3 axes{};
    std::vector<Sprite> sprites;
    std::vector<float> z;
};

TEST(GlBillboards, MatchARayTracerInOneDrawResidentOrNot) {
    Rig rig(screen, {}, Rig::with_depth);
    Renderer plain(rig.target.loader(), {.plain = true});
    const SheetId id = rig.renderer.upload(cut_out_sheet());
    const SheetId plain_id = plain.upload(cut_out_sheet());
    int inked = 0;
    for (unsigned seed = 0; seed < 18; ++seed) {
        SCOPED_TRACE(seed);
        SpaceScene scene(seed, static_cast<Facing>(seed / 6), id);
        const bool sorts = seed % 6 >= 4;
        const Image expected = scene.traced(sorts);
        ASSERT_LT(count_of(expected, clear), screen.width * screen.height * 2 * std::max(0.02, corner_step));
        inked += screen.width * screen.height - count_of(expected, clear) - count_of(expected, black);
        const auto allowed = [&](std::size_t i) { return expected.pixels[i] == clear ? 255 : 1; };
        rig.view = glm::mat4(scene.projection * scene.camera);
        DrawOptions options = scene.options();
        options.sort = sorts ? Sort::depth : Sort::layer;
        options.depth = sorts ? Depth::test : Depth::write;

        Crowd crowd(rig.renderer);
        for (std::size_t i = 0; i < scene.sprites.size(); ++i) {
            crowd.add(scene.sprites[i], seed % 2 == 0 ? scene.z[i] : 0);
        }
        if (seed % 2 == 1) {
            crowd.set_z_values(scene.z.data(), scene.z.size());
        }
        ASSERT_TRUE(matches(rig.draw(crowd, options), expected, allowed));
        ASSERT_EQ(rig.stats.draw_calls, 1);

        options.z = scene.z;
        ASSERT_TRUE(matches(rig.draw(scene.sprites, options), expected, allowed));
        ASSERT_EQ(rig.stats.draw_calls, 1);
        ASSERT_LT(rig.stats.drawn, scene.sprites.size()) << "nothing was culled";

        std::for_each(scene.sprites.begin(), scene.sprites.end(), [&](Sprite& sprite) { sprite.sheet = plain_id; });
        rig.target.clear(black);
        plain.draw(scene.sprites, rig.view, {}, options);
        ASSERT_TRUE(matches(rig.target.read(), expected, allowed));
    }
    EXPECT_GT(inked, 18 * 300);
}

TEST(GlBillboards, ALargeSceneIsTheSameOnThreadsAndResident) {
    Rig rig(screen, {.plain = true}, Rig::with_depth);
    Dice dice(1);
    std::vector<Sprite> sprites(60'001, {.sheet = rig.renderer.upload(cut_out_sheet()), .scale = {0.3, -0.3}});
    std::vector<float> z;
    for (Sprite& sprite : sprites) {
        sprite.position.x = dice.real(-300, 300);
        z.push_back(dice.real(-300, 300));
    }
    rig.view = glm::perspective(0.8F, 1.5F, 0.5F, 60.0F) * glm::lookAt(glm::vec3(5, 9, 20), {0, 0, 0}, {0, 1, 0});
    DrawOptions options{.sort = Sort::depth, .z = z, .facing = Facing::upright};
    const Image expected = rig.draw(sprites, options);
    ASSERT_LT(count_of(expected, black), screen.width * screen.height * 9 / 10);

    rig.renderer = Renderer(rig.target.loader(), on_tested_path({.threads = 3, .compute = Compute::never}));
    const SheetId id = rig.renderer.upload(cut_out_sheet());
    Crowd crowd(rig.renderer);
    for (std::size_t i = 0; i < sprites.size(); ++i) {
        sprites[i].sheet = id;
        crowd.add(sprites[i], z[i]);
    }
    // Trimming moves a quad's corners, and so which side of a texel's edge a few samples fall on.
    EXPECT_LT(pixels_that_differ(rig.draw(sprites, options), expected), 30);
    options.z = {};
    EXPECT_LT(pixels_that_differ(rig.draw(crowd, options), expected), 30);
    EXPECT_LT(rig.stats.drawn, sprites.size() / 20);
}

TEST(GlDepth, CutOutPixelsAreOpaqueAndWriteDepth) {
    Rig rig({4, 1}, {}, Rig::with_depth);
    Image fading({4, 1});
    fading.pixels = {{255, 0, 0, 0}, {255, 0, 0, 127}, {255, 0, 0, 128}, red};
    const Sprite front = rig.sprite(fading);
    const Sprite back = rig.sprite(drawing({"gggg"}));
    for (const auto& [cutout, picture] : {std::pair{0.5F, "ggrr"}, {0.1F, "grrr"}, {1.0F, "gggr"}}) {
        rig.target.clear(black);
        for (const auto& [sprite, z] : {std::pair{front, 0.5F}, {back, -0.5F}}) {
            rig.renderer.draw({&sprite, 1}, rig.view, {}, {.z = {&z, 1}, .depth = Depth::write, .cutout = cutout});
        }
        EXPECT_EQ(rig.target.read(), drawing({picture})) << cutout;
    }
}

TEST(GlDepth, TheDepthBufferOrdersAsSortingDoesEvenAcrossDraws) {
    Rig rig(screen, {}, Rig::with_depth);
    const Sheet sheet = cut_out_sheet();
    const SheetId id = rig.renderer.upload(sheet);
    const std::array<std::int16_t, 8> layers{0, 0, 1, -1, 9, -32768, 32767, 32766};
    for (unsigned seed = 0; seed < 24; ++seed) {
        Dice dice(seed);
        const Camera camera{screen, {dice.whole(-9000, 9000), dice.whole(-9000, 9000)}, seed % 2 == 0 ? 1.0F : 4.0F};
        std::vector<Sprite> sprites(150);
        for (Sprite& sprite : sprites) {
            sprite = {id,
                      sheet.hold(dice.whole(0, 3)),
                      camera.center + Vec2{dice.whole(-48, 48), 4 * dice.whole(-10, 10)},
                      {4, 6}};
            sprite.layer = seed % 4 < 2 ? layers[0] : layers.at(dice.whole(0, 7));
            // Far layers have little of the buffer, which tells them from each other but not their sprites apart.
            sprite.position.y = std::abs(sprite.layer) > 9 ? camera.center.y : sprite.position.y;
        }
        rig.view = camera.matrix();
        DrawOptions options{.sort = static_cast<Sort>(seed % 3)};
        const Image sorted = rig.draw(sprites, options);
        options.depth = Depth::order;
        ASSERT_TRUE(within(0, rig.draw(sprites, options), sorted)) << seed;
        ASSERT_LE(rig.stats.upload_bytes, 36 * rig.stats.drawn + 12);

        Crowd crowd(rig.renderer);
        std::for_each(sprites.begin(), sprites.begin() + 100, [&](const Sprite& sprite) { crowd.add(sprite); });
        rig.draw(crowd, options);
        rig.renderer.draw(std::span(sprites).subspan(100), rig.view, {}, options);
        ASSERT_TRUE(within(0, rig.target.read(), sorted)) << seed;
    }
}

TEST(GlDepth, OptionsThatCannotWorkAreRefused) {
    Rig rig({1, 1}, {}, Rig::with_depth);
    const Sprite sprite = rig.sprite(drawing({"r"}));
    const std::array<float, 2> z{NAN, 0};
    const auto is_refused = [&](const char* word, const DrawOptions& options) {
        return refuses(ErrorCode::invalid_argument, {word}, [&] { return rig.draw(sprite, options); });
    };
    EXPECT_TRUE(is_refused("2 values of z", {.z = z}));
    EXPECT_TRUE(is_refused("vertical", {.facing = Facing::upright, .vertical = {}}));
    EXPECT_TRUE(is_refused("cutout", {.depth = Depth::write, .cutout = 0}));
    EXPECT_TRUE(is_refused("2D", {.facing = Facing::camera, .depth = Depth::order}));
    EXPECT_EQ(rig.draw(sprite, {.z = {z.data(), 1}}), drawing({"k"}));
    EXPECT_EQ(rig.stats.skipped, 1);

    Rig flat({1, 1});
    EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"depth buffer"},
                        [&] { return flat.draw(sprite, {.depth = Depth::write}); }));
}

} // namespace

} // namespace flipbook::test
