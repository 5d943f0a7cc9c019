#include "batch/batcher.hpp"
#include "support/canvas.hpp"

namespace flipbook::test {
namespace {

using namespace detail;

std::vector<std::byte> instances(const Kernels& kernels, const Job& job, std::optional<DrawCosts> costs) {
    Batcher batcher(kernels, 1);
    batcher.plan(job);
    const std::size_t stride = batcher.layout().stride();
    std::vector<std::byte> room(batcher.survey().kept * stride);
    batcher.write(room.data(), costs, false);
    room.erase(room.begin(), batcher.runs().empty()
                                 ? room.end()
                                 : room.begin() + static_cast<std::ptrdiff_t>(batcher.runs()[0].first * stride));
    room.push_back(static_cast<std::byte>(batcher.survey().skipped));
    return room;
}

Job job_of(const Catalog& catalog, std::span<const Sprite> sprites, const Camera& camera) {
    const Target target{camera.viewport, {0, 0, camera.viewport.width, camera.viewport.height}};
    return {&catalog, sprites, {}, {}, target, view_of(camera.matrix(), target, false)};
}

Sheet with_random_clips(const Sheet& sheet, Dice& dice) {
    std::vector<Clip> clips(5);
    for (Clip& clip : clips) {
        clip = {.name = std::to_string(dice.whole(0, 1'000'000)),
                .direction = static_cast<Direction>(dice.whole(0, 3)),
                .repeat = dice.one_in(5) ? 2 : 0};
        const int rate = dice.whole(7, 61);
        for (int count = dice.whole(1, 9); count > 0; --count) {
            clip.frames.push_back(dice.whole(0, 11));
            clip.durations.push_back(FrameTime::ticks(dice.one_in(3) ? 2 : 1, rate));
        }
    }
    return sheet.with_clips(clips);
}

TEST(Batcher, TheBestKernelsGiveThePortableOnesBytes) {
    for (unsigned seed = 0; seed < 600; ++seed) {
        Dice dice(seed);
        Catalog catalog(4096, true, true);
        const std::array sheets{with_random_clips(RandomScene::random_sheet(seed), dice),
                                with_random_clips(RandomScene::random_sheet(seed + 1), dice)};
        const std::array ids{catalog.add(sheets[0]), catalog.add(sheets[1]), SheetId{}};
        RandomScene scene(seed, static_cast<RandomScene::Transforms>(seed % 3), sheets[0], ids[0]);
        // Whole seconds put every rate on the edge of a frame.
        const Time now = 1s * dice.whole(0, 1 << dice.whole(0, 26));
        for (Sprite& sprite : scene.sprites) {
            sprite.sheet = ids[dice.one_in(30) ? 2 : dice.whole(0, 1)];
            sprite.playback = sheets[dice.whole(0, 1)].play(dice.whole(0, 4), Time(dice.whole(-1, 1)),
                                                            {.speed = dice.one_in(4) ? dice.real(-2, 2) : 1});
            sprite.position.x = dice.one_in(40) ? (dice.one_in(2) ? NAN : 3e38F) : sprite.position.x;
            sprite.scale.y = dice.one_in(40) ? (dice.one_in(2) ? 0 : 3e38F) : sprite.scale.y;
        }
        Job job = job_of(catalog, scene.sprites, scene.camera);
        job.now = now;
        job.options = {static_cast<Filter>(seed / 3 % 2), scene.sort};
        ASSERT_EQ(instances(best_kernels(), job, DrawCosts{1e9, 1e9}),
                  instances(portable_kernels(), job, DrawCosts{1e9, 1e9}))
            << seed;
    }
}

TEST(Batcher, OcclusionBacksOffWhereDrawingIsCheap) {
    Catalog catalog(4096, true, true);
    const std::vector<Sprite> pile(5000, {.sheet = catalog.add(Sheet::from_image(Image({30, 30}, red)))});
    const Job job = job_of(catalog, pile, {{200, 200}});
    EXPECT_EQ(instances(best_kernels(), job, DrawCosts{350, 0.8}).size() / sizeof(Shape), 1);
    EXPECT_GT(instances(best_kernels(), job, DrawCosts{0.1, 0.0001}).size() / sizeof(Shape), 4900);
}

TEST(Batcher, ASteadyFrameAllocatesNothing) {
    Catalog catalog(4096, true, true);
    const Sheet sheet = RandomScene::random_sheet(1);
    const RandomScene scene(3, RandomScene::rotations, sheet, catalog.add(sheet));
    std::vector<Sprite> sprites;
    while (sprites.size() < 120'000) {
        sprites.insert(sprites.end(), scene.sprites.begin(), scene.sprites.end());
    }
    Batcher batcher(best_kernels(), 2);
    std::vector<std::byte> room(sprites.size() * 48);
    Job job = job_of(catalog, sprites, scene.camera);
    job.options.sort = Sort::y;
    long before = 0;
    for (int frame = 0; frame < 4; ++frame) {
        before = frame == 2 ? allocations() : before;
        batcher.plan(job);
        batcher.write(room.data(), frame % 2 == 0 ? std::optional(DrawCosts{350, 0.8}) : std::nullopt, false);
    }
    EXPECT_EQ(allocations() - before, 0);
    EXPECT_GT(before, 0);
}

} // namespace
} // namespace flipbook::test
