// `smooth` averages all that a pixel covers, with a palette or a host's shader too.

#include "support/gl.hpp"

namespace flipbook::test {
namespace {

/// One column in four is red, so a sample that skips texels is far from the average.
Image stripes(int side) {
    Image image({side, side}, black);
    for (std::size_t i = 0; i < image.pixels.size(); i += 4) {
        image.pixels[i] = red;
    }
    return image;
}

TEST(GlShrinking, APaletteAndAShaderKeepTheAverage) {
    Rig rig({4, 4});
    Sprite sprite = rig.sprite(stripes(256));
    const std::array swapped{SpriteExtras{.palette = rig.renderer.add_palette(std::array{ColorSwap{red, blue}})}};
    const ShaderId turned = rig.renderer.compile("vec4 shade(vec2 texel) { return sprite_color(texel).bgra; }");
    for (const float shrink : {4.0F, 8.0F, 12.0F, 32.0F}) {
        sprite.scale = {1 / shrink, 1 / shrink};
        for (const float offset : {-1.0F, -1.13F, -1.5F}) {
            sprite.position = {offset, offset};
            const Image average({4, 4}, {0, 0, 64});
            EXPECT_TRUE(
                within(shrink > 14 ? 12 : 2, rig.draw(sprite, {.filter = Filter::smooth, .extras = swapped}), average))
                << shrink;
            EXPECT_TRUE(within(2, rig.draw(sprite, {.filter = Filter::smooth, .shader = turned}), average)) << shrink;
        }
    }
}

TEST(GlShrinking, AShaderStillCountsInTheFramesOwnTexels) {
    Rig rig({6, 4});
    Sprite sprite = rig.sprite(Image({32, 16}, white), {1, 1});
    sprite.scale = {0.125, 0.125};
    const ShaderId shader = rig.renderer.compile(R"(vec4 shade(vec2 texel) {
        if (frame_size() != vec2(32, 16)) { return vec4(1); }
        return sprite_color(texel).a == 0.0 ? vec4(0, 0, 1, 1) : texel.x < 24.0 ? vec4(1, 0, 0, 1) : vec4(0, 1, 0, 1);
    })",
                                                 {.margin = 8});
    EXPECT_EQ(rig.draw(sprite, {.filter = Filter::smooth, .shader = shader}),
              drawing({"bbbbbb", "brrrgb", "brrrgb", "bbbbbb"}));
}

} // namespace
} // namespace flipbook::test
