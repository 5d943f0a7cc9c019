// What a game's changes make a crowd send and draw.

#include "support/gl.hpp"
#include "support/gl_spy.hpp"

namespace flipbook::test {
namespace {

/// Dots of random colours on a square of ground, in a crowd and in an array.
struct DotWorld {
    DotWorld(Rig& given, int count, int world_side)
        : rig(given), side(world_side), dot(rig.sprite(drawing({"w"}))), crowd(rig.renderer) {
        grow_by(count);
    }

    Sprite any_dot() {
        Sprite sprite = dot;
        sprite.position = {dice.whole(0, side - 1), static_cast<float>(dice.whole(0, 8 * side - 1)) / 8};
        sprite.tint = {dice.byte(), dice.byte(), dice.byte()};
        return sprite;
    }
    void grow_by(int count) {
        for (; count > 0; --count) {
            ids.push_back(crowd.add(sprites.emplace_back(any_dot())));
        }
    }
    void move(std::size_t first, std::size_t count) {
        for (Sprite& sprite : std::span(sprites).subspan(first, count)) {
            sprite.position = any_dot().position;
        }
        crowd.set_positions(&sprites[first].position.x, count, sizeof(Sprite), first);
    }
    /// The picture must be the array's.
    DrawStats draw(const DrawOptions& options = {.sort = Sort::y}) {
        const Image expected = rig.draw(sprites, options);
        Image actual;
        calls = GlSpy::watch([&] { actual = rig.draw(crowd, options, black, now); });
        EXPECT_TRUE(within(1, actual, expected));
        return rig.stats;
    }

