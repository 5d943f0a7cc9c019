// Which sprite is in front in a 3D scene, for the eye and for `pick`.

#include "support/gl.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace flipbook::test {
namespace {

Mat4 seen_from(const glm::vec3& eye) {
    return glm::perspective(0.7F, 1.0F, 0.1F, 100.0F) * glm::lookAt(eye, {0, 0, 0}, {0, 1, 0});
}

TEST(GlOnTop, TheLaterOfTwoSpritesInOnePlaneIsInFront) {
    Rig rig({128, 128}, {}, Rig::with_depth);
    rig.gl.DepthFunc(GL_LEQUAL);
    const SheetId body = rig.renderer.upload(Sheet::from_image(Image({60, 90}, green)));
    const SheetId hat = rig.renderer.upload(Sheet::from_image(Image({31, 23}, red), {.anchor = Vec2{0.4, 1.5}}));
    Dice dice(1);
    for (int round = 0; round < 30; ++round) {
        rig.view = seen_from({dice.real(-3, 3), dice.real(0, 4), dice.real(3, 9)});
        const Vec2 position{dice.real(-0.5, 0.5), dice.real(-0.5, 0.5)};
        const std::vector<float> z(2, dice.real(-1, 1));
        const std::array sprites{
            Sprite{.sheet = body, .position = position, .scale = {0.04, -0.04}},
            Sprite{.sheet = hat, .position = position, .scale = {-0.03, -0.03}, .rotation = dice.real(-1, 1)}};
        const DrawOptions options{.facing = static_cast<Facing>(round % 3), .depth = Depth::write};
        DrawOptions with_z = options;
        with_z.z = std::span(z).first(1);
        const int whole_hat = count_of(rig.draw(sprites[1], with_z), red);
        ASSERT_GT(whole_hat, 20);
        with_z.z = z;
        EXPECT_EQ(count_of(rig.draw(sprites, with_z), red), whole_hat) << "round " << round;
        Crowd crowd(rig.renderer);
        crowd.add(sprites[0], z[0]);
        crowd.add(sprites[1], z[1]);
        EXPECT_EQ(count_of(rig.draw(crowd, options), red), whole_hat) << "round " << round;
    }
}

TEST(GlOnTop, PickGivesWhatThePictureShows) {
    constexpr int side = 64;
    Rig rig({side, side}, {}, Rig::with_depth);
    rig.gl.DepthFunc(GL_LEQUAL);
    const SheetId ring = rig.renderer.upload(Sheet::from_image(drawing({"wwww", "w.gw", "wggw", ".www"})));
    const PaletteId clears_green = rig.renderer.add_palette(std::array{ColorSwap{green, clear}});
    Dice dice(3);
    for (int round = 0; round < 14; ++round) {
        SpriteList list;
        std::vector<float> z;
        Crowd crowd(rig.renderer);
        for (int index = 0; index < 30; ++index) {
            // Each is flashed in a colour that tells its index.
            list.add({.sheet = ring,
                      .position = {dice.real(-2, 2), dice.real(-2, 2)},
                      .scale = {dice.real(0.2F, 0.5), -0.4},
                      .rotation = dice.real(0, 6),
                      .flash = {static_cast<std::uint8_t>(8 * index + 8), 0, 0},
                      .layer = static_cast<std::int16_t>(dice.whole(0, 1))},
                     {.palette = index == 0 || dice.one_in(2) ? clears_green : PaletteId{}});
            crowd.add(list.sprites().back(), list.extras().back(), z.emplace_back(dice.real(-0.9F, 0.9F)));
        }
        const bool is_flat = round >= 12;
        const Camera camera{.viewport = {side, side}, .center = {0, 0}, .zoom = 12};
        rig.view = is_flat ? camera.matrix() : seen_from({dice.real(-4, 4), dice.real(0, 4), dice.one_in(2) ? 7 : -7});
        const DrawOptions drawn{.sort = round % 4 == 2 ? Sort::y : Sort::depth,
                                .z = z,
                                .facing = static_cast<Facing>(is_flat ? 0 : round % 3),
                                .depth = round % 2 == 1 ? Depth::write : Depth::test};
        const Image picture = rig.draw(list, drawn);
        const PickOptions in_crowd{.sort = drawn.sort,
                                   .view = is_flat ? std::nullopt : std::optional(rig.view),
                                   .viewport = {side, side},
                                   .facing = drawn.facing,
                                   .depth = drawn.depth};
        PickOptions in_array = in_crowd;
        in_array.extras = list.extras();
        in_array.z = z;
        int wrong = 0;
        for (int at = 0; at < side * side; at += 3) {
            const int row = at / side;
            const Vec2 pixel{at % side + 0.5, row + 0.5};
            const Vec2 point = is_flat ? camera.to_world(pixel) : pixel;
            const std::optional<std::size_t> index = rig.renderer.pick(list.sprites(), point, {}, in_array);
            const std::optional<SpriteId> id = crowd.pick(point, {}, in_crowd);
            ASSERT_EQ(id ? std::optional(id->index()) : std::nullopt, index);
            wrong += std::abs(picture.pixels[at].r - (index ? 8 * static_cast<int>(*index) + 8 : 0)) > 2 ? 1 : 0;
        }
        EXPECT_LT(count_of(picture, black), side * side * 3 / 4);
        // A centre that is all but on an edge may fall either way.
        EXPECT_LE(wrong, 12) << "round " << round;
    }
}

TEST(GlOnTop, ACrowdCanBeOrderedAgainOnceItsZsAreGone) {
    Rig rig({1, 1}, {}, Rig::with_depth);
    const Sprite dot = rig.sprite(drawing({"r"}));
    const DrawOptions ordered{.sort = Sort::y, .depth = Depth::order};
    Crowd crowd(rig.renderer);
    const std::initializer_list<std::function<void(SpriteId)>> ways{[&](SpriteId /*id*/) { crowd.clear(); },
                                                                    [&](SpriteId id) { crowd.remove(id); },
                                                                    [&](SpriteId id) { crowd.set_z(id, 0); }};
    for (const auto& take_away : ways) {
        const SpriteId id = crowd.add(dot, {.crop = {.right = 1}}, 0.5F);
        EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"no z"}, [&] { return rig.draw(crowd, ordered); }));
        take_away(id);
        crowd.add(dot);
        EXPECT_EQ(rig.draw(crowd, ordered), drawing({"r"}));
    }
}

} // namespace
} // namespace flipbook::test
