#include "render/array/batcher.hpp"
#include "render/occlusion/occluder.hpp"
#include "support/batch.hpp"

namespace flipbook::test {
namespace {

using namespace detail;

constexpr Size screen{200, 60};

/// A flag for each pixel, stamped one pixel at a time.
struct SlowCoverage {
    explicit SlowCoverage(Rect clip) : open(screen) {
        for (int y = clip.y; y < clip.y + clip.height; ++y) {
            std::fill_n(&open.at(clip.x, y), clip.width, white);
        }
    }
    /// `alphas(x, y)` gives the least and the most alpha that a pixel may get.
    template <class Alphas> Bounds stamp(Bounds box, bool hides, Alphas alphas) {
        Bounds seen{screen.width, screen.height, 0, 0};
        for (int y = box.top; y < box.bottom; ++y) {
            for (int x = box.left; x < box.right; ++x) {
                const auto [least, most] = alphas(x, y);
                if (open.at(x, y) == white && most > 0) {
                    seen = {std::min(seen.left, x), std::min(seen.top, y), std::max(seen.right, x + 1),
                            std::max(seen.bottom, y + 1)};
                    open.at(x, y) = hides && least == 255 ? black : white;
                }
            }
        }
        return seen;
    }
    Image open;
};

/// Over the texels within `margin` of a point.
std::pair<int, int> alphas_near(const Picture& picture, double x, double y, double margin) {
    std::pair range{255, 0};
    for (int v = static_cast<int>(std::floor(y - margin)); v <= y + margin; ++v) {
        for (int u = static_cast<int>(std::floor(x - margin)); u <= x + margin; ++u) {
            range = {std::min<int>(range.first, picture.at(u, v).a), std::max<int>(range.second, picture.at(u, v).a)};
        }
    }
    return range;
}

Bounds bounds_of(Rect rect) {
    return {rect.x, rect.y, rect.x + rect.width, rect.y + rect.height};
}

TEST(Coverage, StampsAgreeWithAFlagForEachPixel) {
    on_every_instruction_set([] {
        for (unsigned seed = 0; seed < 12; ++seed) {
            Dice dice(seed);
            const Rect clip{dice.whole(0, 70), dice.whole(0, 9), dice.whole(60, 130), dice.whole(30, 51)};
            Coverage coverage;
            coverage.reset(screen, clip);
            SlowCoverage slow(clip);
            for (int round = 0; round < 40; ++round) {
                const Picture picture = picture_of(random_frame(dice, {dice.whole(1, 140), dice.whole(1, 30)}));
                const int border = dice.whole(0, 1);
                const Masks masks = border == 0 ? Masks(picture) : Masks(picture).loosened();
                const bool mirrored = dice.one_in(2);
                const bool hides = !dice.one_in(4);
                const Rect at{dice.whole(-60, 190), dice.whole(-15, 55), masks.size().width, masks.size().height};
                const Bounds box = bounds_of(intersection(at, clip));
                if (box.empty()) {
                    continue;
                }
                const Bounds expected = slow.stamp(box, hides, [&](int x, int y) {
                    const int column = mirrored ? at.width - 1 - (x - at.x) : x - at.x;
                    return alphas_near(picture, column - border + 0.5, y - at.y - border + 0.5, border);
                });
                const Bounds narrowed = coverage.narrowed(box);
                const Bounds seen =
                    narrowed.empty() ? narrowed : coverage.stamp(masks, mirrored, at.x, at.y, narrowed, hides);
                ASSERT_TRUE(expected.empty() ? seen.empty() : seen == expected) << seed << ' ' << round;
            }
            for (int i = 0; i < screen.width * screen.height; ++i) {
                const auto [y, x] = std::div(i, screen.width);
                ASSERT_EQ(coverage.any_open({x, y, x + 1, y + 1}), slow.open.pixels[i] == white) << seed;
            }
        }
    });
}

TEST(Coverage, AStretchedStampNeverClosesOrMissesTooMuch) {
    int closed = 0;
    for (unsigned seed = 0; seed < 60; ++seed) {
        Dice dice(seed);
        const Picture picture = picture_of(random_frame(dice, {dice.whole(1, 90), dice.whole(1, 30)}));
        const Vec2 step{dice.real(0.3F, 3) * (dice.one_in(2) ? -1.0F : 1.0F), dice.real(0.3F, 3)};
        const Stretch stretch{
            {10 - step.x * dice.real(60, 140), -step.y * dice.real(0, 20)}, step, dice.real(0.05F, 2.5F)};
        Coverage coverage;
        coverage.reset(screen, whole(screen));
        const Bounds seen = coverage.stamp_stretched(Masks(picture), stretch, bounds_of(whole(screen)), true);
        for (int i = 0; i < screen.width * screen.height; ++i) {
            const auto [y, x] = std::div(i, screen.width);
            const auto [least, most] = alphas_near(picture, stretch.start.x + x * double{step.x},
                                                   stretch.start.y + y * double{step.y}, stretch.margin - 0.01);
            const Bounds pixel{x, y, x + 1, y + 1};
            ASSERT_TRUE(most == 0 || !pixel.within(seen).empty()) << seed;
            ASSERT_TRUE(least == 255 || coverage.any_open(pixel)) << seed;
            closed += coverage.any_open(pixel) ? 0 : 1;
        }
    }
    EXPECT_GT(closed, 2000);
}

TEST(Coverage, IsAllClosedOnlyWithItsLastPixel) {
    Coverage coverage;
    coverage.reset({70, 9}, {0, 0, 70, 9});
    coverage.stamp(Masks(picture_of(Image({70, 8}, red))), false, 0, 0, {0, 0, 70, 8}, true);
    coverage.stamp(Masks(picture_of(Image({69, 1}, red))), false, 0, 8, {0, 8, 69, 9}, true);
    EXPECT_FALSE(coverage.all_closed());
    coverage.stamp(Masks(picture_of(Image({1, 1}, red))), false, 69, 8, {69, 8, 70, 9}, true);
    EXPECT_TRUE(coverage.all_closed());
}

/// What occlusion leaves of a job's sprites, with no GL.
struct Occluded {
    Occluded(const DrawJob& job, const FillCosts& costs, std::size_t threads = 1) : occluder(true, costs) {
        Workers workers(threads);
        Sorter sorter(workers);
        Batcher batcher(workers, sorter, false);
        occluder.sheet_added(job.sheets->require(job.sprites[0].sheet));
        starts = occluder.would_pay(job, estimate_fill(job, occluder.masks()));
        PassSummary summary;
        const Occluder::Result left = occluder.occlude(job, batcher.select(job, summary));
        indices.assign(left.indices.begin(), left.indices.end());
        crops.assign(left.crops.begin(), left.crops.end());
    }
    [[nodiscard]] auto result() const { return std::pair(indices, crops); }

