#include "atlas/atlas.hpp"
#include "atlas/mipmaps.hpp"
#include "support/batch.hpp"

#include <list>

namespace flipbook::test {
namespace {

using namespace detail;

testing::AssertionResult lie_apart(const std::vector<Rect>& rects, Size page) {
    for (std::size_t i = 0; i < rects.size(); ++i) {
        const auto meets = [&](Rect other) { return !is_empty(intersection(rects[i], other)); };
        if (intersection(rects[i], whole(page)) != rects[i] || std::any_of(rects.data(), &rects[i], meets)) {
            return testing::AssertionFailure() << testing::PrintToString(rects[i]) << " overlaps or is off the page";
        }
    }
    return testing::AssertionSuccess();
}

TEST(ShelfPacker, PlacesApartAndTakesAllBack) {
    for (unsigned seed = 0; seed < 20; ++seed) {
        Dice dice(seed);
        ShelfPacker packer({128, 96});
        std::vector<Rect> taken;
        for (int round = 0; round < 300 || !taken.empty(); ++round) {
            if (round < 300 && (taken.empty() || !dice.one_in(3))) {
                const Size wanted{dice.whole(1, 40), dice.whole(1, 30)};
                if (const std::optional<Rect> spot = packer.insert(wanted)) {
                    ASSERT_EQ(size_of(*spot), wanted);
                    taken.push_back(*spot);
                }
                ASSERT_TRUE(lie_apart(taken, packer.size())) << seed;
            } else {
                const auto victim = taken.begin() + dice.whole(0, static_cast<int>(taken.size()) - 1);
                packer.remove(*victim);
                taken.erase(victim);
            }
        }
        EXPECT_EQ(packer.insert({128, 96}), (Rect{0, 0, 128, 96})) << seed;
    }
}

TEST(ShelfPacker, FillsAPageWithEqualSquaresAndNoMore) {
    ShelfPacker packer({64, 48});
    EXPECT_EQ(packer.insert({65, 1}), std::nullopt);
    for (int i = 0; i < 12; ++i) {
        EXPECT_NE(packer.insert({16, 16}), std::nullopt);
    }
    EXPECT_EQ(packer.insert({1, 1}), std::nullopt);
}

TEST(Atlas, TilesLieApartThroughAnyExchangesAndAFullAtlasMovesNone) {
    Dice dice(4);
    Atlas atlas({128, 3});
    std::list<std::vector<TileSet>> sheets;
    const auto places = [&] {
        std::vector<std::vector<Rect>> pages(atlas.pages().size());
        for (const std::vector<TileSet>& levels : sheets) {
            for (const TileSet& level : levels) {
                for (const Tile& tile : level.tiles()) {
                    pages.at(tile.page).push_back(tile.padded());
                }
            }
        }
        return pages;
    };
    int refusals = 0;
    for (int round = 0; round < 400; ++round) {
        const bool leaves = !sheets.empty() && dice.one_in(round < 250 ? 3 : 1);
        std::vector<TileSet> arriving;
        if (!leaves || dice.one_in(3)) {
            arriving = mip_levels_of({picture_of(Image({dice.whole(1, 70), dice.whole(1, 70)}, red))}, true);
        }
        const auto before = places();
        if (atlas.exchange(leaves ? sheets.front() : std::span<TileSet>(), arriving) == Atlas::Outcome::full) {
            ++refusals;
            ASSERT_EQ(places(), before);
            continue;
        }
        if (leaves) {
            sheets.pop_front();
        }
        if (!arriving.empty()) {
            sheets.push_back(std::move(arriving));
        }
        atlas.unsent().clear();
        for (const std::vector<Rect>& page : places()) {
            ASSERT_TRUE(lie_apart(page, atlas.pages()[0].size())) << round;
        }
    }
    EXPECT_GT(refusals, 0);
    EXPECT_EQ(atlas.pages().size(), 1);
}

TEST(Mipmaps, EachPixelIsTheAverageOfWhatItCovers) {
    on_every_instruction_set([] {
        Dice dice(6);
        for (int round = 0; round < 60; ++round) {
            const Image image = random_frame(dice, {dice.whole(1, 21), dice.whole(1, 21)});
            const Image half = expanded(halved(trimmed(picture_of(image))));
            const auto share = [](int source, int length, int target, int target_length) {
                const double step = static_cast<double>(length) / target_length;
                return std::max(0.0,
                                std::min(source + 1.0, (target + 1) * step) - std::max<double>(source, target * step)) /
                       step;
            };
            for (int i = 0; i < std::ssize(half.pixels); ++i) {
                std::array<double, 2> green_and_alpha{};
                for (int j = 0; j < std::ssize(image.pixels); ++j) {
                    const double alpha =
                        image.pixels[j].a *
                        share(j % image.size.width, image.size.width, i % half.size.width, half.size.width) *
                        share(j / image.size.width, image.size.height, i / half.size.width, half.size.height);
                    green_and_alpha = {green_and_alpha[0] + image.pixels[j].g * alpha / 255,
                                       green_and_alpha[1] + alpha};
                }
                ASSERT_NEAR(half.pixels[i].a, green_and_alpha[1], 0.51);
                ASSERT_NEAR(half.pixels[i].g * half.pixels[i].a / 255.0, green_and_alpha[0], 1.01);
            }
        }
    });
}

} // namespace
} // namespace flipbook::test
