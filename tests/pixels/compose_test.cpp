#include "support/font_samples.hpp"
#include "support/gl.hpp"

#include <flipbook/compose.hpp>

namespace flipbook::test {
namespace {

TEST(GlCompose, AShadowStaysBehindItsTextUnderAnySort) {
    Rig rig({2, 3});
    const Font font = Font::from_grid(Sheet::from_image(drawing({"w", "w"})), "l");
    SpriteList list;
    font.add(list, {.tint = red}, "l", {.shadow = blue, .shadow_offset = {0, 1}});
    for (const Sort sort : {Sort::layer, Sort::y, Sort::y_up}) {
        EXPECT_EQ(rig.draw(list, {.sort = sort}), drawing({"rk", "rk", "bk"}));
    }
}

TEST(GlCompose, TilesPanelsAndBackdropsHaveNoGapsOrOverlapsAtAnyZoom) {
    Rig rig({48, 36});
    const Sheet veil = Sheet::from_image(Image({16, 16}, {255, 255, 255, 128}));
    const Tileset tileset(veil);
    const NineSlice stretched(veil, {.borders = Borders{5, 4, 3, 6}});
    const NineSlice tiled(veil, {.borders = Borders{5, 4, 3, 6}, .tiled = true});
    const Art backdrop = rig.renderer.load(veil);
    Dice dice(1);
    TileLayer layer({4096, 64});
    for (int cell = 0; cell < 64 * 64; ++cell) {
        layer.at(4000 + cell % 64, cell / 64) = {0, dice.one_in(2), dice.one_in(2), dice.one_in(2)};
    }
    for (int round = 0; round < 96; ++round) {
        const bool is_panel = round % 4 >= 2;
        const Vec2 middle = Vec2{is_panel ? 0 : 64'500, 500} + Vec2{dice.real(-9, 9), dice.real(-9, 9)};
        const Camera camera{rig.target.size(), middle, dice.one_in(3) ? dice.whole(1, 3) : dice.real(0.3F, 4),
                            !is_panel && dice.one_in(3) ? dice.real(-3, 3) : 0};
        const Sprite like{.sheet = backdrop.id(), .position = {dice.real(-3, 3), dice.real(-3, 3)}};
        SpriteList list;
        if (round % 4 == 0) {
            tileset.add(list, like, layer, camera);
        } else if (round % 4 == 1) {
            add_backdrop(list, like, veil, camera, {}, {.parallax = {0.37, 0.5}});
        } else {
            // Four panels meet in view, on whole pixels or halves.
            const Vec2 meeting{dice.whole(-4, 4) / 2.0, 500 + dice.whole(-4, 4) / 2.0};
            for (const Vec2 anchor : {Vec2{0, 0}, {1, 0}, {0, 1}, {1, 1}}) {
                (round % 4 == 2 ? stretched : tiled).add(list, {.position = meeting}, {101, 90}, anchor);
            }
        }
        rig.view = camera.matrix();
        const DrawOptions options{.filter = static_cast<Filter>(dice.whole(0, 3)), .snap = dice.one_in(2)};
        ASSERT_TRUE(within(2, rig.draw(list, options), Image(rig.target.size(), {128, 128, 128}))) << round;
    }
}

TEST(GlCompose, ADollMovesMirrorsWadesAndSortsAsOne) {
    Rig rig({5, 3});
    Sheet body = Sheet::from_image(drawing({"rr", "rr"}),
                                   {.grid = {1, 2}, .fps = 10, .anchor = Vec2{0.5, 1}, .clips = {{"walk", {0, 1, 0}}}});
    std::vector<Frame> frames = body.frames();
    frames[0].boxes = {{"hand", {1, 0, 1, 1}}};
    frames[1].boxes = {{"hand", {1, 1, 1, 1}}, {"back", {0, 0, 0, 2}}};
    body = body.with_frames(frames);
    const Sheet armour = Sheet::from_image(
        drawing({"gb"}),
        {.grid = {1, 1}, .fps = 1, .anchor = Vec2{0.5, 1}, .clips = {{"idle", {0}}, {"Walk", {0, 1}}}});
    const Sheet sword = Sheet::from_image(drawing({"ww"}), {.anchor = Vec2{0.25, 0.5}});
    const Sheet cape = Sheet::from_image(drawing({"ww", "ww"}));
    const std::array<DollPart, 3> parts{{{rig.renderer.load(armour)},
                                         {rig.renderer.load(sword), "hand"},
                                         {rig.renderer.load(cape), "back", true, green}}};
    Sprite hero{.sheet = rig.renderer.upload(body), .playback = body.play("walk", {}), .position = {2.5, 2}};
    const Sprite post = rig.sprite(drawing({"b"}), {3, 0.25});
    const auto picture = [&](Time now, const SpriteExtras& extras = {}) {
        SpriteList list;
        add_doll(list, hero, body, parts, now, extras);
        list.add(post, {.sort_y = 1.9});
        return rig.draw(list, {.sort = Sort::y}, black, now);
    };
    EXPECT_EQ(picture(0ms), drawing({"kkrww", "kkgkk", "kkkkk"}));
    EXPECT_EQ(picture(100ms), drawing({"kgrbk", "kgbww", "kkkkk"}));
    EXPECT_EQ(picture(200ms), drawing({"kkrww", "kkbkk", "kkkkk"})) << "a shorter clip holds its last frame";
    EXPECT_EQ(picture(100ms, {.crop = {.bottom = 1}}), drawing({"kgrbk", "kkkkk", "kkkkk"}));
    hero.scale.x = -1;
    EXPECT_EQ(picture(100ms), drawing({"kkrgk", "wwbgk", "kkkkk"}));
}

TEST(GlCompose, GuidesLieOnTheBoxesOfAMirroredSprite) {
    Rig rig({40, 30});
    Sheet sheet = Sheet::from_image(Image({16, 12}, red), {.anchor = Vec2{0.25, 0.5}});
    std::vector<Frame> frames = sheet.frames();
    frames[0].boxes = {{"hit", {10, 2, 4, 3}}};
    sheet = sheet.with_frames(frames);
    SpriteList list;
    add_guides(list, sheet, {.position = {28, 15}, .scale = {-2, 2}}, {});
    const Image image = rig.draw(list);
    const Color box = image.at(8, 7);
    EXPECT_NE(box, black);
    EXPECT_EQ(image.at(15, 12), box);
    EXPECT_EQ(count_of(image, box), 8 * 6 - 6 * 4);
    EXPECT_EQ(count_of(image, image.at(4, 3)), 32 * 24 - 30 * 22) << "the frame";
    EXPECT_EQ(count_of(image, {255, 240, 64}), 13) << "the pivot";
}

} // namespace
} // namespace flipbook::test
