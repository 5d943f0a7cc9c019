// Finding a crowd's sprites, drawing others among them, and taking their positions from a host's buffer.

#include "support/gl.hpp"
#include "support/gl_spy.hpp"

#include <numbers>

namespace flipbook::test {
namespace {

TEST(GlResident, ShapesFindTheInkOfTheCurrentFrame) {
    for (const bool plain : {false, true}) {
        Rig rig({1, 1}, {.plain = plain});
        // Its ink is 4 by 1 at the top left, and then 1 by 1 at the bottom right.
        const Sheet sheet = Sheet::from_image(drawing({"rrrr....", "........", "........", ".......r"}),
                                              {.grid = {4, 4}, .fps = 1, .anchor = Vec2{0, 0}});
        const Sprite stick{rig.renderer.upload(sheet), sheet.play(0, {})};
        Crowd crowd(rig.renderer);
        const auto add = [&](Vec2 position, Vec2 scale, float rotation, const SpriteExtras& extras = {}) {
            return crowd.add({stick.sheet, stick.playback, position, scale, rotation}, extras);
        };
        const SpriteId upright = add({0, 0}, {1, 1}, 0);
        const SpriteId mirrored = add({100, 0}, {-2, 1}, 0);
        const SpriteId turned = add({200, 0}, {10, 1}, std::numbers::pi_v<float> / 4);
        const SpriteId cropped = add({300, 0}, {1, 1}, 0, {.crop = {.right = 2}});
        crowd.set_visible(add({0, 0}, {1, 1}, 0), false);
        crowd.set_layer(mirrored, 3);

        EXPECT_THAT(crowd.find_in_rectangle({400, 9}, {-9, -9}, {}), ElementsAre(upright, mirrored, turned, cropped));
        EXPECT_THAT(crowd.find_in_rectangle({4, 1}, {5, 2}, {}), ElementsAre(upright));
        EXPECT_THAT(crowd.find_in_rectangle({0, 1.5}, {5, 2}, {}), IsEmpty());
        EXPECT_THAT(crowd.find_in_rectangle({3.5, 3.5}, {3.5, 3.5}, 1s), ElementsAre(upright));
        EXPECT_THAT(crowd.find_in_rectangle({0, 0}, {2, 2}, 1s), IsEmpty());
        EXPECT_THAT(crowd.find_in_rectangle({0, 0}, {2, 2}, 1s, {.by_position = true}), ElementsAre(upright));
        EXPECT_THAT(crowd.find_in_rectangle({220, 20}, {221, 21}, {}), ElementsAre(turned));
        EXPECT_THAT(crowd.find_in_rectangle({220, 0}, {228, 15}, {}), IsEmpty()) << "inside its bounds, but beside it";
        EXPECT_THAT(crowd.find_in_circle({89, 5}, 5.01F, {}), ElementsAre(mirrored));
        EXPECT_THAT(crowd.find_in_circle({89, 5}, 4.99F, {}), IsEmpty());
        EXPECT_THAT(crowd.find_in_circle({303, 0}, 0.5F, {}), IsEmpty());
        EXPECT_THAT(crowd.find_in_circle({}, 3e38F, {}, {.lowest_layer = 1}), ElementsAre(mirrored));
        EXPECT_THAT(crowd.find_in_circle({}, 150, {}, {.highest_layer = 2}), ElementsAre(upright));
        EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"radius"}, [&] { return crowd.find_in_circle({}, -1, {}); }));
        EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"finite"}, [&] {
            return crowd.find_in_rectangle({}, {NAN, 0}, {});
        }));
    }
}

