#include "render/array/batcher.hpp"
#include "support/batch.hpp"
#include "support/random_clips.hpp"

#include <cstring>
#include <numeric>

namespace flipbook::test {
namespace {

using namespace detail;

TEST(Kernels, PosesAreExactlyThoseOfTheSheet) {
    on_every_instruction_set([] {
        const std::array<Time, 6> clocks{0s, 90s, 720h, Time(std::int64_t{1} << 32), 1'800'000'000s, -5000h};
        const Sheet art = RandomScene::random_sheet(1);
        for (unsigned seed = 0; seed < 120; ++seed) {
            Dice dice(seed);
            SheetStore store = roomy_store();
            const std::array sheets{with_random_clips(art, dice), with_random_clips(art, dice)};
            const std::array ids{store.add(sheets[0]), store.add(sheets[1])};
            const Time now = clocks.at(seed % clocks.size()) + tick_time(dice.whole(0, 120));
            std::vector<Sprite> sprites(501);
            std::vector<const Sprite*> pointers;
            for (Sprite& sprite : sprites) {
                // Now and then the playback is of the other sheet, as after a replace.
                const int which = dice.whole(0, 1);
                sprite = {ids.at(which), random_playback(sheets.at(dice.one_in(20) ? 1 - which : which), dice, now)};
                pointers.push_back(&sprite);
            }
            std::vector<std::uint32_t> rows(sprites.size() + kernel_overrun);
            pose_sprites({.sheets = &store, .now = now}, pointers, rows.data());
            for (std::size_t i = 0; i < sprites.size(); ++i) {
                const UploadedSheet& uploaded = store.require(sprites[i].sheet);
                const Pose pose = uploaded.sheet.pose(sprites[i].playback, now);
                ASSERT_EQ(rows[i] == 0, pose.missing) << "seed " << seed << ", sprite " << i;
                if (pose.missing) {
                    continue;
                }
                const auto& shown = uploaded.pivoted_frames.at(rows[i] - uploaded.frame_rows.first);
                ASSERT_EQ(shown.frame, pose.frame) << "seed " << seed << ", sprite " << i;
                ASSERT_EQ(store.frames()[rows[i]].pivot, pose.pivot) << "seed " << seed << ", sprite " << i;
            }
        }
    });
}

struct Batch {
    Batch(const DrawJob& job, std::size_t threads, bool plain) : instances(job.sprites.size()) {
        Workers workers(threads);
        Sorter sorter(workers);
        Batcher batcher(workers, sorter, plain);
        summary = batcher.write_in_one_pass(job, instances.data(), false);
        instances.resize(summary.kept);
        order.resize(summary.kept);
        std::iota(order.begin(), order.end(), 0U);
        if (summary.ranges.need_sorting()) {
            batcher.sort(summary, order.data());
        }
    }
    bool operator==(const Batch& other) const {
        return instances.size() == other.instances.size() && order == other.order &&
               summary.ranges.layers == other.summary.ranges.layers && summary.rotation == other.summary.rotation &&
               (instances.empty() ||
                std::memcmp(instances.data(), other.instances.data(), instances.size() * sizeof(Instance)) == 0);
    }

    std::vector<Instance> instances;
    std::vector<std::uint32_t> order;
    PassSummary summary;
};

TEST(Kernels, ThePassWritesWhatThePlainOneDoesForSpritesInView) {
    on_every_instruction_set([] {
        SheetStore store = roomy_store();
        const Sheet sheet = RandomScene::random_sheet(2);
        const SheetId gone = store.add(sheet);
        const SheetId id = store.add(sheet);
        store.remove(gone);
        for (unsigned seed = 0; seed < 200; ++seed) {
            Dice dice(seed);
            RandomScene scene(seed, RandomScene::rotations, sheet, id);
            std::vector<Sprite> in_view;
            for (Sprite& sprite : scene.sprites) {
                sprite.playback = sheet.play(0, -1ms * dice.whole(0, 999));
                sprite.position = scene.camera.to_world({dice.real(0, 150), dice.real(0, 70)});
                sprite.tint.a |= 1;
                sprite.sheet = dice.one_in(20) ? (dice.one_in(2) ? gone : Access::sheet_id(~0U, 1)) : id;
                std::array numbers{&sprite.position.x, &sprite.position.y, &sprite.scale.x, &sprite.scale.y,
                                   &sprite.rotation};
                if (dice.one_in(20)) {
                    *numbers.at(dice.whole(0, 4)) = dice.one_in(2) ? NAN : -HUGE_VALF;
                } else if (sprite.sheet == id && dice.one_in(6)) {
                    *numbers.at(dice.whole(0, 1)) = dice.one_in(2) ? -9000 : 3e38F;
                    continue;
                }
                in_view.push_back(sprite);
            }
            DrawJob job = job_of(store, scene.sprites, scene.camera);
            job.options.sort = scene.sort;
            const Batch fast(job, 1, false);
            std::vector<std::uint32_t> indices(scene.sprites.size() + kernel_overrun);
            std::vector<DepthKey> keys(indices.size());
            std::vector<std::int16_t> layers(indices.size());
            const PassSummary culled =
                cull_sprites(job, 0, scene.sprites.size(), indices.data(), {keys.data(), layers.data()});
            job.sprites = in_view;
            const Batch plain(job, 1, true);
            ASSERT_TRUE(fast == plain) << seed;
            ASSERT_EQ(fast.summary.skipped, plain.summary.skipped) << seed;
            ASSERT_EQ(std::pair(culled.kept, culled.skipped), std::pair(plain.summary.kept, plain.summary.skipped))
                << seed;
        }
    });
}

std::vector<Sprite> large_crowd(const RandomScene& scene) {
    std::vector<Sprite> sprites;
    for (Dice dice(1); sprites.size() < 130'001;) {
        sprites.push_back(scene.sprites[sprites.size() % scene.sprites.size()]);
        sprites.back().position += {dice.real(-200, 200), dice.real(-90, 90)};
    }
    return sprites;
}

TEST(Threads, WriteWhatOneThreadDoes) {
    SheetStore store = roomy_store();
    const Sheet sheet = RandomScene::random_sheet(1);
    const RandomScene scene(3, RandomScene::rotations, sheet, store.add(sheet));
    const std::vector<Sprite> sprites = large_crowd(scene);
    DrawJob job = job_of(store, sprites, scene.camera);
    job.options.sort = Sort::y;
    const Batch alone(job, 1, false);
    EXPECT_GT(alone.summary.kept, 50'000);
    EXPECT_LT(alone.summary.kept, sprites.size() - 1000);
    EXPECT_TRUE(Batch(job, 2, false) == alone);
    EXPECT_TRUE(Batch(job, 5, false) == alone);
}

TEST(Threads, InStepsWriteWhatOnePassDoes) {
    SheetStore store = roomy_store();
    const Sheet sheet = RandomScene::random_sheet(1);
    const RandomScene scene(3, RandomScene::rotations, sheet, store.add(sheet));
    const std::vector<Sprite> sprites = large_crowd(scene);
    DrawJob job = job_of(store, sprites, scene.camera);
    job.options.sort = Sort::y;
    const Batch whole(job, 1, false);
    Workers workers(3);
    Sorter sorter(workers);
    Batcher batcher(workers, sorter, false);
    PassSummary summary;
    const std::span<const std::uint32_t> selected = batcher.select(job, summary);
    ASSERT_EQ(selected.size(), whole.instances.size());
    std::vector<Instance> written(selected.size());
    batcher.write_selected(job, selected, written.data());
    for (std::size_t place = 0; place < written.size(); ++place) {
        ASSERT_TRUE(same_bits(written[place], whole.instances[whole.order[place]])) << place;
    }
}

TEST(Batcher, ASteadyFrameAllocatesNothing) {
    SheetStore store = roomy_store();
    const Sheet sheet = RandomScene::random_sheet(1);
    const RandomScene scene(3, RandomScene::rotations, sheet, store.add(sheet));
    const std::vector<Sprite> sprites = large_crowd(scene);
    Workers workers(2);
    Sorter sorter(workers);
    Batcher batcher(workers, sorter, false);
    std::vector<Instance> room(sprites.size());
    DrawJob job = job_of(store, sprites, scene.camera);
    job.options.sort = Sort::y;
    long before = 0;
    for (int frame = 0; frame < 3; ++frame) {
        before = frame == 1 ? allocations() : before;
        PassSummary summary = batcher.write_in_one_pass(job, room.data(), true);
        batcher.sort(summary);
        batcher.write_selected(job, batcher.select(job, summary), room.data());
    }
    EXPECT_EQ(allocations() - before, 0);
    EXPECT_GT(before, 0);
}

} // namespace
} // namespace flipbook::test
