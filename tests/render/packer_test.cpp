#include "render/atlas/atlas.hpp"
#include "render/atlas/mipmaps.hpp"
#include "support/batch.hpp"

#include <list>

namespace flipbook::test {
namespace {

using namespace detail;
using Fit = ShelfPacker::Fit;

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
        ShelfPacker packer({0, 0, 128, 96});
        std::vector<Rect> taken;
        for (int round = 0; round < 300 || !taken.empty(); ++round) {
            if (round < 300 && (taken.empty() || !dice.one_in(3))) {
                const Size wanted{dice.whole(1, 40), dice.whole(1, 30)};
                if (const std::optional<Rect> placement =
                        packer.insert(wanted, dice.one_in(2) ? Fit::snug : Fit::loose)) {
                    ASSERT_EQ(size_of(*placement), wanted);
                    taken.push_back(*placement);
                }
                ASSERT_TRUE(lie_apart(taken, {128, 96})) << seed;
            } else {
                const auto victim = taken.begin() + dice.whole(0, static_cast<int>(taken.size()) - 1);
                packer.remove(*victim);
                taken.erase(victim);
            }
        }
        EXPECT_EQ(packer.insert({128, 96}, Fit::snug), (Rect{0, 0, 128, 96})) << seed;
    }
}

TEST(ShelfPacker, FillsAPageWithEqualSquaresAndNoMore) {
    ShelfPacker packer({0, 0, 64, 48});
    EXPECT_EQ(packer.insert({65, 1}, Fit::loose), std::nullopt);
    for (int i = 0; i < 12; ++i) {
        EXPECT_NE(packer.insert({16, 16}, Fit::snug), std::nullopt);
    }
    EXPECT_EQ(packer.insert({1, 1}, Fit::loose), std::nullopt);
}

/// An atlas of plain rectangles, with a driver that refuses when told.
struct Stock {
    using Sheets = std::list<std::vector<AtlasTiles>>;

    explicit Stock(AtlasLimits limits)
        : atlas(limits, [this](PageShape wanted) {
              pages = refuses ? pages : wanted;
              ++resizes;
              return !refuses;
          }) {}

    static std::int64_t texels_of(const std::vector<AtlasTiles>& levels) {
        std::int64_t sum = 0;
        for (const AtlasTiles& level : levels) {
            sum += area(size_of(level.tiles().at(0).padded()));
        }
        return sum;
    }

    /// `leaving` may be the end, and `arriving` empty.
    Atlas::Outcome exchange(Sheets::iterator leaving, Size arriving) {
        std::vector<AtlasTiles> fresh;
        if (area(arriving) > 0) {
            fresh = mip_levels_of({picture_of(Image(arriving, red))}, true);
        }
        const Atlas::Outcome outcome =
            atlas.exchange(leaving != sheets.end() ? *leaving : std::span<AtlasTiles>(), fresh);
        if (outcome != Atlas::Outcome::placed) {
            return outcome;
        }
        resent = -texels_of(fresh);
        for (const Tile* tile : std::exchange(atlas.unsent(), {})) {
            resent += area(size_of(tile->padded()));
        }
        used += texels_of(fresh);
        if (leaving != sheets.end()) {
            used -= texels_of(*leaving);
            sheets.erase(leaving);
        }
        if (!fresh.empty()) {
            sheets.push_back(std::move(fresh));
        }
        return outcome;
    }
    void add(Size size) { ASSERT_EQ(exchange(sheets.end(), size), Atlas::Outcome::placed); }
    Sheets::iterator any(Dice& dice) {
        return std::next(sheets.begin(), dice.whole(0, static_cast<int>(sheets.size()) - 1));
    }

    [[nodiscard]] std::vector<std::vector<Rect>> places() const {
        std::vector<std::vector<Rect>> all(pages.count);
        for (const std::vector<AtlasTiles>& levels : sheets) {
            for (const AtlasTiles& level : levels) {
                all.at(level.tiles()[0].page).push_back(level.tiles()[0].padded());
            }
        }
        return all;
    }

    bool refuses = false;
    int resizes = 0;
    PageShape pages;
    Atlas atlas;
    Sheets sheets;
    std::int64_t used = 0;
    /// By the last exchange, besides what arrived.
    std::int64_t resent = 0;
};

