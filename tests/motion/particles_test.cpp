// What an emitter puts in a list. The pixel tests hold a crowd to the same.

#include "support/random_motions.hpp"

namespace flipbook::test {
namespace {

std::vector<Sprite> particles_at(const Emitter& emitter, Time now) {
    SpriteList list;
    add_particles(list, emitter, now);
    return {list.sprites().begin(), list.sprites().end()};
}

/// Each particle goes along x at 1,000 a second, so that its x is its age in milliseconds.
Emitter showing_ages(Emitter emitter) {
    emitter.speed = 1000;
    emitter.direction = 0;
    return emitter;
}

std::vector<long> ages_at(const Emitter& emitter, Time now) {
    std::vector<long> ages;
    for (const Sprite& particle : particles_at(showing_ages(emitter), now)) {
        ages.push_back(std::lround(particle.position.x));
    }
    return ages;
}

TEST(Emitters, BearAtTheirRateAndListTheOldestFirst) {
    for (const Time start : {Time(0), Time(-7s), thirty_days, Time(std::chrono::hours(24 * 365 * 57))}) {
        const Emitter emitter{.start = start, .rate = 4};
        EXPECT_THAT(ages_at(emitter, start - 1us), IsEmpty());
        EXPECT_THAT(ages_at(emitter, start), ElementsAre(0));
        EXPECT_THAT(ages_at(emitter, start + 600ms), ElementsAre(600, 350, 100));
        EXPECT_THAT(ages_at(emitter, start + 1s), ElementsAre(750, 500, 250, 0));
        EXPECT_THAT(ages_at(emitter, start + thirty_days + 10ms), ElementsAre(760, 510, 260, 10));
    }
    // By then the count of births has wrapped 60 times.
    EXPECT_EQ(particles_at({.rate = 100'000, .lifetime = 10ms}, thirty_days).size(), 1000U);
    const Time wraps(std::int64_t{10} << 32);
    EXPECT_EQ(particles_at({.rate = 100'000, .lifetime = 10ms}, wraps + 50us).size(), 1000U);
}

TEST(Emitters, BurstOnceOrAgainAndAgain) {
    const Emitter emitter{.bursts = {{.count = 2, .delay = 100ms}, {.count = 1, .delay = 300ms, .every = 400ms}}};
    EXPECT_THAT(ages_at(emitter, 99ms), IsEmpty());
    EXPECT_THAT(ages_at(emitter, 100ms), ElementsAre(0, 0));
    EXPECT_THAT(ages_at(emitter, 750ms), ElementsAre(650, 650, 450, 50));
    EXPECT_THAT(ages_at(emitter, 1100ms), ElementsAre(800, 400, 0));
    EXPECT_THAT(ages_at(emitter, thirty_days), ElementsAre(900, 500, 100));
    EXPECT_FALSE(emitter.is_done(thirty_days));

    const Emitter puff{.start = 5s, .bursts = {{.count = 9}}, .lifetime = {300ms, 100ms}};
    EXPECT_FALSE(puff.is_done(5299ms));
    EXPECT_TRUE(puff.is_done(5300ms));
}

TEST(Emitters, ThatAreStoppedLetTheirParticlesFinish) {
    Emitter emitter{.start = 1s, .rate = 4, .bursts = {{.count = 5, .delay = 3s}}};
    const Emitter running = emitter;
    emitter.stop(3s);
    emitter.stop(9s);
    EXPECT_EQ(ages_at(emitter, 2900ms), ages_at(running, 2900ms));
    EXPECT_THAT(ages_at(emitter, 3s), ElementsAre(750, 500, 250));
    EXPECT_THAT(ages_at(emitter, 3600ms), ElementsAre(850));
    EXPECT_FALSE(emitter.is_done(3749ms));
    EXPECT_TRUE(emitter.is_done(4s));
    EXPECT_THAT(ages_at(emitter, 4100ms), IsEmpty());

    const Emitter rocket{.start = 1s, .rate = 4, .motion = {.start = 1s, .lifetime = 2s}};
    EXPECT_THAT(ages_at(rocket, 3600ms), ElementsAre(850));
    EXPECT_TRUE(rocket.is_done(4s));
}

TEST(Emitters, CanStartAsIfTheyHadAlwaysRun) {
    const Emitter emitter{.start = 9s, .prewarm = true, .rate = 2, .bursts = {{1, 100ms, 700ms}, {1, 50ms}}};
    EXPECT_THAT(ages_at(emitter, 9s), ElementsAre(500, 0, 600));
    EXPECT_THAT(ages_at(emitter, 8s), IsEmpty());
}

TEST(Emitters, SpreadParticlesEvenlyOverTheirShape) {
    const auto share = [](EmitterShape shape, auto is_counted) {
        const std::vector<Sprite> all =
            particles_at({.sprite = {.position = {50, 0}}, .bursts = {{8000}}, .shape = shape}, {});
        return static_cast<double>(
                   std::count_if(all.begin(), all.end(),
                                 [&](const Sprite& one) { return is_counted(one.position.x - 50, one.position.y); })) /
               8000;
    };
    EXPECT_EQ(share({}, [](float x, float y) { return x == 0 && y == 0; }), 1);
    const EmitterShape line = EmitterShape::line({40, 20});
    EXPECT_EQ(share(line, [](float x, float y) { return std::abs(x - 2 * y) < 1e-4 && std::abs(x) <= 20; }), 1);
    EXPECT_NEAR(share(line, [](float x, float /*y*/) { return x > 10; }), 0.25, 0.02);
    const EmitterShape box = EmitterShape::box({40, 20});
    EXPECT_EQ(share(box, [](float x, float y) { return std::abs(x) <= 20 && std::abs(y) <= 10; }), 1);
    EXPECT_NEAR(share(box, [](float x, float y) { return x > 0 && y < -5; }), 0.125, 0.02);
    EXPECT_NEAR(share(EmitterShape::circle(10), [](float x, float y) { return std::hypot(x, y) < 5; }), 0.25, 0.02);
    const EmitterShape ring = EmitterShape::ring(6, 10);
    EXPECT_EQ(share(ring, [](float x, float y) { return std::abs(std::hypot(x, y) - 8) < 2.001; }), 1);
    EXPECT_NEAR(share(ring, [](float x, float y) { return x < 0 && y > 0; }), 0.25, 0.02);
}

TEST(Emitters, PickEachValueEvenlyAndApartFromTheOthers) {
    const Emitter emitter{.bursts = {{8000}},
                          .lifetime = {1s, 3s},
                          .speed = {10, 20},
                          .direction = {0, 1},
                          .size = {4, 2},
                          .angle = 1,
                          .spin = {-1, 1},
                          .tints = {red, green}};
    std::map<std::array<bool, 5>, int> counts;
    for (const Sprite& one : particles_at(emitter, 500ms)) {
        const float speed = 2 * distance_between(one.position, {});
        const float direction = std::atan2(one.position.y, one.position.x);
        ASSERT_TRUE(speed > 9.999 && speed < 20.001 && direction >= 0 && direction <= 1.001 &&
                    std::abs(one.scale.x - 3) <= 1 && std::abs(one.rotation - 1) <= 0.5);
        ++counts[{speed > 15, direction > 0.5, one.scale.x > 3, one.rotation > 1, one.tint == red}];
    }
    EXPECT_EQ(counts.size(), 32U);
    for (const auto& [kind, count] : counts) {
        EXPECT_NEAR(count, 250, 55);
    }
    EXPECT_NEAR(particles_at(emitter, 2500ms).size(), 2000, 120);
}

TEST(Emitters, FlyAsAMotionDoesInTheirOwnAxes) {
    const float quarter = std::numbers::pi_v<float> / 2;
    Emitter emitter{.sprite = {.position = {5, 5}, .scale = {-2, 2}, .rotation = quarter},
                    .bursts = {{1}},
                    .speed = 30,
                    .direction = 0,
                    .spin = 1,
                    .gravity = {8, 0},
                    .drag = 1.5F};
    const Motion alike{.velocity = {0, -60}, .acceleration = {16, 0}, .drag = 1.5F};
    Sprite particle = particles_at(emitter, 500ms).at(0);
    EXPECT_LT(distance_between(particle.position, moved(emitter.sprite, alike, 500ms).position), 1e-4);
    EXPECT_NEAR(particle.rotation, quarter - 0.5, 1e-6);

    emitter.spin = 0;
    emitter.faces_travel = true;
    particle = particles_at(emitter, 500ms).at(0);
    EXPECT_NEAR(particle.rotation, std::atan2(alike.velocity_at(500ms).y, alike.velocity_at(500ms).x), 1e-5);
    EXPECT_EQ(particle.scale, Vec2(2, 2));

    for (const Sprite& one : particles_at(
             {.bursts = {{20}}, .shape = EmitterShape::ring(10, 10), .speed = 8, .direction = 0, .radial = true},
             500ms)) {
        EXPECT_NEAR(distance_between(one.position, {}), 14, 1e-4);
    }
}

TEST(Emitters, ChangeColourOpacityAndSizeOverALife) {
    const Emitter emitter{.sprite = {.tint = {255, 255, 100}},
                          .bursts = {{1}},
                          .lifetime = 4s,
                          .size = 2,
                          .color_over_life = {red, green, blue},
                          .opacity_over_life = {1, 0},
                          .size_over_life = {0, 1, 1, 1, 1, 1, 1, 8}};
    EXPECT_EQ(particles_at(emitter, 0s).at(0).tint, red);
    EXPECT_EQ(particles_at(emitter, 1s).at(0).tint, (Color{128, 128, 0, 191}));
    EXPECT_EQ(particles_at(emitter, 3s).at(0).tint, (Color{0, 128, 50, 64}));
    EXPECT_NEAR(particles_at(emitter, 400ms).at(0).scale.x, 1.4, 1e-5);
    EXPECT_NEAR(particles_at(emitter, 3600ms).at(0).scale.y, 6.2, 1e-4);
}

TEST(Emitters, PlayStretchOrPickFromAClip) {
    const Sheet sheet = strip_of(4, FrameTime::ms(100));
    const auto frames = [&](Playback playback, ParticleClip clip, int count = 1) {
        std::string shown;
        const Emitter emitter{
            .sprite = {.playback = playback}, .start = 7s, .bursts = {{count}}, .lifetime = 800ms, .clip = clip};
        for (Time now = 7s; now < 7800ms; now += 100ms) {
            for (const Sprite& one : particles_at(emitter, now)) {
                shown += std::to_string(sheet.pose(one.playback, now).frame);
            }
        }
        return shown;
    };
    EXPECT_EQ(frames(sheet.play(0, 3333ms), ParticleClip::played), "01230123");
    EXPECT_EQ(frames(sheet.play(0, 3333ms, {.repeat = 1}), ParticleClip::played), "01233333");
    EXPECT_EQ(frames(sheet.play(0, {}, {.speed = 2}), ParticleClip::played), "02020202");
    EXPECT_EQ(frames(sheet.play(0, {}, {.repeat = 1}), ParticleClip::stretched), "00112233");
    EXPECT_EQ(frames(sheet.play(0, {}, {.direction = Direction::reverse}), ParticleClip::stretched), "33221100");
    EXPECT_EQ(frames(sheet.hold(2), ParticleClip::stretched), "22222222");
    const std::string picked = frames(sheet.play(0, {}), ParticleClip::random_frame, 40);
    EXPECT_EQ(picked.substr(0, 40), picked.substr(280));
    EXPECT_EQ(std::set(picked.begin(), picked.end()).size(), 4U);
    const std::string staggered = frames(sheet.play(0, {}, {.repeat = 1}), ParticleClip::staggered, 40);
    EXPECT_EQ(staggered.substr(0, 40), picked.substr(0, 40));
    for (std::size_t place = 40; place < staggered.size(); ++place) {
        EXPECT_EQ(staggered[place] - '0', (staggered[place - 40] - '0' + 1) % 4);
    }
}

TEST(Emitters, OnAMotionLeaveParticlesBehindOrCarryThem) {
    Emitter emitter{.rate = 2, .motion = {.velocity = {0, 100}}};
    const auto heights = [&](Time now) {
        std::vector<long> found;
        for (const Sprite& one : particles_at(emitter, now)) {
            found.push_back(std::lround(one.position.y));
        }
        return found;
    };
    EXPECT_THAT(heights(2200ms), ElementsAre(150, 200));
    emitter.change_motion({.start = 2200ms, .velocity = {0, -10}});
    EXPECT_THAT(heights(2200ms), ElementsAre(150, 200));
    EXPECT_THAT(heights(2600ms), ElementsAre(200, 217));
    emitter.carries_particles = true;
    EXPECT_THAT(heights(3200ms), ElementsAre(210, 210));
}

TEST(Emitters, ThatAreSteeredNeverMoveAParticleThatWasSeen) {
    Dice dice(5);
    // A particle's size tells which it is.
    Emitter emitter{.rate = 200, .lifetime = 300ms, .size = {1, 2}};
    std::map<std::pair<float, long>, Sprite> seen;
    Sprite leader;
    std::size_t longest_trail = 0;
    for (Time now = 0ms; now < 12s; now += dice.whole(1, 8) * 5ms) {
        if (now % 2s < 1s) {
            leader.position += random_vector(dice, 9);
            leader.rotation = dice.real(-3, 3);
        }
        emitter.follow(leader, now);
        const std::vector<Sprite> particles = particles_at(emitter, now);
        for (std::size_t i = 0; i < particles.size(); ++i) {
            const Sprite& one = particles[i];
            const long number = now / 5ms - static_cast<long>(particles.size() - 1 - i);
            const Sprite& first = seen.try_emplace({one.scale.x, number}, one).first->second;
            ASSERT_LT(distance_between(one.position, first.position), 0.02) << number;
            ASSERT_LT(angle_between(one.rotation, first.rotation), 0.01) << number;
        }
        ASSERT_EQ(particles.back().position, leader.position);
        longest_trail = std::max(longest_trail, emitter.trail.waypoints.size());
    }
    EXPECT_LE(seen.size(), 2400U);
    EXPECT_LT(longest_trail, 160U);
}

TEST(Emitters, ThatAreSteeredTwiceAtOneTimeLeaveOlderParticlesWhereTheyWere) {
    Emitter emitter{.rate = 100, .speed = 0};
    emitter.move_to({}, 490ms);
    emitter.move_to({}, 500ms);
    emitter.move_to({80, 0}, 500ms);
    const std::vector<Sprite> particles = particles_at(emitter, 500ms);
    ASSERT_EQ(particles.size(), 51U);
    EXPECT_NEAR(particles[49].position.x, 0, 0.1);
    EXPECT_NEAR(particles[50].position.x, 80, 0.1);
}

TEST(Emitters, ThatAreSteeredCanBeRewoundAndPlayedAgain) {
    const auto steer = [](Emitter& emitter, int first, int last, float lean) {
        for (int tick = first; tick <= last; ++tick) {
            emitter.move_to({tick * 3, std::sin(tick * 0.1) * lean}, tick_time(tick));
        }
    };
    const auto positions = [](const Emitter& emitter, int tick) {
        std::vector<Vec2> all;
        for (const Sprite& one : particles_at(emitter, tick_time(tick))) {
            all.push_back(one.position);
        }
        return all;
    };
    Emitter emitter{.rate = 90};
    steer(emitter, 1, 500, 20);
    const std::vector<Vec2> before = positions(emitter, 499);
    Emitter straight = emitter;
    steer(emitter, 501, 555, -50);
    EXPECT_EQ(positions(emitter, 499), before);
    steer(emitter, 501, 520, 20);
    steer(straight, 501, 520, 20);
    EXPECT_EQ(positions(emitter, 520), positions(straight, 520));
    // Between two ticks they lie along the way, and not in clumps.
    EXPECT_NEAR(before[1].x - before[0].x, 2, 1e-2);
}

TEST(Emitters, MadeAtAPlaceAndTimeEachLookDifferent) {
    const Emitter puff{.start = 1s, .bursts = {{1}}, .speed = 10, .motion = {.start = 1100ms}};
    const auto way = [&](Vec2 position, Time now) {
        return particles_at(puff.at(position, now), now + 500ms).at(0).position - position;
    };
    EXPECT_EQ(way({}, 5s), way({}, 5s));
    EXPECT_GT(distance_between(way({}, 5s), way({}, 6s)), 0.01);
    EXPECT_GT(distance_between(way({}, 5s), way({1, 0}, 5s)), 0.01);
    EXPECT_EQ(puff.at({}, 5s).motion.start, Time(5100ms));
}

TEST(Emitters, SortAsOneAtTheirOwnY) {
    Emitter emitter{.sprite = {.position = {0, 7}}, .bursts = {{2}}, .speed = 9, .motion = {.velocity = {0, 2}}};
    SpriteList list;
    list.add({});
    add_particles(list, emitter, 500ms);
    add_particles(list, emitter, 500ms, {.sort_y = 3});
    emitter.sorts_as_one = false;
    add_particles(list, emitter, 500ms);
    std::vector<float> keys;
    for (const SpriteExtras& extras : list.extras()) {
        keys.push_back(extras.sort_y.value_or(-1));
    }
    EXPECT_THAT(keys, ElementsAre(-1, 8, 8, 3, 3, -1, -1));
}

TEST(Emitters, PastALimitOrWithABadNumberAreRefused) {
    const auto refused = [](ErrorCode code, std::initializer_list<std::string_view> words, const Emitter& emitter) {
        SpriteList list;
        const testing::AssertionResult result = refuses(code, words, [&] { add_particles(list, emitter, 1s); });
        return list.size() == 0 ? result : testing::AssertionFailure() << "it added some";
    };
    constexpr ErrorCode limit = ErrorCode::over_limit;
    constexpr ErrorCode bad = ErrorCode::invalid_argument;
    EXPECT_TRUE(refused(limit, {"rate", "10000000"}, {.rate = 2e7F}));
    EXPECT_TRUE(refused(limit, {"lifetime", "3600", "7200"}, {.lifetime = {1s, 2h}}));
    EXPECT_TRUE(refused(limit, {"10000000 particles", "20000000"}, {.rate = 1e6F, .lifetime = 20s}));
    EXPECT_TRUE(refused(limit, {"10000000 particles"}, {.bursts = {{1'000'000'000, {}, 1us}}, .lifetime = 1h}));
    EXPECT_TRUE(refused(limit, {"bursts", "8"}, {.bursts = std::vector<Burst>(9)}));
    EXPECT_TRUE(refused(limit, {"size_over_life", "8"}, {.size_over_life = std::vector<float>(9)}));
    EXPECT_TRUE(refused(bad, {"rate"}, {.rate = NAN}));
    EXPECT_TRUE(refused(bad, {"rate"}, {.rate = -1}));
    EXPECT_TRUE(refused(bad, {"lifetime"}, {.lifetime = -1s}));
    EXPECT_TRUE(refused(bad, {"count in a burst"}, {.bursts = {{-1}}}));
    EXPECT_TRUE(refused(bad, {"speed"}, {.speed = {0, INFINITY}}));
    EXPECT_TRUE(refused(bad, {"drag"}, {.drag = -1}));
    EXPECT_TRUE(refused(bad, {"opacity_over_life"}, {.opacity_over_life = {NAN}}));
    EXPECT_TRUE(refused(bad, {"a motion's"}, {.motion = {.spin = NAN}}));
}

} // namespace
} // namespace flipbook::test
