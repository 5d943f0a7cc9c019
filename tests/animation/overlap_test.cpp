#include "support/canvas.hpp"

namespace flipbook::test {
namespace {

std::vector<Quad> solid_squares(const Image& image, const Sprite& sprite) {
    const Sheet sheet = Sheet::from_image(image);
    const auto [origin, right, opposite, down] = world_frame(sheet, sprite, {}).corners;
    const Vec2 across = (right - origin) * (1.0F / image.size.width);
    const Vec2 below = (down - origin) * (1.0F / image.size.height);
    std::vector<Quad> squares;
    for (int y = 0; y < image.size.height; ++y) {
        for (int x = 0; x < image.size.width; ++x) {
            if (const Vec2 at = origin + across * x + below * y; image.at(x, y).a >= 128) {
                squares.push_back({{at, at + across, at + across + below, at + below}});
            }
        }
    }
    return squares;
}

TEST(Overlap, PixelsThatOnlyTouchDoNot) {
    const Sheet ring = Sheet::from_image(drawing({"rrr", "r.r", "rrr"}));
    const Sheet dot = Sheet::from_image(drawing({"...", ".g.", "..."}));
    const auto meets = [&](const Sprite& other) {
        return pixels_overlap(ring, {.position = {1000, 0}}, dot, other, {});
    };
    EXPECT_FALSE(meets({.position = {1000, 0}}));
    EXPECT_FALSE(meets({.position = {1002, 2}}));
    EXPECT_FALSE(meets({.position = {1000, 0}, .rotation = 1.57079637F}));
    EXPECT_TRUE(meets({.position = {1000.01, 0}}));
    EXPECT_TRUE(meets({.position = {1000, 0}, .rotation = 0.1F}));
    EXPECT_FALSE(meets({.position = {1001, 0}, .scale = {0, 1}}));
    EXPECT_FALSE(meets({.position = {NAN, 0}}));
}

TEST(Overlap, FollowsThePose) {
    const Sheet blinking = Sheet::from_image(drawing({".r"}), {.grid = {1, 1}});
    EXPECT_FALSE(pixels_overlap(blinking, {}, blinking, {.playback = blinking.hold(1)}, 99ms));
    EXPECT_TRUE(pixels_overlap(blinking, {}, blinking, {.playback = blinking.hold(1)}, 100ms));
}

TEST(Overlap, AgreesWithEveryPairOfSquares) {
    Dice dice(1);
    int hits = 0;
    for (int round = 0; round < 600; ++round) {
        std::array images{Image({5, 4}), Image({3, 6})};
        std::array<Sprite, 2> sprites;
        for (std::size_t i = 0; i < 2; ++i) {
            std::generate(images[i].pixels.begin(), images[i].pixels.end(), [&] {
                return Color{9, 9, 9, static_cast<std::uint8_t>(dice.one_in(5) ? 128 : dice.whole(0, 1) * 127)};
            });
            sprites[i] = {.position = {dice.real(-3, 3), dice.real(-3, 3)},
                          .scale = {dice.real(0.3F, 3) * (dice.one_in(2) ? -1 : 1), dice.real(0.3F, 3)},
                          .rotation = dice.one_in(3) ? 0 : dice.real(-4, 4)};
        }
        bool wanted = false;
        const std::vector<Quad> others = solid_squares(images[1], sprites[1]);
        for (const Quad& square : solid_squares(images[0], sprites[0])) {
            wanted |=
                std::any_of(others.begin(), others.end(), [&](const Quad& other) { return square.overlaps(other); });
        }
        ASSERT_EQ(
            pixels_overlap(Sheet::from_image(images[0]), sprites[0], Sheet::from_image(images[1]), sprites[1], {}),
            wanted)
            << round;
        hits += wanted ? 1 : 0;
    }
    EXPECT_THAT(hits, AllOf(testing::Gt(150), testing::Lt(450)));
}

} // namespace
} // namespace flipbook::test
