// Motions and particles as the GPU works them out. tests/motion holds the CPU's answers to independent ones.

#include "support/gl.hpp"
#include "support/painted.hpp"
#include "support/random_motions.hpp"

namespace flipbook::test {
namespace {

/// The middle of all that is lit, in pixels.
Vec2 middle_of_light(const Image& image) {
    double sum = 0;
    detail::Point moment;
    for (int y = 0; y < image.size.height; ++y) {
        for (int x = 0; x < image.size.width; ++x) {
            const double light = image.at(x, y) != black ? 1 : 0;
            sum += light;
            moment = moment + detail::Point(x, y) * light;
        }
    }
    return (moment * (1 / sum)).rounded();
}

/// How far apart the crowd and the CPU put a sprite, in units of the world, as seen under a magnifier.
float disagreement(Rig& rig, Sprite sprite, Motion motion, Time now) {
    constexpr float zoom = 32;
    motion.tint = {};
    motion.lifetime.reset();
    Crowd crowd(rig.renderer);
    const Sprite expected = crowd.get(crowd.add(sprite, motion), now);
    EXPECT_LE(distance_between(expected.position, moved(sprite, motion, now).position), 1e-3F);
    // The matrix holds this exactly.
    const Vec2 middle{std::round(expected.position.x), std::round(expected.position.y)};
    const float scale = zoom * 2 / static_cast<float>(rig.target.size().width);
    rig.view =
        std::array<float, 16>{scale, 0, 0, 0, 0, -scale, 0, 0, 0, 0, 1, 0, -middle.x * scale, middle.y * scale, 0, 1};
    return distance_between(middle_of_light(rig.draw(crowd, {}, black, now)), middle_of_light(rig.draw(expected))) /
           zoom;
}

TEST(GlMotion, TheCpuAndThePictureAgreeToATenthOfAPixel) {
    Rig rig({128, 128});
    Sprite sprite = rig.sprite(drawing({"w"}));
    sprite.scale = {0.4F, 0.3F};
    Dice dice(1);
    for (int turn = 0; turn < 90; ++turn) {
        const Time start = turn % 2 == 0 ? thirty_days : Time(-3s);
        sprite.position = random_vector(dice, 2000);
        Motion motion = random_motion(dice, start, sprite.position, 400);
        const bool is_old = turn % 3 == 0;
        if (is_old) {
            // So that it is still within a million of the origin, where a float can tell a tenth.
            motion.velocity *= 5e-4F;
            motion.acceleration *= 5e-4F * motion.drag;
        }
        const Time now = start + random_time(dice, 0, 6) + (is_old ? thirty_days : Time(0));
        EXPECT_LT(disagreement(rig, sprite, motion, now), 0.1F) << turn;
    }
    // A month's journey that ends near the origin, and the moments at which the shader changes its sums.
    sprite.position = {-259'200'000, 0};
    EXPECT_LT(disagreement(rig, sprite, {.velocity = {100, 1e-4F}}, thirty_days + 12'345us), 0.1F);
    sprite.position = {};
    for (const Time now : {Time((1 << 26) - 1), Time(1 << 26), Time(std::int64_t{1} << 32), Time(160s), Time(161s)}) {
        EXPECT_LT(disagreement(rig, sprite, {.velocity = {-90, 40}}, now), 0.1F);
        EXPECT_LT(disagreement(rig, sprite, {.velocity = {-90, 40}, .acceleration = {3, 0}, .drag = 0.1F}, now), 0.1F);
    }
}

TEST(GlMotion, ArraysGroupsAndCrowdsPaintTheSamePixels) {
    Rig rig({40, 30});
    const Sheet sheet = Sheet::from_image(drawing({"rgb", "w.w"}), {.anchor = Vec2{0, 0}});
    const Sprite sprite{.sheet = rig.renderer.upload(sheet), .position = {2, 3}};
    const Motion motion{.start = 1s,
                        .velocity = {4, 0},
                        .acceleration = {0, 2},
                        .scale = {.to = {5, 3}, .duration = 4s},
                        .lifetime = 5s};
    Crowd crowd(rig.renderer);
    crowd.add(sprite, motion);
    for (const int seconds : {4, 0, 2, 5, -1}) {
        const Time now = 1s + seconds * 1s;
        SpriteList expected;
        if (seconds >= 0 && seconds < 5) {
            expected.add(
                {.position = {2 + 4 * seconds, 3 + seconds * seconds}, .scale = {1 + seconds, 1 + seconds / 2}});
        }
        const Image picture = painted(expected, sheet, {40, 30});
        EXPECT_EQ(rig.draw(crowd, {}, {0, 0, 0, 0}, now), picture) << seconds;
        EXPECT_EQ(rig.draw(sprite, {.motions = {&motion, 1}}, {0, 0, 0, 0}, now), picture) << seconds;
        SpriteList list;
        {
            const GroupScope scope = list.group(moved(Group{.position = sprite.position}, motion, now));
            list.add({.sheet = sprite.sheet});
        }
        EXPECT_EQ(rig.draw(list, {}, {0, 0, 0, 0}, now), picture) << seconds;
    }
}

TEST(GlMotion, SortingPickingAndFindingFollowIt) {
    Rig rig({16, 32});
    const Sprite post = rig.sprite(Image({4, 12}, red), {4, 10});
    // It starts far out of view.
    const Sprite walker = rig.sprite(Image({4, 12}, green), {4, -990});
    const Motion walk{.velocity = {0, 100}, .lifetime = 10'050ms};
    Crowd crowd(rig.renderer);
    const std::array ids{crowd.add(post), crowd.add(walker, walk)};
    const std::array sprites{post, walker};
    const std::array motions{Motion{}, walk};
    for (const auto& [now, on_top] :
         {std::pair<Time, std::size_t>(10'020ms, 1), {9980ms, 0}, {10'040ms, 1}, {10'050ms, 0}}) {
        const Color color = on_top == 1 ? green : red;
        EXPECT_EQ(rig.draw(crowd, {.sort = Sort::y}, black, now).at(5, 16), color);
        EXPECT_EQ(rig.draw(sprites, {.sort = Sort::y, .motions = motions}, black, now).at(5, 16), color);
        EXPECT_EQ(crowd.pick({5.5F, 16.5F}, now, Sort::y), ids.at(on_top));
        EXPECT_EQ(rig.renderer.pick(sprites, {5.5F, 16.5F}, now, {.sort = Sort::y, .motions = motions}), on_top);
        EXPECT_EQ(crowd.find_in_circle({6, 16}, 1, now).size(), now < 10'050ms ? 2U : 1U);
    }
    EXPECT_THAT(crowd.find_in_rectangle({0, -500}, {9, -480}, 5s, {.by_position = true}), ElementsAre(ids[1]));
    EXPECT_THAT(crowd.find_in_rectangle({0, -1000}, {9, -980}, 5s), IsEmpty());
    EXPECT_EQ(world_frame(rig.renderer.sheet(walker.sheet), crowd.get(ids[1], 5s), 5s).center(), Vec2(6, -484));
}

TEST(GlMotion, ThatNeverComesNearTheViewIsCulled) {
    Rig rig({32, 32}, {.compute = Compute::never});
    Sprite sprite = rig.sprite(Image({2, 2}, white));
    Crowd crowd(rig.renderer);
    for (int place = 0; place < 9000; ++place) {
        sprite.position = {place % 100 * 200, place / 100 * 200 + 10};
        crowd.add(sprite, {.offset = {.to = {0, 9}, .duration = 1s, .repeat = Repeat::pingpong}});
        crowd.add(Emitter{.sprite = sprite, .rate = 5, .speed = 9, .direction = 0});
    }
    for (const Sort sort : {Sort::layer, Sort::y}) {
        EXPECT_EQ(rig.draw(crowd, {.sort = sort}, black, 1s).at(1, 20), white);
        EXPECT_EQ(rig.stats.drawn, 6U);
    }
}

TEST(GlMotion, OnceAddedSendsNothingAndTakesOneDrawCall) {
    Rig rig({64, 64});
    Dice dice(2);
    Sprite sprite = rig.sprite(Image({2, 2}, white));
    Crowd crowd(rig.renderer);
    for (int count = 0; count < 300; ++count) {
        sprite.position = Vec2{32, 32} + random_vector(dice, 30);
        sprite.layer = static_cast<std::int16_t>(count % 3);
        crowd.add(sprite, random_motion(dice, {}, sprite.position, 9));
        crowd.add(Emitter{.sprite = sprite, .rate = 5, .speed = 9, .sorts_as_one = count % 2 == 0});
    }
    const Image first = rig.draw(crowd, {}, black, 2s);
    EXPECT_GT(rig.stats.upload_bytes, 0U);
    for (const Time now : {Time(3s), thirty_days, Time(1s), Time(2s)}) {
        const long before = allocations();
        const DrawStats stats = crowd.draw(rig.view, now);
        EXPECT_TRUE(allocations() == before || counts_the_drivers_allocations() || now == 3s);
        EXPECT_EQ(stats.upload_bytes, 0U);
        EXPECT_EQ(stats.draw_calls, 1);
        EXPECT_EQ(rig.draw(crowd, {}, black, now) == first, now == 2s);
    }
}

TEST(GlMotion, WhatIsDoneIsRemovedButNeverByADraw) {
    Rig rig({16, 16});
    const Sprite sprite = rig.sprite(Image({2, 2}, white), {4, 4});
    const Emitter puff{.sprite = sprite, .bursts = {{5}}, .lifetime = 200ms, .speed = 20};
    Crowd crowd(rig.renderer);
    const SpriteId first = crowd.add(puff.at({8, 8}, 0s));
    const Image early = rig.draw(crowd, {}, black, 100ms);
    EXPECT_EQ(count_of(rig.draw(crowd, {}, black, 1h), black), 256);
    EXPECT_EQ(rig.stats.drawn, 0U);
    EXPECT_TRUE(crowd.is_done(first, 200ms) && !crowd.is_done(first, 199ms));
    EXPECT_EQ(rig.draw(crowd, {}, black, 100ms), early);
    // One that is planned for later removes nothing that is still to be seen.
    crowd.add(puff.at({8, 8}, 1h));
    EXPECT_TRUE(crowd.contains(first));

    std::size_t settled_bytes = 0;
    for (int tick = 0; tick < 900; ++tick) {
        const Time now = tick * 100ms;
        crowd.add(puff.at({8, 8}, now));
        crowd.add(sprite, {.start = now, .velocity = {9, 0}, .lifetime = 200ms});
        // These leave early, long before their end.
        for (int count = 0; count < 20; ++count) {
            crowd.remove(crowd.add(sprite, {.start = now, .lifetime = 24h}));
        }
        crowd.draw(rig.view, now);
        // The driver holds the draws of a frame that never ends, and a sanitizer counts those.
        rig.gl.Finish();
        ASSERT_LE(crowd.size(), 28U);
        settled_bytes = tick == 200 ? bytes_in_use() : settled_bytes;
    }
    EXPECT_LT(bytes_in_use(), settled_bytes + (counts_the_drivers_allocations() ? 4'000'000 : 20'000));
    EXPECT_GE(crowd.size(), 24U);
    EXPECT_TRUE(!crowd.contains(first) && crowd.is_done(first, 0s));
    crowd.remove_done(100s);
    EXPECT_EQ(crowd.size(), 1U);

    crowd.set_history(1min);
    const SpriteId kept = crowd.add(puff.at({8, 8}, 100s));
    crowd.draw(rig.view, 150s);
    crowd.add(puff.at({8, 8}, 150s));
    EXPECT_TRUE(crowd.contains(kept));
}

TEST(GlMotion, BadInputChangesNothing) {
    Rig rig({8, 8});
    const Sprite sprite = rig.sprite(Image({2, 2}, white));
    Crowd crowd(rig.renderer);
    const Motion drift{.velocity = {1, 0}};
    const SpriteId id = crowd.add(sprite, drift);
    const std::array broken{Motion{.drag = -1}};
    constexpr ErrorCode bad = ErrorCode::invalid_argument;
    EXPECT_TRUE(refuses(bad, {"drag"}, [&] { return crowd.add(sprite, broken[0]); }));
    EXPECT_TRUE(refuses(bad, {"drag"}, [&] { crowd.set(id, {}, broken[0]); }));
    EXPECT_TRUE(refuses(ErrorCode::over_limit, {"rate"}, [&] { crowd.set(id, Emitter{.rate = 1e8F}); }));
    EXPECT_TRUE(refuses(bad, {"not of an emitter"}, [&] { crowd.stop(id, {}); }));
    EXPECT_TRUE(refuses(bad, {"history"}, [&] { crowd.set_history(-1s); }));
    EXPECT_TRUE(refuses(bad, {"only for arrays"}, [&] { return rig.draw(crowd, {.motions = broken}); }));
    EXPECT_TRUE(refuses(bad, {"only for arrays"}, [&] { return rig.draw(SpriteList(), {.motions = broken}); }));
    EXPECT_TRUE(refuses(bad, {"2 sprites but 1 motions"}, [&] {
        return rig.draw(std::array{sprite, sprite}, {.motions = broken});
    }));
    EXPECT_TRUE(refuses(bad, {"`Sheet::play`"}, [&] {
        SpriteList list;
        add_particles(list, {.sprite = sprite, .clip = ParticleClip::stretched}, {});
    }));
    EXPECT_EQ(crowd.size(), 1U);
    EXPECT_EQ(crowd.motion(id), drift);
    EXPECT_EQ(rig.draw(crowd, {}, black, 3s).at(4, 1), white);
    rig.draw(sprite, {.motions = broken});
    EXPECT_EQ(rig.stats.skipped, 1U);

    Crowd huge(rig.renderer);
    EXPECT_TRUE(refuses(ErrorCode::over_limit, {"on this device"}, [&] {
        for (int count = 0; count < 100; ++count) {
            huge.add(Emitter{.rate = 1e7F});
        }
    }));
}

TEST(GlMotion, TheSpritesOfAListCanShareOne) {
    Rig rig({32, 32});
    const Sprite letter = rig.sprite(drawing({"rg", "bw"}));
    SpriteList word;
    word.add({.sheet = letter.sheet, .position = {10, 20}}, {.crop = {.bottom = 1}});
    word.add({.sheet = letter.sheet, .position = {13, 20}});
    Crowd crowd(rig.renderer);
    crowd.add_all(word, {.velocity = {0, -8}, .scale = {.to = {3, 3}, .duration = 1s}, .center = Vec2{12, 20}});
    SpriteList expected;
    expected.add({.position = {6, 12}, .scale = {3, 3}}, {.crop = {.bottom = 1}});
    expected.add({.position = {15, 12}, .scale = {3, 3}});
    EXPECT_EQ(rig.draw(crowd, {}, {0, 0, 0, 0}, 1s), painted(expected, rig.renderer.sheet(letter.sheet), {32, 32}));
}

TEST(GlMotion, AnEmitterWhosePositionComesFromABufferCarriesItsParticles) {
    Rig rig({32, 8});
    Crowd crowd(rig.renderer);
    const SpriteId id =
        crowd.add(Emitter{.sprite = rig.sprite(drawing({"w"}), {-900, 2}), .rate = 4, .speed = 4, .direction = 0});
    for (const Sort sort : {Sort::layer, Sort::y}) {
        for (const int x : {3, 20}) {
            const GlBuffer buffer(rig.gl, std::vector<Vec2>{{x, 2}});
            crowd.set_positions_from({buffer.name}, 1);
            const Image picture = rig.draw(crowd, {.sort = sort}, black, x * 1s);
            EXPECT_EQ(count_of(picture, white), 4);
            EXPECT_EQ(picture.at(x + 3, 2), white);
            EXPECT_EQ(crowd.get(id).position.x, x);
        }
    }
}

} // namespace
} // namespace flipbook::test
