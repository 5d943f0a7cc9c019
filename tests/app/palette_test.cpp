#include "apps/shell/output/animation.hpp"
#include "support/canvas.hpp"

namespace flipbook::test {
namespace {

int worst_error(const std::vector<Color>& pixels, std::size_t most) {
    const app::Indexed result = app::indexed(pixels, most);
    EXPECT_LE(result.palette.size(), most);
    int worst = 0;
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        worst = std::max(worst, distance(pixels[i], result.palette.at(result.indices.at(i))));
    }
    return worst;
}

TEST(Palette, IsExactWhenTheColoursFit) {
    EXPECT_EQ(worst_error({}, 255), 0);
    for (unsigned seed = 0; seed < 30; ++seed) {
        Dice dice(seed);
        std::vector<Color> pixels;
        const int count = seed == 0 ? 255 : dice.whole(1, 255);
        for (int i = 0; i < count; ++i) {
            pixels.insert(pixels.end(), dice.one_in(50) ? 3000 : 1, {dice.byte(), 7, static_cast<std::uint8_t>(i % 2)});
        }
        EXPECT_EQ(worst_error(pixels, 255), 0) << seed;
    }
}

TEST(Palette, AGradientIsCutIntoEvenSquares) {
    std::vector<Color> pixels(256 * 256);
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        pixels[i] = {static_cast<std::uint8_t>(i), 99, static_cast<std::uint8_t>(i / 256)};
    }
    EXPECT_EQ(worst_error(pixels, 256), 8) << "half of a square of 16";
}

} // namespace

} // namespace flipbook::test