TEST(GlResident, PlayStartsAClipOfTheSpritesOwnSheet) {
    Rig rig({1, 1});
    const Sheet sheet = Sheet::from_image(drawing({"rgb"}), {.grid = {1, 1}, .fps = 1, .anchor = Vec2{0, 0}})
                            .with_clips({{.name = "idle", .frames = {0}}, {.name = "bark", .frames = {1, 2}}});
    const SheetId id = rig.renderer.upload(sheet);
    Crowd crowd(rig.renderer);
    const SpriteId dog = crowd.add({id});
    crowd.play(dog, "bark", 5s, {.repeat = 1});
    EXPECT_EQ(rig.draw(crowd, {}, black, 5s), drawing({"g"}));
    EXPECT_EQ(rig.draw(crowd, {}, black, 50s), drawing({"b"}));
    EXPECT_THROW(crowd.play(dog, "brak", 5s), Error);
    EXPECT_EQ(crowd.get(dog).playback, sheet.play("bark", 5s, {.repeat = 1}));
    rig.renderer.release(id);
    EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"sheet", "stale"}, [&] { crowd.play(dog, "idle", {}); }));
}

TEST(GlResident, GuestsStandAmongItsSpritesAndLeaveNoTrace) {
    Rig rig({1, 4});
    Crowd crowd(rig.renderer);
    SpriteList guests;
    guests.add(rig.sprite(drawing({"g", "g"}), {0, 1}));
    const auto draw = [&](const DrawOptions& options) {
        rig.target.clear(black);
        EXPECT_EQ(crowd.draw_with(guests, rig.view, {}, options).draw_calls, 1);
        return rig.target.read();
    };
    EXPECT_EQ(draw({}), drawing({"k", "g", "g", "k"}));
    crowd.add(rig.sprite(drawing({"r", "r"}), {0, 0}));
    EXPECT_EQ(crowd.add(rig.sprite(drawing({"b", "b"}), {0, 2})).index(), 1);
    EXPECT_EQ(draw({.sort = Sort::y}), drawing({"r", "g", "b", "b"}));
    EXPECT_EQ(draw({}), drawing({"r", "g", "g", "b"}));
    const float behind = -0.5F;
    EXPECT_EQ(draw({.sort = Sort::depth, .z = {&behind, 1}}), drawing({"r", "r", "b", "b"}));
    guests.sort_as_one(0, 9);
    EXPECT_EQ(draw({.sort = Sort::y}), drawing({"r", "g", "g", "b"}));

    const std::array<float, 2> two{};
    EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"2 values of z"}, [&] { draw({.z = two}); }));
    EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"cutout"}, [&] { draw({.depth = Depth::write, .cutout = 0}); }));
    EXPECT_EQ(crowd.size(), 2);
    EXPECT_THAT(crowd.find_in_circle({}, 99, {}), testing::SizeIs(2));
    EXPECT_EQ(rig.draw(crowd, {.sort = Sort::y}), drawing({"r", "r", "b", "b"}));
}

