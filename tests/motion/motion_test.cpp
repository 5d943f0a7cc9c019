// Where a motion puts a sprite, against sums that share no code with it.

#include "motion/motion_record.hpp"
#include "motion/motion_traits.hpp"
#include "support/random_motions.hpp"

namespace flipbook::test {
namespace {

Vec2 position_at(const Motion& motion, Time now, Vec2 from = {}) {
    return moved(Sprite{.position = from}, motion, now).position;
}

TEST(Motions, TravelAsManySmallStepsWould) {
    Dice dice(1);
    for (int turn = 0; turn < 60; ++turn) {
        const Motion motion{.start = 5s,
                            .velocity = random_vector(dice, 300),
                            .acceleration = random_vector(dice, 300),
                            .drag = turn % 3 == 0 ? 0 : std::pow(10.0F, dice.real(-7, 1.3F))};
        double x = 7;
        double speed = motion.velocity.x;
        constexpr double step = 1e-4;
        for (int count = 0; count < 25'000; ++count) {
            const double halfway = speed + (motion.acceleration.x - motion.drag * speed) * step / 2;
            x += halfway * step;
            speed += (motion.acceleration.x - motion.drag * halfway) * step;
        }
        EXPECT_NEAR(position_at(motion, 7500ms, {7, 0}).x, x, 1e-3) << turn;
        EXPECT_NEAR(motion.velocity_at(7500ms).x, speed, 1e-3) << turn;
        EXPECT_EQ(position_at(motion, 1s, {7, 0}), Vec2(7, 0));
    }
}

/// The curves as Robert Penner's equations, which every tweening library has, give them when easing out.
double usual_ease_out(int curve, double x) {
    const double rest = 1 - x;
    const auto arc = [&](double top_at, double top) { return 7.5625 * std::pow(x - top_at / 2.75, 2) + top; };
    const std::array values{std::sin(x * std::numbers::pi / 2),
                            1 - rest * rest,
                            1 - rest * rest * rest,
                            1 - 2.70158 * rest * rest * rest + 1.70158 * rest * rest,
                            1 + std::pow(2, -10 * x) * std::sin((10 * x - 0.75) * 2 * std::numbers::pi / 3),
                            x < 1 / 2.75     ? arc(0, 0)
                            : x < 2 / 2.75   ? arc(1.5, 0.75)
                            : x < 2.5 / 2.75 ? arc(2.25, 0.9375)
                                             : arc(2.625, 0.984375)};
    return values.at(curve);
}

TEST(Motions, EaseAlongTheUsualCurvesAndEndExactly) {
    for (int ease = 1; ease <= static_cast<int>(Ease::bounce_in_out); ++ease) {
        const Motion motion{.offset = {{0.1F, 0}, {1.1F, 0}, 1s, static_cast<Ease>(ease)}};
        const int curve = (ease - 1) / 3;
        for (int step = 1; step < 100; ++step) {
            const double x = step / 100.0;
            const std::array sides{1 - usual_ease_out(curve, 1 - x), usual_ease_out(curve, x),
                                   x < 0.5 ? (1 - usual_ease_out(curve, 1 - 2 * x)) / 2
                                           : (1 + usual_ease_out(curve, 2 * x - 1)) / 2};
            // The usual elastic curve misses its end by 1/2048.
            EXPECT_NEAR(position_at(motion, step * 10ms).x - 0.1, sides.at((ease - 1) % 3), curve == 4 ? 5e-4 : 2e-6)
                << ease << ' ' << x;
        }
        EXPECT_EQ(position_at(motion, 0s).x, 0.1F);
        EXPECT_EQ(position_at(motion, 1s).x, 1.1F);
    }
}

TEST(Motions, RepeatExactlyAfterThirtyDays) {
    const auto x_at = [](Repeat repeat, Time now, Time delay = {}) {
        return position_at({.offset = {.to = {700, 0}, .duration = 700ms, .repeat = repeat, .delay = delay}}, now).x;
    };
    const Time late = 1400ms * (thirty_days / 1400ms);
    for (const Time base : {Time(0), late}) {
        EXPECT_NEAR(x_at(Repeat::loop, base), 0, 1e-3);
        EXPECT_NEAR(x_at(Repeat::loop, base + 699ms), 699, 1e-3);
        EXPECT_NEAR(x_at(Repeat::loop, base + 700ms), 0, 1e-3);
        EXPECT_NEAR(x_at(Repeat::pingpong, base + 700ms), 700, 1e-3);
        EXPECT_NEAR(x_at(Repeat::pingpong, base + 900ms), 500, 1e-3);
        EXPECT_NEAR(x_at(Repeat::loop, base + 350ms, 100ms), 250, 1e-3);
        EXPECT_NEAR(x_at(Repeat::loop, base, -100ms), 100, 1e-3);
    }
    EXPECT_EQ(x_at(Repeat::once, late), 700);
    EXPECT_EQ(x_at(Repeat::loop, 50ms, 100ms), 0);
    EXPECT_EQ(x_at(Repeat::loop, -5s), 0);
    EXPECT_LT(angle_between(moved(Sprite{}, {.spin = 3}, thirty_days).rotation, 3.0 * 30 * 86'400), 1e-6);
}

TEST(Motions, AddToThePlaceAndMultiplyTheLook) {
    const Sprite sprite{.position = {10, 20}, .scale = {-2, 3}, .rotation = 1, .tint = {200, 100, 50, 200}};
    const Motion motion{.offset = {.to = {8, 0}, .duration = 2s},
                        .sway = {.to = {0, 8}, .duration = 4s},
                        .turn = {.to = 1, .duration = 2s},
                        .scale = {.from = {0, 0}, .duration = 2s},
                        .tint = {.to = {255, 0, 0}, .duration = 1s},
                        .opacity = {.to = 0, .duration = 4s}};
    const Sprite now = moved(sprite, motion, 1s);
    EXPECT_EQ(now.position, Vec2(14, 22));
    EXPECT_EQ(now.scale, Vec2(-1, 1.5F));
    EXPECT_EQ(now.rotation, 1.5F);
    EXPECT_EQ(now.tint, (Color{200, 0, 0, 150}));

    const Group group =
        moved(Group{.position = {10, 20}, .scale = {-2, 3}, .rotation = 1, .opacity = 0.5F}, motion, 1s);
    EXPECT_EQ(std::tie(group.position, group.scale, group.rotation), std::tie(now.position, now.scale, now.rotation));
    EXPECT_EQ(group.tint, (Color{255, 0, 0, 255}));
    EXPECT_EQ(group.opacity, 0.375F);
}

TEST(Motions, WithALifetimeExistOnlyWithinIt) {
    const Motion motion{.start = 10s, .velocity = {1, 0}, .lifetime = 2s};
    for (const auto& [now, exists] :
         {std::pair<Time, bool>(10s - 1us, false), {10s, true}, {12s - 1us, true}, {12s, false}}) {
        EXPECT_EQ(moved(Sprite{}, motion, now).visible, exists);
        EXPECT_EQ(moved(Group{}, motion, now).opacity, exists ? 1 : 0);
        EXPECT_EQ(motion.is_done(now), now == 12s);
    }
    EXPECT_FALSE(moved(Sprite{.visible = false}, motion, 11s).visible);
}

TEST(Motions, AboutACentreMoveSpritesAsTheirGroupWould) {
    Dice dice(2);
    for (int turn = 0; turn < 200; ++turn) {
        Motion motion = random_motion(dice, {}, {}, 50);
        motion.center.reset();
        const Group group{.position = random_vector(dice, 99), .rotation = dice.real(-3, 3)};
        const Vec2 within = random_vector(dice, 30);
        const auto in_world = [&](const Group& outer) {
            return detail::Affine::of(outer.position, outer.scale, outer.rotation)(within).rounded();
        };
        const Vec2 expected = in_world(moved(group, motion, 400ms));
        motion.center = group.position;
        const Sprite sprite{.position = in_world(group), .rotation = group.rotation};
        EXPECT_LT(distance_between(moved(sprite, motion, 400ms).position, expected), 1e-3) << turn;
    }
}

TEST(Motions, ThatAreChangedMidwayDoNotJump) {
    Dice dice(3);
    for (int turn = 0; turn < 300; ++turn) {
        Sprite sprite{.position = random_vector(dice, 99), .scale = {-2, 2}, .rotation = 0.5F, .tint = {250, 200, 99}};
        Motion motion = random_motion(dice, {}, sprite.position, 80);
        for (Time now = 400ms; now < 2s && !motion.is_done(now); now += 400ms) {
            const Sprite before = moved(sprite, motion, now);
            Motion next = random_motion(dice, now, before.position, 80);
            // A look that is given its own first value, or that starts part of the way, is meant to jump.
            next.scale.from = {1, 1};
            next.tint.from = white;
            next.opacity.from = 1;
            next.scale.delay = next.tint.delay = next.opacity.delay = 100ms;
            change_motion(sprite, motion, next);
            const Sprite after = moved(sprite, motion, now);
            ASSERT_LT(distance_between(after.position, before.position), 1e-3) << turn;
            ASSERT_LT(angle_between(after.rotation, before.rotation), 1e-5) << turn;
            ASSERT_EQ(std::tie(after.scale, after.tint, after.visible),
                      std::tie(before.scale, before.tint, before.visible));
        }
    }
}

TEST(Motions, GoOnAsAGameWouldExpectAfterAChange) {
    Sprite ball;
    Motion motion{.velocity = {10, 0}, .opacity = {.to = 0, .duration = 4s}, .lifetime = 9s};
    change_motion(ball, motion, {.start = 2s, .velocity = -motion.velocity_at(2s), .opacity = {.duration = 1s}});
    EXPECT_EQ(ball.position, Vec2(20, 0));
    EXPECT_EQ(moved(ball, motion, 2500ms).tint.a, 191);
    EXPECT_EQ(moved(ball, motion, 3s).tint.a, 255);
    EXPECT_EQ(motion.lifetime, Time(7s));

    change_motion(ball, motion, {.start = 3s, .offset = {.to = {0, -4}, .duration = 1s, .repeat = Repeat::pingpong}});
    EXPECT_EQ(moved(ball, motion, 4s).position, Vec2(10, -4));
    EXPECT_EQ(moved(ball, motion, 5s).position, Vec2(10, 0));

    change_motion(ball, motion, {.start = 5s, .opacity = {.from = 0, .duration = 1s}});
    EXPECT_EQ(moved(ball, motion, 5s).tint.a, 0);

    Group panel;
    Motion slide{.offset = {.to = {100, 0}, .duration = 1s}};
    change_motion(panel, slide, {.start = 250ms});
    EXPECT_EQ(moved(panel, slide, 9s).position, Vec2(25, 0));
}

TEST(Motions, ThatCannotBeRightAreRefusedOrSkipped) {
    const std::vector<std::pair<Motion, const char*>> faults{
        {{.velocity = {NAN, 0}}, "finite"},
        {{.spin = INFINITY}, "finite"},
        {{.acceleration = {0, 2e9F}}, "at most 1e9"},
        {{.drag = -1}, "drag"},
        {{.opacity = {.to = NAN}}, "finite"},
        {{.turn = {.to = 1, .duration = -1s}}, "durations"},
        {{.turn = {.to = 1, .delay = Time::min()}}, "delays"},
        {{.turn = {.to = 1, .ease = static_cast<Ease>(99)}}, "`Ease`"},
        {{.lifetime = Time::max()}, "ten years"}};
    for (const auto& fault : faults) {
        Sprite sprite;
        Motion motion;
        EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"a motion's", fault.second},
                            [&] { change_motion(sprite, motion, fault.first); }));
        EXPECT_EQ(motion, Motion{});
        EXPECT_TRUE(std::isnan(moved(sprite, fault.first, 1s).position.x));
        EXPECT_TRUE(std::isnan(moved(Group{}, fault.first, 1s).position.x));
    }
}

TEST(Motions, PackWithoutLossAndStayWithinTheirBounds) {
    Dice dice(4);
    for (int turn = 0; turn < 500; ++turn) {
        const Motion motion = random_motion(dice, random_time(dice, -9, 9), {}, 80);
        detail::MotionTexels room;
        const std::size_t texels =
            detail::pack_motion(motion, {}, turn % 2 == 0 ? std::optional(7U) : std::nullopt, room).size();
        const detail::MotionRecord record(room.data());
        ASSERT_EQ(record.texel_count(), texels);
        ASSERT_EQ(record.unpacked({}), motion) << turn;
        const detail::MotionTraits traits(motion, {});
        for (int sample = 0; sample < 40; ++sample) {
            const Time now = motion.start + random_time(dice, -1, sample < 35 ? 4 : 1e6F);
            const Sprite sprite = moved(Sprite{}, motion, now);
            ASSERT_EQ(record.displacement_at(now).applied_to({}).position, sprite.position);
            ASSERT_LE(distance_between(sprite.position, {}), traits.range) << turn;
            ASSERT_LE(std::max(sprite.scale.x, sprite.scale.y), traits.growth) << turn;
        }
    }
}

} // namespace
} // namespace flipbook::test
