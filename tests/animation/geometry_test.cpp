#include "platform/surface.hpp"
#include "support/common.hpp"

#include <glm/glm.hpp>

#include <numbers>

namespace flipbook::test {
namespace {

void expect_near(Vec2 actual, Vec2 expected) {
    EXPECT_NEAR(actual.x, expected.x, 1e-3);
    EXPECT_NEAR(actual.y, expected.y, 1e-3);
}

TEST(Geometry, BoxesFollowMirrorScaleAndRotation) {
    const Sheet sheet =
        Sheet::from_image(Image({10, 10}, red))
            .with_frames(
                {{.size = {10, 10}, .trim = {0, 0, 10, 10}, .pivot = {5, 10}, .boxes = {{"fist", {7, 2, 3, 2}}}}});
    Sprite sprite{.position = {100, 50}, .scale = {-2, 3}};
    const auto fist = [&] { return world_box(sheet, sprite, "fist", {}).value_or(Quad{}); };
    expect_near(fist().corners[0], {96, 26});
    expect_near(fist().corners[2], {90, 32});
    EXPECT_TRUE(fist().contains({93, 30}));
    EXPECT_FALSE(fist().contains({107, 30}));
    sprite.rotation = std::numbers::pi_v<float> / 2;
    expect_near(fist().corners[0], {124, 46});
}

TEST(Geometry, AMistypedBoxIsAnErrorAndOneOfAnotherFrameIsNot) {
    const Sheet bare = strip_of(2, {});
    std::vector<Frame> frames = bare.frames();
    frames[1].boxes = {{"Sword_Tip", {0, 0, 1, 1}}, {"body", {0, 0, 1, 1}}};
    const Sheet sheet = bare.with_frames(frames);
    EXPECT_FALSE(world_box(sheet, {.playback = sheet.hold(0)}, "body", {}));
    EXPECT_TRUE(world_box(sheet, {.playback = sheet.hold(1)}, "sword-tip", {}));
    EXPECT_TRUE(refuses(ErrorCode::not_found, {"\"sowrd\"", "Sword_Tip, body"},
                        [&] { return world_box(sheet, {}, "sowrd", {}); }));
    EXPECT_TRUE(refuses(ErrorCode::not_found, {"has no boxes"}, [&] { return world_box(bare, {}, "body", {}); }));
}

TEST(Geometry, PointsDivideNegateAndScale) {
    Vec2 point = -Vec2{6, -9} / 3;
    EXPECT_EQ(point, Vec2(-2, 3));
    EXPECT_EQ(point *= 4, Vec2(-8, 12));
    EXPECT_EQ(0.5F * (point /= 2), Vec2(-2, 3));
}

TEST(Geometry, AFadeNeedsNoCastAndNeverWraps) {
    EXPECT_EQ(red.with_opacity(0.5F), (Color{255, 0, 0, 128}));
    EXPECT_EQ(red.with_opacity(1.2F).a, 255);
    EXPECT_EQ(red.with_opacity(-0.1F).a, 0);
    EXPECT_EQ(red.with_opacity(NAN).a, 0);
    EXPECT_EQ(mix({200, 0, 10, 255}, {100, 40, 10, 55}, 0.25F), (Color{175, 10, 10, 205}));
}

TEST(Clock, AHostsTicksMustSayTheirUnit) {
    static_assert(!std::is_constructible_v<Time, std::uint32_t> && !std::is_constructible_v<Time, std::uint64_t> &&
                  !std::is_constructible_v<Time, double>);
    EXPECT_EQ(from_milliseconds(std::uint64_t{4'000'000'123}), 4'000'000'123ms);
    EXPECT_EQ(from_seconds(-2.0000006), -2'000'001us);
    EXPECT_EQ(from_seconds(NAN), 0s);
    EXPECT_GT(from_seconds(HUGE_VAL), 1'000'000h);
    EXPECT_EQ(to_seconds(1500ms), 1.5F);
}

TEST(Clock, ItIsStillAStandardDuration) {
    Time time = std::chrono::round<Time>(std::chrono::duration<double>(0.25));
    time *= 4;
    const std::chrono::microseconds plain = std::min(time + 5ms, time * 2);
    EXPECT_EQ(plain.count(), 1'005'000);
    EXPECT_EQ(std::chrono::abs(-time) / 10ms, 100);
    EXPECT_EQ(Time::max().count(), INT64_MAX);
}

TEST(Geometry, QuadsOverlapByTheirTrueShape) {
    const Quad square{{{{0, 0}, {2, 0}, {2, 2}, {0, 2}}}};
    EXPECT_TRUE(square.overlaps({{{{1, 2}, {2, 1}, {3, 2}, {2, 3}}}}));
    EXPECT_FALSE(square.overlaps({{{{1.5, 3}, {3, 1.5}, {4.5, 3}, {3, 4.5}}}}));
    EXPECT_FALSE(square.overlaps({{{{2, 0}, {4, 0}, {4, 2}, {2, 2}}}}));
}

TEST(Geometry, TheCameraConvertsBothWays) {
    Camera camera{{800, 600}, {1000, 2000}, 2};
    expect_near(camera.to_world({0, 0}), {800, 1850});
    camera.rotation = std::numbers::pi_v<float> / 2;
    expect_near(camera.to_screen({1000, 2010}), {420, 300});
    expect_near(camera.to_world({420, 300}), {1000, 2010});
}

TEST(Geometry, TheCameraShakesAtTheEdgeOfItsBoundsToo) {
    const Camera camera{.viewport = {200, 100}, .zoom = 2, .bounds = FloatRect{0, 0, 400, 400}, .shake = {-3, 1}};
    EXPECT_EQ(camera.visible(), FloatRect(-3, 1, 100, 50));
    EXPECT_EQ(camera.to_screen({0, 0}), Vec2(6, -2));
}

TEST(Geometry, TheCameraStaysWithinItsBounds) {
    Camera camera{{800, 600}, {-50, 1990}, 2, 0, FloatRect{0, 0, 1000, 2000}};
    EXPECT_EQ(camera.visible(), FloatRect(0, 1700, 400, 300));
    expect_near(camera.to_world({0, 600}), {0, 2000});
    camera.rotation = std::numbers::pi_v<float> / 2;
    expect_near(camera.bounded_center(), {150, 1800});
    camera = {{800, 600}, {-50, 900}, 0.5F, 0, camera.bounds, YAxis::up};
    EXPECT_EQ(camera.visible(), FloatRect(-300, 300, 1600, 1200)) << "a world that is too narrow is centred";
    expect_near(camera.to_world({0, 0}), {-300, 1500});
}

TEST(Geometry, ClicksLandOnHiDpi) {
    EXPECT_EQ(detail::cursor_pixel({100, 75}, {400, 300}, {800, 600}), Vec2(200, 150));
    EXPECT_EQ(detail::cursor_pixel({100, 75}, {0, 0}, {0, 0}), Vec2(0, 0));
}

TEST(Geometry, TakesGlmTypes) {
    const Sprite sprite{.position = glm::vec2(3, 4)};
    const glm::vec2 back = sprite.position;
    EXPECT_EQ(back.y, 4);
    glm::mat4 matrix(1);
    matrix[3][0] = 7;
    EXPECT_EQ(Mat4(matrix).values[12], 7);
    static_assert(std::is_trivially_copyable_v<Sprite> && sizeof(Sprite) == 64);
}

} // namespace
} // namespace flipbook::test
