#include "support/gl.hpp"

#include <flipbook/compose.hpp>

namespace flipbook::test {
namespace {

TEST(GlYUp, SpritesStandUprightAndTheirBoxesPicksAndOrderFollow) {
    Rig rig({2, 4});
    const Camera camera{.viewport = {2, 4}, .center = {1, 2}, .y_axis = YAxis::up};
    const Sheet bare = Sheet::from_image(drawing({"r.", "gb"}), {.anchor = Vec2{0, 1}});
    std::vector<Frame> frames = bare.frames();
    frames[0].boxes = {{"head", {0, 0, 1, 1}}};
    const Art art = rig.renderer.load(bare.with_frames(frames));
    const std::array sprites{art.sprite(), art.sprite({.position = {0, 1}})};
    Crowd crowd(rig.renderer);
    const SpriteId lower = crowd.add(sprites[0]);
    crowd.add(sprites[1]);
    for (const bool is_resident : {false, true}) {
        rig.target.clear(black);
        is_resident ? crowd.draw(camera, {}, {.sort = Sort::y})
                    : rig.renderer.draw(sprites, camera, {}, {.sort = Sort::y});
        EXPECT_EQ(rig.target.read(), drawing({"kk", "rk", "rb", "gb"}));
    }
    const Vec2 head = camera.to_world({0.5, 2.5});
    EXPECT_EQ(head, Vec2(0.5, 1.5));
    EXPECT_EQ(rig.renderer.pick(sprites, head, {}, {.sort = Sort::y, .y_axis = YAxis::up}), 0);
    EXPECT_EQ(crowd.pick(head, {}, {.sort = Sort::y, .y_axis = YAxis::up}), lower);
    EXPECT_THAT(crowd.find_in_circle({1, 0.5}, 0.1F, {}, {.y_axis = YAxis::up}), ElementsAre(lower));
    EXPECT_TRUE(world_box(art, sprites[0], "head", {}, YAxis::up).value_or(Quad{}).contains(head));
    EXPECT_TRUE(world_frame(art, sprites[0], {}, YAxis::up).contains(head));
    EXPECT_TRUE(pixels_overlap(art, sprites[0], art, art.sprite({.position = {-1, 1}}), {}, YAxis::up));
    EXPECT_FALSE(pixels_overlap(art, sprites[0], art, art.sprite({.position = {-1, 1}}), {}));
}

TEST(GlYUp, TilesBackdropsDollsAndGuidesLookAsTheyDoWithYDown) {
    Rig rig({30, 30});
    const Sheet bare = Sheet::from_image(drawing({"rg.", "b..", "ww."}), {.anchor = Vec2{0, 0}});
    std::vector<Frame> frames = bare.frames();
    frames[0].boxes = {{"foot", {1, 2, 2, 2}}};
    const Art art = rig.renderer.load(bare.with_frames(frames));
    const Tileset tileset(bare);
    TileLayer layer({2, 3}, {.frame = 0});
    layer.at(1, 2).flip_y = true;
    const auto picture = [&](YAxis axis) {
        const float down = axis == YAxis::up ? -1 : 1;
        const Camera camera{.viewport = {30, 30}, .center = {15, 15 * down}, .y_axis = axis};
        SpriteList list(axis);
        add_backdrop(list, art.sprite({.position = {0, 22 * down}}), art, camera, {}, {.repeat_y = false});
        tileset.add(list, {.position = {1, 2 * down}}, layer, camera);
        const Sprite body = art.sprite({.position = {12, 3 * down}, .scale = {2, 2}});
        add_doll(list, body, art, std::array{DollPart{art, "foot"}}, {});
        add_guides(list, art, body, {});
        add_line(list, {.position = {2, 28 * down}}, {20, 28 * down}, 2);
        rig.target.clear(black);
        rig.renderer.draw(list, camera, {});
        return rig.target.read();
    };
    EXPECT_EQ(picture(YAxis::up), picture(YAxis::down));
}

TEST(GlYUp, AListLaidOutTheOtherWayIsAnError) {
    Rig rig({1, 1});
    const Camera camera{.viewport = {1, 1}, .y_axis = YAxis::up};
    SpriteList list;
    list.add(rig.sprite(drawing({"r"})));
    EXPECT_EQ(rig.renderer.draw(list, camera, {}).drawn, 1);
    Font::built_in().add(list, {}, "two\nlines");
    EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"SpriteList(camera.y_axis)"},
                        [&] { return rig.renderer.draw(list, camera, {}); }));
    EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"points up"}, [&] { SpriteList(YAxis::up).add_all(list); }));
}

} // namespace
} // namespace flipbook::test