    Rig& rig;
    int side;
    Sprite dot;
    Crowd crowd;
    Dice dice{1};
    Time now{};
    std::vector<Sprite> sprites;
    std::vector<SpriteId> ids;
    GlSpy::Log calls;
};

TEST(GlResident, ScatteredChangesGoAsOneSmallUpload) {
    constexpr int count = 70'000;
    Rig rig({200, 200});
    for (const detail::Streaming way : ways_of_streaming(rig.gl)) {
        rig.renderer = detail::tuned_renderer(GlSpy::loader(rig.target.loader()), on_tested_path(), {.streaming = way});
        DotWorld world(rig, count, 200);
        world.draw();
        for (const int changes : {60, 2000}) {
            for (int change = 0; change < changes; ++change) {
                const int index = world.dice.whole(0, count - 1);
                world.crowd.remove(world.ids[index]);
                world.ids[index] = world.crowd.add(world.sprites[index] = world.any_dot());
            }
            EXPECT_LE(world.draw().upload_bytes, 75 * changes);
            // The sprites and the order each go in at most three rectangles, and only if the stream is a texture.
            EXPECT_LE(world.calls.count("glTexSubImage"), way == detail::Streaming::texture ? 6 : 0);
        }
    }
}

TEST(GlResident, StreamedValuesCrossItsPages) {
    constexpr std::size_t first = 40'003;
    constexpr std::size_t count = 30'000;
    Rig rig({300, 300});
    DotWorld world(rig, first + count + 5, 300);
    world.draw();
    std::vector<Vec2> scales;
    scales.reserve(count);
    for (Sprite& sprite : std::span(world.sprites).subspan(first, count)) {
        scales.push_back(sprite.scale = {world.dice.whole(-2, 2), 1});
    }
    world.crowd.set_scales(scales, first);
    world.move(first, count);
    EXPECT_LE(world.draw({}).upload_bytes, 16 * count);
}

TEST(GlResident, EachCameraIsSentOnlyThePositionsThatItSees) {
    constexpr int count = 40'000;
    Rig rig({50, 50}, {.compute = Compute::never});
    DotWorld world(rig, count, 500);
    world.draw();
    for (const std::size_t calls : {1, 2, 40, 0}) {
        for (std::size_t call = 0; call < calls; ++call) {
            world.move(call * count / calls, count / calls);
        }
        world.now += 1s;
        for (const float x : {100.0F, 300.0F}) {
            rig.view = Camera{rig.target.size(), {x, 100}}.matrix();
            const DrawStats stats = world.draw();
            EXPECT_LT(stats.drawn, count / 50);
            EXPECT_LE(stats.upload_bytes, calls > 0 ? 17 * stats.drawn : 0) << calls << " calls";
        }
    }
    rig.view = Camera{rig.target.size(), {250, 250}, 0.1F}.matrix();
    EXPECT_EQ(world.draw().drawn, count);
}

TEST(GlResident, GrowingSendsOnlyTheNewcomers) {
    Rig rig({150, 150});
    DotWorld world(rig, 1500, 150);
    const SpriteExtras hidden{.crop = {.right = 0}};
    const SpriteId cropped = world.crowd.add({world.dot.sheet, {}, {75, 149}}, hidden);
    world.draw({});
    for (int frame = 0; frame < 12; ++frame) {
        world.grow_by(1500);
        EXPECT_LE(world.draw({}).upload_bytes, 1500 * (52 + 16) + 16);
    }
    EXPECT_EQ(world.crowd.extras(cropped), hidden);
}

TEST(GlResident, OneLongSpriteWidensNoOthersMargin) {
    Rig rig({50, 50}, {.compute = Compute::never});
    DotWorld world(rig, 10'000, 500);
    const DrawOptions options{.shader = rig.renderer.compile("vec4 shade(vec2 t) { return sprite_color(t); }", {2})};
    const std::size_t without = world.draw(options).drawn;
    const SpriteId rope = world.crowd.add({world.dot.sheet, {}, {0, 400}, {1000, 1}});
    for (const std::size_t ropes : {1, 0}) {
        rig.view = Camera{rig.target.size(), {300, 300}}.matrix();
        world.draw(options);
        rig.view = ortho(rig.target.size());
        EXPECT_EQ(world.draw(options).drawn, without + ropes);
        world.crowd.remove(rope);
    }
}

TEST(GlResident, ABackdropWidensNoOtherFrameOfItsSheet) {
    Rig rig({20, 20}, {.occlusion = false, .compute = Compute::never});
    const auto art = [](std::vector<Clip> clips) {
        return Sheet::from_image(Image({400, 400}, red),
                                 {.rects = {{0, 0, 2, 2}, {0, 0, 400, 400}}, .clips = std::move(clips)});
    };
    const Clip unit{.name = "unit", .frames = {0}};
    const Clip backdrop{.name = "backdrop", .frames = {0, 1}};
    const Sheet sheet = art({unit, backdrop});
    const SheetId id = rig.renderer.upload(sheet);
    std::vector<Sprite> sprites(100);
    for (int i = 0; i < 100; ++i) {
        sprites[i] = {id, i % 2 == 0 ? sheet.hold(0) : sheet.play("unit", {}), {10, 2 * i}};
    }
    sprites.push_back({id, sheet.hold(1), {-195, 10}});
    sprites.push_back({id, sheet.play("backdrop", -100ms), {215, 10}});
    Crowd crowd(rig.renderer);
    std::for_each(sprites.begin(), sprites.end(), [&](const Sprite& sprite) { crowd.add(sprite); });
    const Image picture = rig.draw(sprites);
    EXPECT_EQ(count_of(picture, red), (5 + 2 + 5) * 20);
    EXPECT_LE(rig.stats.drawn, 15);
    EXPECT_EQ(rig.draw(crowd), picture);
    EXPECT_LE(rig.stats.drawn, 15);
    // The backdrop's playback now has the number of the unit's clip.
    rig.renderer.replace(id, art({backdrop, unit}));
    EXPECT_EQ(rig.draw(sprites), picture);
    EXPECT_EQ(rig.draw(crowd), picture);
}

TEST(GlResident, ReleasingASheetSendsOnlyItsOwnSprites) {
    Rig rig({50, 50});
    DotWorld world(rig, 20'000, 500);
    const Sprite rare = rig.sprite(drawing({"g"}), {7, 7});
    for (const std::size_t index : {5, 19'000}) {
        world.crowd.set(world.ids[index], world.sprites[index] = rare);
    }
    world.draw();
    rig.renderer.release(rare.sheet);
    const DrawStats stats = world.draw();
    EXPECT_EQ(stats.skipped, 2);
    EXPECT_LT(stats.upload_bytes, 1500);
}

} // namespace

} // namespace flipbook::test
