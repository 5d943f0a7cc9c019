// Translucent pieces that abut give one even colour: a gap is darker, and an overlap lighter.

#include "support/gl.hpp"

#include <flipbook/compose.hpp>

namespace flipbook::test {
namespace {

constexpr Color half_white{255, 255, 255, 128};

/// For a convex shape on black: no pixel is lit twice, and none is dark between two that are lit in its row or column.
testing::AssertionResult is_seamless(const Image& image) {
    const auto [width, height] = image.size;
    int lit = 0;
    for (int y = 1; y < height - 1; ++y) {
        for (int x = 1; x < width - 1; ++x) {
            const auto is_lit = [&](int across, int down) { return image.at(x + across, y + down).r > 64; };
            const bool is_enclosed = (is_lit(-1, 0) && is_lit(1, 0)) || (is_lit(0, -1) && is_lit(0, 1));
            if ((is_enclosed || image.at(x, y).r > 0) && std::abs(image.at(x, y).r - 128) > 2) {
                return testing::AssertionFailure() << "pixel " << x << ',' << y << " is " << +image.at(x, y).r;
            }
            lit += is_lit(0, 0) ? 1 : 0;
        }
    }
    return testing::AssertionResult(lit > 100) << "only " << lit << " pixels are lit";
}

TEST(GlSeams, APanelHasNoneAtAnySize) {
    Rig rig({100, 100});
    Dice dice(1);
    for (const bool tiled : {false, true}) {
        const NineSlice panel(Sheet::from_image(Image({13, 13}, half_white)),
                              {.borders = Borders{3, 3, 3, 3}, .tiled = tiled});
        for (int quarters = 96; quarters <= 112; ++quarters) {
            for (const float scale : {1.0F, 1.5F, 2.0F}) {
                for (int variant = 0; variant < 8; ++variant) {
                    const float zoom = variant >= 4 ? 1.5F : 1;
                    const Vec2 position =
                        Vec2{32, 32} + Vec2{dice.whole(0, 3), dice.whole(0, 3)} * (variant < 2 ? 0 : 0.25F);
                    rig.view = Camera{.viewport = {100, 100}, .center = {32, 32}, .zoom = zoom}.matrix();
                    SpriteList list;
                    panel.add(list, {.position = position, .scale = {scale, scale}},
                              {quarters / 4.0, (208 - quarters) / 4.0}, {0.5, 0.5});
                    ASSERT_TRUE(is_seamless(rig.draw(list, {.snap = variant % 2 == 1})))
                        << "width " << quarters / 4.0 << ", scale " << scale << ", variant " << variant << ", tiled "
                        << tiled;
                }
            }
        }
    }
}

TEST(GlSeams, TilesAndBackdropsAtAScaleThatFloatsCannotHoldHaveNone) {
    Rig rig({300, 300});
    const Tileset tileset(Sheet::from_image(Image({7, 7}, half_white)));
    const Art backdrop = rig.renderer.load(Sheet::from_image(Image({7, 7}, half_white), {.anchor = Vec2{0.5, 1}}));
    const TileLayer layer({3000, 3000}, {0});
    Dice dice(3);
    for (int round = 0; round < 40; ++round) {
        const float scale = dice.real(0.01F, 0.3F);
        const Camera camera{
            {300, 300}, Vec2{dice.real(1e4, 2e4), dice.real(1e4, 2e4)} * scale, dice.real(2, 5) / scale};
        SpriteList list;
        const Sprite like = backdrop.sprite({.scale = {scale, scale}});
        round % 2 == 0 ? tileset.add(list, like, layer, camera) : add_backdrop(list, like, backdrop, camera, {});
        rig.view = camera.matrix();
        ASSERT_TRUE(is_seamless(rig.draw(list))) << "round " << round;
    }
}

TEST(GlSeams, RotatedTilesPanelsAndBackdropsHaveNone) {
    Rig rig({300, 300});
    const Sheet art = Sheet::from_image(Image({8, 8}, half_white));
    const Tileset tileset(art);
    const NineSlice panel(art, {.borders = Borders{2, 2, 2, 2}, .tiled = true});
    const Art backdrop = rig.renderer.load(art);
    Dice dice(2);
    TileLayer layer({60, 60});
    for (int cell = 0; cell < 3600; ++cell) {
        layer.at(cell % 60, cell / 60) = {0, dice.one_in(2), dice.one_in(2), dice.one_in(2)};
    }
    for (int round = 0; round < 36; ++round) {
        const float scale = dice.one_in(2) ? 1 : dice.real(0.7F, 2);
        const Sprite like{.sheet = backdrop.id(),
                          .position = {dice.real(-3000, 3000), dice.real(-3000, 3000)},
                          .scale = {scale, scale},
                          .rotation = round < 6 ? 0.785398163F * (round < 3 ? 1.0F : 2.0F) : dice.real(-3, 3)};
        const Vec2 middle = Vec2{std::cos(like.rotation + 0.785F), std::sin(like.rotation + 0.785F)} * (300 * scale);
        const Camera camera{.viewport = {300, 300}, .center = like.position + middle};
        SpriteList list;
        round % 3 == 0   ? tileset.add(list, like, layer, camera)
        : round % 3 == 1 ? panel.add(list, like, {430.3, 410})
                         : add_backdrop(list, like, art, camera, {});
        rig.view = camera.matrix();
        ASSERT_TRUE(is_seamless(rig.draw(list))) << "round " << round;
        Crowd crowd(rig.renderer);
        crowd.add_all(list);
        ASSERT_TRUE(is_seamless(rig.draw(crowd, {.filter = Filter::smooth}))) << "round " << round;
    }
}

} // namespace
} // namespace flipbook::test