TEST(GlResident, AHostsPositionsVisitTheCpuOnlyWhenAskedFor) {
    Rig rig({1, 3});
    rig.renderer = Renderer(GlSpy::loader(rig.target.loader()));
    Crowd crowd(rig.renderer);
    const SpriteId first = crowd.add(rig.sprite(drawing({"r", "r"}), {NAN, 0}));
    const SpriteId second = crowd.add(rig.sprite(drawing({"g", "g"}), {500, 0}));
    const GlBuffer buffer(rig.gl, std::vector<float>{9, 0, 1, 9, 0, 0});
    const auto reads_in = [&](auto action) {
        crowd.set_positions_from({buffer.name, 4, 12}, 2);
        return GlSpy::watch(action).count("glReadPixels");
    };
    EXPECT_EQ(reads_in([&] { EXPECT_EQ(rig.draw(crowd), drawing({"g", "g", "r"})); }), 0);
    EXPECT_EQ(reads_in([&] {
                  EXPECT_EQ(rig.draw(crowd, {.sort = Sort::y}), drawing({"g", "r", "r"}));
              }),
              rig.gl.has_compute() ? 0 : 1);
    EXPECT_EQ(reads_in([&] { crowd.set_flash(first, blue), crowd.play(first, 0, {}); }), 0);
    EXPECT_EQ(reads_in([&] { EXPECT_EQ(crowd.get(first).position, (Vec2{0, 1})); }), 1);
    EXPECT_EQ(reads_in([&] { EXPECT_EQ(crowd.pick({0.5, 0.5}, {}), second); }), 1);
    EXPECT_EQ(reads_in([&] { EXPECT_THAT(crowd.find_in_circle({0, 2.5}, 0.1F, {}), ElementsAre(first)); }), 1);

    // The CPU last saw it far away.
    crowd.set_position(second, {500, 500});
    crowd.set_visible(second, false);
    crowd.set_positions_from({buffer.name, 4, 12}, 2);
    EXPECT_EQ(rig.draw(crowd), drawing({"k", "b", "b"}));
    crowd.set_visible(second, true);
    EXPECT_EQ(rig.draw(crowd), drawing({"g", "g", "b"}));
    EXPECT_EQ(crowd.get(first).position, (Vec2{0, 1}));

    // The CPU last saw it there, but the GPU did not.
    const GlBuffer elsewhere(rig.gl, std::vector<Vec2>{{7, 7}, {7, 7}});
    crowd.set_positions_from({elsewhere.name}, 2);
    crowd.set_position(first, {0, 1});
    EXPECT_EQ(rig.draw(crowd), drawing({"k", "b", "b"}));
}

TEST(GlResident, AWideBufferIsReadInParts) {
    constexpr std::size_t count = 5000;
    constexpr std::size_t pairs_a_row = 512;
    Rig rig({100, 50});
    Crowd crowd(rig.renderer);
    const Sprite dot = rig.sprite(drawing({"r"}), {-9, -9});
    std::vector<Vec2> rows(count * pairs_a_row);
    crowd.add(dot);
    for (std::size_t i = 0; i < count; ++i) {
        crowd.add(dot);
        rows[i * pairs_a_row] = {i % 100, i / 100};
    }
    crowd.set_positions_from({GlBuffer(rig.gl, rows).name, 0, pairs_a_row * sizeof(Vec2)}, count, 1);
    EXPECT_EQ(count_of(rig.draw(crowd), red), count);
}

TEST(GlResident, AWrongBufferIsRefusedAndChangesNothing) {
    Rig rig({2, 1});
    Crowd crowd(rig.renderer);
    crowd.add(rig.sprite(drawing({"r"})));
    crowd.add(rig.sprite(drawing({"g"}), {1, 0}));
    const GlBuffer buffer(rig.gl, std::vector<Vec2>(2, {9, 9}));
    const auto is_refused = [&](const char* word, const HostBuffer& given, std::size_t count = 2) {
        return refuses(ErrorCode::invalid_argument, {word}, [&] { crowd.set_positions_from(given, count); });
    };
    EXPECT_TRUE(is_refused("not the name", {0}));
    EXPECT_TRUE(is_refused("2 indices", {buffer.name}, 3));
    EXPECT_TRUE(is_refused("16 bytes", {buffer.name, 4}));
    EXPECT_TRUE(is_refused("16 bytes", {buffer.name, SIZE_MAX - 3}));
    EXPECT_TRUE(is_refused("16 bytes", {buffer.name, 0, 12}));
    EXPECT_TRUE(is_refused("multiples of 4", {buffer.name, 2}, 1));
    EXPECT_TRUE(is_refused("multiples of 4", {buffer.name, 0, 4}));
    if (!rig.gl.in_browser) {
        rig.gl.BindBuffer(GL_ARRAY_BUFFER, buffer.name);
        rig.gl.MapBufferRange(GL_ARRAY_BUFFER, 0, 8, GL_MAP_WRITE_BIT);
        EXPECT_TRUE(is_refused("mapped", {buffer.name}));
    }
    EXPECT_EQ(rig.draw(crowd), drawing({"rg"}));
}

} // namespace

} // namespace flipbook::test
