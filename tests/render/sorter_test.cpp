#include "render/sorter.hpp"
#include "support/common.hpp"

#include <numeric>

namespace flipbook::test {
namespace {

using namespace detail;

float random_y(Dice& dice, unsigned kind) {
    constexpr std::array extremes{0.0F, -0.0F, 1e-45F, -1e-45F, 3e38F, -3e38F, 1.0F};
    switch (kind) {
    case 0:
        return dice.real(120, 600);
    case 1:
        return dice.real(-500, 500);
    case 2:
        return static_cast<float>(dice.whole(0, 9));
    case 3:
        return extremes.at(dice.whole(0, 6));
    case 4: // One outlier puts all the others in one bucket.
        return dice.one_in(500) ? -1e30F : dice.real(1000, 1001);
    default:
        return 5;
    }
}

void expect_the_order_of_a_stable_sort(unsigned seed, int count, std::size_t threads) {
    Dice dice(seed);
    const auto sort = static_cast<Sort>(dice.whole(0, 2));
    const int layers = std::array{0, 0, 2, 300, 32'767}.at(dice.whole(0, 4));
    Workers workers(threads);
    Sorter sorter(workers);
    sorter.reserve(count);
    std::vector<std::pair<int, float>> keys;
    SortRanges ranges;
    for (int row = 0; row < count; ++row) {
        const Sprite sprite{.position = {0, random_y(dice, seed % 6)},
                            .layer = static_cast<std::int16_t>(dice.whole(-layers, layers))};
        keys.emplace_back(sprite.layer, sort == Sort::layer ? 0
                                        : sort == Sort::y   ? sprite.position.y
                                                            : -sprite.position.y);
        ranges.layers.include(sorter.keys().layers[row] = sprite.layer);
        ranges.depth_keys.include(sorter.keys().depth_keys[row] = depth_key(sprite.position.y, sort));
    }
    std::vector<std::uint32_t> actual(count);
    std::iota(actual.begin(), actual.end(), 0);
    std::vector<std::uint32_t> expected = actual;
    std::stable_sort(expected.begin(), expected.end(),
                     [&](std::uint32_t a, std::uint32_t b) { return keys[a] < keys[b]; });
    if (ranges.need_sorting() && dice.one_in(2)) {
        sorter.sort(count, ranges, actual.data());
    } else if (ranges.need_sorting()) {
        std::copy_n(sorter.sort(count, ranges), count, actual.begin());
    }
    ASSERT_TRUE(actual == expected) << "seed " << seed;
}

TEST(Sorter, OrdersAsAStableSortDoes) {
    for (unsigned seed = 0; seed < 300; ++seed) {
        expect_the_order_of_a_stable_sort(seed, Dice(seed).whole(1, 2 << seed % 13), 1);
    }
}

TEST(Threads, SortAsAStableSortDoes) {
    for (unsigned seed = 0; seed < 12; ++seed) {
        expect_the_order_of_a_stable_sort(seed, 50'001 + static_cast<int>(seed), 2 + seed % 3);
    }
}

} // namespace
} // namespace flipbook::test