    Occluder occluder;
    bool starts = false;
    std::vector<std::uint32_t> indices;
    std::vector<Crop> crops;
};

std::vector<Sprite> scattered(const Sprite& sprite, std::size_t count, Vec2 half_field) {
    std::vector<Sprite> sprites(count, sprite);
    Dice dice(2);
    for (Sprite& each : sprites) {
        each.position = {dice.real(-half_field.x, half_field.x), dice.real(-half_field.y, half_field.y)};
    }
    return sprites;
}

TEST(Occlusion, StartsOnlyWhereTheEstimatedFillPaysForIt) {
    SheetStore store = roomy_store();
    const SheetId id = store.add(Sheet::from_image(Image({80, 80}, red)));
    const auto starts = [&](Sprite sprite, std::size_t count, Vec2 half_field = {640, 360}) {
        sprite.sheet = id;
        const std::vector<Sprite> sprites = scattered(sprite, count, half_field);
        return Occluded(job_of(store, sprites, {{1280, 720}}), gpu_costs).starts;
    };
    EXPECT_TRUE(starts({}, 5000));
    EXPECT_FALSE(starts({}, 100)) << "too little to save";
    EXPECT_FALSE(starts({}, 5000, {64'000, 36'000})) << "few are in view";
    EXPECT_FALSE(starts({.scale = {0.1F, 0.1F}}, 50'000)) << "each is quicker to draw than to test";
    EXPECT_FALSE(starts({}, 400'000, {100, 100})) << "it would reach its cap";
    EXPECT_FALSE(starts({.tint = {255, 255, 255, 200}}, 5000)) << "none hides another";
}

TEST(Occlusion, BacksOffWhereDrawingIsCheap) {
    SheetStore store = roomy_store();
    const std::vector<Sprite> pile(5000, {.sheet = store.add(Sheet::from_image(Image({30, 30}, red)))});
    const DrawJob job = job_of(store, pile, {{200, 200}});
    EXPECT_EQ(Occluded(job, gpu_costs).indices, std::vector{4999U});
    const std::vector<std::uint32_t> left = Occluded(job, {0.1, 0.0001, 0, 0.03, HUGE_VAL}).indices;
    EXPECT_GT(left.size(), 4800);
    EXPECT_TRUE(std::is_sorted(left.begin(), left.end()));
}

TEST(Occlusion, StopsAtItsCapHoweverMuchItSaves) {
    SheetStore store = roomy_store();
    const std::vector<Sprite> pile(300'000, {.sheet = store.add(Sheet::from_image(Image({300, 300}, red)))});
    const Occluded capped(job_of(store, pile, {{1280, 720}}), gpu_costs);
    EXPECT_NEAR(capped.occluder.spent_ns(), gpu_costs.most_cpu_ns, 1000);
    EXPECT_GT(capped.indices.size(), 100'000);
    EXPECT_EQ(capped.indices.back(), 299'999);
}

TEST(Occlusion, EveryInstructionSetLeavesTheSame) {
    SheetStore store = roomy_store();
    const Sheet sheet = RandomScene::random_sheet(5);
    const SheetId id = store.add(sheet);
    std::map<unsigned, std::pair<std::vector<std::uint32_t>, std::vector<Crop>>> first_answers;
    on_every_instruction_set([&] {
        for (unsigned seed = 0; seed < 90; ++seed) {
            RandomScene scene(seed, static_cast<RandomScene::Transforms>(seed % 3), sheet, id);
            scene.sprites[0].scale.y = std::array{0.0F, 3e38F, 1e-40F, 1.0F}.at(seed % 4);
            DrawJob job = job_of(store, scene.sprites, scene.camera);
            job.options = {static_cast<Filter>(seed / 4 % 4), scene.sort};
            const auto left = Occluded(job, insistent_costs).result();
            ASSERT_TRUE(first_answers.emplace(seed, left).first->second == left) << seed;
        }
    });
}

TEST(Threads, SelectWhatOneThreadDoes) {
    SheetStore store = roomy_store();
    const std::vector<Sprite> sprites = scattered({.sheet = store.add(strip_of(1, {}))}, 130'001, {900, 400});
    DrawJob job = job_of(store, sprites, {{1000, 700}});
    job.options.sort = Sort::y;
    const Occluded alone(job, gpu_costs);
    EXPECT_GT(alone.indices.size(), 50'000);
    EXPECT_TRUE(Occluded(job, gpu_costs, 3).result() == alone.result());
}

} // namespace
} // namespace flipbook::test
