#include "apps/demo/scenes/scenes.hpp"
#include "apps/demo/stress/count_search.hpp"
#include "apps/demo/stress/herd.hpp"
#include "apps/demo/stress/panel.hpp"
#include "support/common.hpp"

namespace flipbook::test {
namespace {

using namespace app;

TEST(CountSearch, FindsTheLargestCountThatFitsInAFewTrials) {
    constexpr int most = 10'000'000;
    for (const int answer : {0, 1, 7, 999, 1000, 54'321, 2'500'000, most, 3 * most}) {
        // A fixed cost and a cost for each; and a cliff, as when memory runs out.
        for (const bool cliff : {false, true}) {
            CountSearch search(16, most);
            int trials = 0;
            for (; !search.is_settled() && trials < 100; ++trials) {
                const double smooth_ms = 4 + 12.0 * search.count() / (answer + 0.5);
                search.record(!cliff ? smooth_ms : search.count() <= answer ? 1 : HUGE_VAL);
            }
            EXPECT_LE(search.best(), answer);
            EXPECT_GE(search.best(), std::min(answer, most) * 0.98) << cliff;
            EXPECT_LE(trials, cliff ? 25 : 12) << answer;
        }
    }
}

TEST(Stress, ACountIsReadAsPeopleWriteIt) {
    for (const char* text : {"50000", "50,000", "50.000", "50 000", "50_000"}) {
        EXPECT_EQ(count_in(text), 50'000) << text;
    }
    EXPECT_EQ(count_in("99999999999999999999999"), StressArguments::most_dogs);
    for (const char* text : {"", "0", "-5", "1.5", "5k", "1,00,000", ",100"}) {
        EXPECT_EQ(count_in(text), std::nullopt) << text;
    }
}

TEST(Herd, NoDogOfAFieldEverCoversAnotherOrLeavesTheView) {
    const Sheet art = dog_sheet({});
    const Sheet sheet = Herd::sheet_for(art);
    for (const int count : {1, 2, 37, 400}) {
        Herd herd(art, sheet, {}, {.count = count, .scale = 0.5F, .field = true}, {640, 360}, {});
        for (const float seconds : {0.0F, 0.25F, 100.0F, 86'400.0F}) {
            herd.move(seconds);
            std::vector<Quad> frames;
            for (const Sprite& dog : herd.dogs()) {
                const Quad frame = world_frame(sheet, dog, {});
                ASSERT_TRUE(std::none_of(frames.begin(), frames.end(),
                                         [&](const Quad& other) { return frame.overlaps(other); }));
                for (const Vec2 corner : frames.emplace_back(frame).corners) {
                    ASSERT_LE(std::abs(corner.x - herd.middle().x), herd.extent().x / 2 + 0.01);
                    ASSERT_LE(std::abs(corner.y - herd.middle().y), herd.extent().y / 2 + 0.01);
                }
            }
            ASSERT_EQ(frames.size(), count);
        }
    }
}

TEST(Herd, ADogBarksOnceAndGoesBackToItsClip) {
    const Sheet art = dog_sheet({});
    const Sheet sheet = Herd::sheet_for(art);
    Herd herd(art, sheet, {}, {.count = 9, .field = true}, {640, 360}, {});
    const Playback before = herd.dog(4).playback;
    herd.bark(4, 1s);
    herd.bark(4, 1100ms);
    herd.end_barks(1200ms);
    EXPECT_EQ(sheet.pose(herd.dog(4).playback, 1200ms).frame_y, 1);
    EXPECT_THAT(herd.take_changed(), testing::Each(4));
    herd.end_barks(9s);
    EXPECT_TRUE(herd.dog(4).playback == before);
    EXPECT_THAT(herd.take_changed(), ElementsAre(4));
}

} // namespace

} // namespace flipbook::test