TEST(Atlas, SwapsAmongAFewSheetsSeldomResizeIt) {
    for (unsigned seed = 0; seed < 12; ++seed) {
        Dice dice(seed);
        Stock stock({4096, 8});
        const auto any_size = [&] {
            const auto [least, most] = std::array<std::pair<int, int>, 3>{{{16, 44}, {8, 120}, {60, 64}}}[seed % 3];
            return Size{dice.whole(least, most), dice.whole(least, most)};
        };
        for (int i = 0; i < 20; ++i) {
            stock.add(any_size());
        }
        stock.resizes = 0;
        for (int swap = 0; swap < 1000; ++swap) {
            stock.exchange(stock.any(dice), seed % 2 == 0 ? Size{} : any_size());
            if (seed % 2 == 0) {
                stock.add(any_size());
            }
        }
        EXPECT_LE(stock.resizes, 20) << "seed " << seed;
        while (!stock.sheets.empty()) {
            stock.exchange(stock.sheets.begin(), {});
        }
        EXPECT_EQ(stock.pages.texels(), 0);
    }
}

TEST(Atlas, TilesLieApartThroughAnyExchangesAndAFailureMovesNone) {
    std::map<Atlas::Outcome, int> outcomes;
    for (unsigned seed = 0; seed < 12; ++seed) {
        Dice dice(seed);
        Stock stock(seed % 2 == 0 ? AtlasLimits{128, 3} : AtlasLimits{300, 9});
        for (int round = 0; round < 250 || !stock.sheets.empty(); ++round) {
            const bool leaves = !stock.sheets.empty() && dice.one_in(round < 150 ? 3 : 1);
            const bool arrives = round < 250 && (!leaves || dice.one_in(3));
            const Size size = arrives ? Size{dice.whole(1, 90), dice.whole(1, 90)} : Size{};
            stock.refuses = dice.one_in(4) && stock.sheets.size() > 1;
            const auto before = stock.places();
            const Atlas::Outcome outcome = stock.exchange(leaves ? stock.any(dice) : stock.sheets.end(), size);
            ++outcomes[outcome];
            ASSERT_TRUE(outcome == Atlas::Outcome::placed || (arrives && stock.places() == before))
                << seed << ", " << round;
            ASSERT_TRUE(stock.atlas.pages() == stock.pages);
            for (const std::vector<Rect>& page : stock.places()) {
                ASSERT_TRUE(lie_apart(page, stock.pages.size)) << seed << ", " << round;
            }
        }
        EXPECT_EQ(stock.pages.texels(), 0);
    }
    EXPECT_EQ(outcomes.size(), 3);
}

TEST(Atlas, UploadsMoveNothingAndReleasesPayForWhatTheyMove) {
    for (const int largest : {16'384, 512}) {
        Dice dice(1);
        Stock stock({largest, 200});
        for (int i = 0; i < 3000; ++i) {
            stock.add({dice.whole(4, 40), dice.whole(4, 40)});
            ASSERT_EQ(stock.resent, 0);
        }
        EXPECT_LT(stock.pages.texels(), stock.used * 8 / 5);
        const std::int64_t at_the_most = stock.used;
        std::int64_t resent = 0;
        while (stock.sheets.size() > 100) {
            stock.exchange(stock.any(dice), {});
            resent += stock.resent;
            ASSERT_LE(resent, 2 * (at_the_most - stock.used));
            ASSERT_LT(stock.resent, at_the_most / 100);
            ASSERT_LT(stock.pages.texels(), 4 * stock.used);
        }
    }
}

TEST(Atlas, StreamingAtASteadySizeStopsGrowing) {
    Dice dice(2);
    Stock stock({16'384, 12});
    for (int i = 0; i < 8000; ++i) {
        if (i >= 500) {
            stock.exchange(stock.any(dice), {});
        }
        stock.add({dice.whole(4, 64), dice.whole(4, 64)});
    }
    EXPECT_LT(stock.pages.texels(), 2 * stock.used);
}

TEST(Atlas, TheHoleOfALargeSheetIsClosed) {
    for (const int before : {0, 30}) {
        Stock stock({16'384, 12});
        for (int i = 0; i < 60; ++i) {
            stock.add(i == before ? Size{700, 700} : Size{30, 30});
        }
        stock.exchange(std::next(stock.sheets.begin(), before), {});
        EXPECT_LT(stock.pages.texels(), 2 * stock.used) << before;
    }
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
