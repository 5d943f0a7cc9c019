// Each feature is drawn through the C API and through C++, whose pixels other tests hold to independent references.

#include "support/c_api.hpp"
#include "support/level_samples.hpp"
#include "support/reloading.hpp"

#include <flipbook/compose.hpp>

#include <glm/gtc/matrix_transform.hpp>

#include <thread>

namespace flipbook::test {
namespace {

class GlCScreens : public testing::Test {
protected:
    static constexpr Size size{64, 48};
    static constexpr std::int64_t micros = 730'000;

    void SetUp() override {
        current_rig = &rig;
        ASSERT_OK(flipbook_renderer_create([](const char* name) { return current_rig->target.loader()(name); }, nullptr,
                                           renderer.place()));
        const flipbook_sheet_options grid{.size = sizeof grid, .columns = 2};
        ASSERT_OK(flipbook_load(renderer, file.string().c_str(), &grid, sheet.place(), &c_art));
        ASSERT_OK(flipbook_list_create(c_list.place()));
        ASSERT_OK(flipbook_crowd_create(renderer, 0, c_crowd.place()));
        c_like = for_c(like);
        c_like.art = c_art;
    }

    Image picture_of(const std::function<void()>& draw) {
        rig.target.clear(black);
        draw();
        return rig.target.read();
    }
    Image c_picture(const flipbook_draw_options* options = nullptr) {
        const auto view = std::bit_cast<flipbook_mat4>(rig.view);
        return picture_of(
            [&] { EXPECT_OK(flipbook_crowd_draw_with(c_crowd, c_list, &view, micros, options, nullptr)); });
    }
    /// Then it clears both lists.
    void expect_same(const char* what, const flipbook_draw_options* c_options = nullptr,
                     const DrawOptions& options = {}) {
        const Image expected = picture_of([&] { crowd.draw_with(list, rig.view, now, options); });
        EXPECT_LT(count_of(expected, black), size.width * size.height - 10) << what;
        EXPECT_TRUE(within(1, c_picture(c_options), expected)) << what;
        list.clear();
        EXPECT_OK(flipbook_list_clear(c_list));
    }
    void add_the_sprite() {
        list.add(like);
        EXPECT_OK(flipbook_list_add(c_list, &c_like, 1));
    }

    static inline Rig* current_rig = nullptr;
    Rig rig{size, {.compute = Compute::never}, Rig::with_depth};
    Folder folder;
    std::filesystem::path file =
        save(folder, "art.png", encoded(drawing({"rrgwbbgg", "rbgwbrgg", "wwg.rrww", "rgg.bbbw"})));
    Time now{micros};
    Art art = rig.renderer.load(file, {.grid = {.columns = 2}});
    Sprite like = art.sprite({.position = {30, 22}, .scale = {3, 3}, .tint = {255, 230, 200}});
    SpriteList list;
    Crowd crowd{rig.renderer};

    Owned<flipbook_renderer> renderer{flipbook_renderer_destroy};
    Owned<flipbook_sheet> sheet{flipbook_sheet_destroy};
    Owned<flipbook_list> c_list{flipbook_list_destroy};
    Owned<flipbook_crowd> c_crowd{flipbook_crowd_destroy};
    flipbook_art c_art{};
    flipbook_sprite c_like{};
};

TEST_F(GlCScreens, Shapes) {
    const std::array<Vec2, 4> points{{{-5, -4}, {6, -2}, {1, 1}, {-1, 6}}};
    const auto* c_points = reinterpret_cast<const flipbook_vec2*>(points.data());
    const auto expect_shape = [&](flipbook_status status) {
        EXPECT_OK(status);
        expect_same("a shape");
    };
    add_rectangle(list, like, {8, 5}, {1, 0.5});
    expect_shape(flipbook_list_add_rectangle(c_list, &c_like, {8, 5}, {1, 0.5}));
    add_outline(list, like, {8, 5}, 2, {1, 0.5});
    expect_shape(flipbook_list_add_outline(c_list, &c_like, {8, 5}, 2, {1, 0.5}));
    add_line(list, like, {3, 9}, 2);
    expect_shape(flipbook_list_add_line(c_list, &c_like, {3, 9}, 2));
    add_rounded_rectangle(list, like, {8, 5}, 2, {1, 0.5});
    expect_shape(flipbook_list_add_rounded_rectangle(c_list, &c_like, {8, 5}, 2, {1, 0.5}));
    add_rounded_outline(list, like, {9, 7}, 3, 1, {1, 0.5});
    expect_shape(flipbook_list_add_rounded_outline(c_list, &c_like, {9, 7}, 3, 1, {1, 0.5}));
    add_circle(list, like, 5);
    expect_shape(flipbook_list_add_circle(c_list, &c_like, 5));
    add_ring(list, like, 6, 2);
    expect_shape(flipbook_list_add_ring(c_list, &c_like, 6, 2));
    add_arc(list, like, 6, 2, 1, 4);
    expect_shape(flipbook_list_add_arc(c_list, &c_like, 6, 2, 1, 4));
    add_polygon(list, like, points);
    expect_shape(flipbook_list_add_polygon(c_list, &c_like, c_points, 4));
    add_polyline(list, like, points, 2);
    expect_shape(flipbook_list_add_polyline(c_list, &c_like, c_points, 4, 2));
    add_guides(list, art, like, now, 2);
    expect_shape(flipbook_list_add_guides(c_list, sheet, &c_like, micros, 2));

    const std::array<flipbook_vec2, 4> uvs{{{0, 0}, {2, 0}, {1, 1}, {0, 1}}};
    const std::array colors{for_c(white), for_c(red), for_c(white), for_c(green)};
    const std::array<std::uint32_t, 3> indices{0, 1, 3};
    const std::array<Vertex, 3> vertices{{{points[0], {0, 0}}, {points[1], {2, 0}, red}, {points[3], {0, 1}, green}}};
    const flipbook_mesh mesh{4, c_points, uvs.data(), colors.data(), indices.data(), 3, 1};
    add_triangles(list, like, vertices, {}, {.repeats = true});
    expect_shape(flipbook_list_add_triangles(c_list, &c_like, &mesh, nullptr));
    const flipbook_mesh bare{3, c_points};
    add_triangles(list, like, std::array<Vertex, 3>{{{points[0]}, {points[1]}, {points[2]}}});
    expect_shape(flipbook_list_add_triangles(c_list, &c_like, &bare, nullptr));
}

TEST_F(GlCScreens, GroupsExtrasDollsAndPicking) {
    const Sprite mask = art.sprite({.scale = {9, 9}});
    const flipbook_sprite c_mask = for_c(mask);
    const flipbook_rect clip{-9, -8, 17, 30};
    flipbook_group group = flipbook_make_group();
    group.position = {30, 22};
    group.scale = {1.5, 1};
    group.skew = {0.2F, 0};
    group.rotation = 0.3F;
    group.scroll = {29, 24};
    group.clip = &clip;
    group.mask = &c_mask;
    group.tint = {200, 255, 255, 255};
    group.opacity = 0.8F;
    group.layer = 1;
    flipbook_motion slide = flipbook_make_motion(0);
    slide.velocity.x = 4;
    slide.opacity.to = 0.9F;
    ASSERT_OK(flipbook_moved_group(&group, &slide, micros, &group));
    const std::array<ColorSwap, 1> swaps{{{red, {250, 250, 0}}}};
    flipbook_extras extras = flipbook_make_extras();
    extras.crop_left = 1;
    ASSERT_OK(
        flipbook_palette_add(renderer, reinterpret_cast<const flipbook_color_swap*>(swaps.data()), 1, &extras.palette));
    Owned part(flipbook_list_destroy);
    ASSERT_OK(flipbook_list_create(part.place()));
    ASSERT_OK(flipbook_list_add_with_extras(part, &c_like, &extras));
    ASSERT_OK(flipbook_list_begin_group(c_list, &group));
    ASSERT_OK(flipbook_list_add_list(c_list, part));
    ASSERT_OK(flipbook_list_end_group(c_list));
    {
        const Group own{{30, 22}, {1.5, 1},        0.3F, {0.2F, 0}, {29, 24}, FloatRect{-9, -8, 17, 30},
                        mask,     {200, 255, 255}, 0.8F, 1};
        const GroupScope scope = list.group(moved(own, {.velocity = {4, 0}, .opacity = {.to = 0.9F}}, now));
        list.add(like, {.crop = {.left = 1}, .palette = rig.renderer.add_palette(swaps)});
    }
    add_the_sprite();
    const flipbook_layer_range floor{0, 0};
    const flipbook_pick_options below{.size = sizeof below, .layers = &floor};
    std::array<std::int64_t, 2> picked{};
    ASSERT_OK(flipbook_pick_in_list(renderer, c_list, {33, 18}, micros, nullptr, picked.data()));
    ASSERT_OK(flipbook_pick_in_list(renderer, c_list, {33, 18}, micros, &below, &picked[1]));
    EXPECT_THAT(picked, ElementsAre(0, 1));
    expect_same("a group");
    EXPECT_OK(flipbook_palette_remove(renderer, extras.palette));

    flipbook_doll_part coat = flipbook_make_doll_part(sheet);
    coat.tint = {0, 255, 255, 128};
    ASSERT_OK(flipbook_list_add_doll(c_list, &c_like, sheet, &coat, 1, micros, nullptr));
    add_doll(list, like, art, std::array{DollPart{.art = art, .tint = {0, 255, 255, 128}}}, now);
    expect_same("a doll");
}

TEST_F(GlCScreens, TilesAndLevelsWithYUp) {
    const Camera camera{size, {10, -6}, 3, 0, {}, YAxis::up};
    const flipbook_camera c_camera{size.width, size.height, {10, -6}, 3, 0, {}, FLIPBOOK_Y_UP};
    rig.view = camera.matrix();
    list = SpriteList(YAxis::up);
    ASSERT_OK(flipbook_list_set_y_axis(c_list, FLIPBOOK_Y_UP));
    const flipbook_sprite plain = flipbook_make_sprite(c_art);

    const std::array frames{1, 0};
    const flipbook_tile_animation water{frames.data(), 2, 2};
    const flipbook_tileset_options options{sizeof options, 5, 4, &water, 1};
    const std::array<flipbook_tile, 4> tiles{
        {{0, FLIPBOOK_FLIP_X}, {1, FLIPBOOK_FLIP_DIAGONAL}, {-1}, {0, FLIPBOOK_FLIP_Y}}};
    Owned c_tileset(flipbook_tileset_destroy);
    Owned c_layer(flipbook_tile_layer_destroy);
    ASSERT_OK(flipbook_tileset_create(sheet, &options, c_tileset.place()));
    ASSERT_OK(flipbook_tile_layer_create(2, 2, c_layer.place()));
    ASSERT_OK(flipbook_tile_layer_set(c_layer, {0, 0, 2, 2}, tiles.data()));
    const Tileset tileset(art, {{5, 4}, {{.frames = {1, 0}, .durations = {FrameTime::fps(2)}}}});
    TileLayer layer({2, 2});
    layer.at(0, 0) = {.frame = 0, .flip_x = true};
    layer.at(1, 0) = {.frame = 1, .flip_diagonal = true};
    layer.at(1, 1) = {.frame = 0, .flip_y = true};
    tileset.add(list, {}, layer, camera);
    ASSERT_OK(flipbook_list_add_tiles(c_list, c_tileset, &plain, c_layer, &c_camera));
    expect_same("tiles");
    tileset.add_cells(list, {}, layer, {1, 0, 1, 2});
    ASSERT_OK(flipbook_list_add_cells(c_list, c_tileset, &plain, c_layer, {1, 0, 1, 2}));
    expect_same("cells");
    add_backdrop(list, art.sprite(), art, camera, now, {{0.5, 0.25}, true, false});
    ASSERT_OK(flipbook_list_add_backdrop(c_list, &plain, sheet, &c_camera, micros, {0.5, 0.25}, 1, 0));
    expect_same("a backdrop");

    for (const auto& [path, bytes] : level_samples()) {
        folder.write(path, bytes);
    }
    const char* const standing = "things";
    const flipbook_level_options level_options{
        .size = sizeof level_options, .standing = &standing, .standing_count = 1, .y_axis = FLIPBOOK_Y_UP};
    Owned c_level(flipbook_level_destroy);
    ASSERT_OK(flipbook_level_load((folder.path / "map.tmx").string().c_str(), &level_options, c_level.place()));
    const Level level = Level::load(folder.path / "map.tmx", {.standing = {standing}, .y_axis = YAxis::up});
    flipbook_sprite tree{};
    ASSERT_OK(flipbook_level_tile_sprite(c_level, {1, 2}, &tree));
    ASSERT_OK(flipbook_list_add(c_list, &tree, 1));
    ASSERT_OK(flipbook_list_add_level(c_list, c_level, &c_camera));
    list.add(level.sprite({1, 2}));
    level.add(list, camera);
    expect_same("a level");
    level.add_area(list, {4, -6, 5, 4});
    ASSERT_OK(flipbook_list_add_level_area(c_list, c_level, {4, -6, 5, 4}));
    expect_same("a part of a level");
}

TEST_F(GlCScreens, MotionsParticlesAndDamageNumbers) {
    flipbook_motion motion = flipbook_make_motion(100'000);
    motion.velocity = {9, -4};
    motion.acceleration = {0, 12};
    motion.drag = 0.5;
    motion.spin = 1;
    motion.offset = {{1, 2}, {-8, 3}, 900'000, 50'000, FLIPBOOK_EASE_BACK_OUT, FLIPBOOK_TWEEN_ONCE};
    motion.sway = {{}, {0, 7}, 400'000, 0, FLIPBOOK_EASE_SINE_IN, FLIPBOOK_TWEEN_PINGPONG};
    motion.turn = {0, 2, 500'000, 0, FLIPBOOK_EASE_BOUNCE_IN_OUT, FLIPBOOK_TWEEN_LOOP};
    motion.scale.to = {1.4F, 0.8F};
    motion.tint.to = {255, 128, 255, 255};
    motion.opacity.to = 0.7F;
    motion.lifetime = 2'000'000;
    motion.center = {28, 20};
    const Motion own{100ms,
                     {9, -4},
                     {0, 12},
                     0.5,
                     1,
                     {{1, 2}, {-8, 3}, 900ms, Ease::back_out, Repeat::once, 50ms},
                     {{}, {0, 7}, 400ms, Ease::sine_in, Repeat::pingpong},
                     {0, 2, 500ms, Ease::bounce_in_out, Repeat::loop},
                     {.to = {1.4F, 0.8F}},
                     {.to = {255, 128, 255}},
                     {.to = 0.7F},
                     2s,
                     Vec2{28, 20}};
    flipbook_member member{};
    ASSERT_OK(flipbook_crowd_add_moving(c_crowd, &c_like, &motion, &member));
    const SpriteId id = crowd.add(like, own);
    expect_same("a motion");

    flipbook_motion kept{};
    std::array<flipbook_sprite, 2> flying{};
    flipbook_vec2 velocity{};
    ASSERT_OK(flipbook_crowd_get_motion(c_crowd, member, &kept));
    ASSERT_OK(flipbook_crowd_get_at(c_crowd, member, micros, flying.data()));
    ASSERT_OK(flipbook_moved_sprite(&c_like, &kept, micros, &flying[1]));
    ASSERT_OK(flipbook_motion_velocity_at(&kept, micros, &velocity));
    EXPECT_EQ(Vec2(flying[0].position), crowd.get(id, now).position);
    EXPECT_EQ(Vec2(flying[1].position), crowd.get(id, now).position);
    EXPECT_EQ(Vec2(velocity), own.velocity_at(now));
    const flipbook_motion halt = flipbook_make_motion(400'000);
    flipbook_extras extras = flipbook_make_extras();
    extras.crop_bottom = 3;
    ASSERT_OK(flipbook_crowd_change_motion(c_crowd, member, &halt));
    ASSERT_OK(flipbook_crowd_set_extras(c_crowd, member, &extras));
    crowd.change_motion(id, {.start = 400ms});
    crowd.set_extras(id, {.crop = {.bottom = 3}});
    expect_same("a changed motion");
    const auto is_done = [&](std::int64_t then) {
        std::int32_t done = -1;
        EXPECT_OK(flipbook_crowd_is_done(c_crowd, member, then, &done));
        return done;
    };
    EXPECT_EQ(std::pair(is_done(2'099'999), is_done(2'100'000)), std::pair(0, 1));
    ASSERT_OK(flipbook_crowd_clear(c_crowd));
    crowd.clear();
    EXPECT_EQ(is_done(0), 1);
    EXPECT_OK(flipbook_crowd_stop(c_crowd, member, 0));

    flipbook_emitter emitter = flipbook_make_emitter(flipbook_make_sprite(c_art), 0);
    const auto expect_particles = [&](const Emitter& reference, const char* what) {
        flipbook_emitter placed{};
        ASSERT_OK(flipbook_emitter_at(&emitter, {30, 22}, 50'000, &placed));
        ASSERT_OK(flipbook_list_add_particles(c_list, &placed, micros, nullptr));
        add_particles(list, reference.at({30, 22}, 50ms), now);
        expect_same(what);
        ASSERT_OK(flipbook_crowd_add_emitter(c_crowd, &placed, &member));
        ASSERT_OK(flipbook_crowd_stop(c_crowd, member, 600'000));
        crowd.stop(crowd.add(reference.at({30, 22}, 50ms)), 600ms);
        expect_same(what);
    };
    emitter.rate = 20;
    emitter.speed = {5, 30};
    expect_particles({.sprite = art.sprite(), .rate = 20, .speed = {5, 30}}, "the defaults of an emitter");
    emitter.duration = 500'000;
    emitter.prewarm = emitter.radial = emitter.faces_travel = emitter.carries_particles = 1;
    emitter.seed = 5;
    emitter.bursts[1] = {4, 100'000, 250'000};
    emitter.shape = FLIPBOOK_EMIT_IN_RING;
    emitter.shape_size = {3, 9};
    emitter.shortest_life = 600'000;
    emitter.direction = {-1, 0.5};
    emitter.size = {1, 2};
    emitter.angle = {0, 1};
    emitter.spin = {-2, 3};
    emitter.gravity = {2, 9};
    emitter.drag = 1;
    emitter.tints[0] = {255, 200, 200, 255};
    emitter.color_over_life[0] = {200, 200, 255, 255};
    emitter.opacity_over_life[0] = 1;
    emitter.size_over_life[0] = 1.5;
    emitter.tint_count = emitter.color_count = emitter.size_count = 1;
    emitter.opacity_count = 2;
    emitter.clip = FLIPBOOK_PARTICLE_STRETCHED;
    emitter.motion.velocity = {-9, 0};
    expect_particles({art.sprite(),
                      {},
                      500ms,
                      true,
                      5,
                      20,
                      {{4, 100ms, 250ms}},
                      EmitterShape::ring(3, 9),
                      {600ms, 1s},
                      {5, 30},
                      {-1, 0.5},
                      true,
                      {1, 2},
                      {0, 1},
                      {-2, 3},
                      true,
                      {2, 9},
                      1,
                      {{255, 200, 200}},
                      {{200, 200, 255}},
                      {1, 0},
                      {1.5},
                      ParticleClip::stretched,
                      true,
                      true,
                      {.velocity = {-9, 0}}},
                     "every field of an emitter");

    Owned font(flipbook_font_destroy);
    const flipbook_font_options thick{.size = sizeof thick, .outline_width = 2};
    const flipbook_text_options style{.size = sizeof style,
                                      .anchor = {0.5, 0.5},
                                      .outline = for_c(blue),
                                      .shadow = for_c(red),
                                      .shadow_offset = {0, 3},
                                      .letter_spacing = 1};
    std::array<std::size_t, 3> sizes{};
    ASSERT_OK(flipbook_font_load(nullptr, &thick, font.place()));
    ASSERT_OK(flipbook_list_add_text(c_list, font, &c_like, "25", &style));
    ASSERT_OK(flipbook_crowd_set_history(c_crowd, 9'000'000));
    ASSERT_OK(flipbook_list_size(c_list, sizes.data()));
    ASSERT_OK(flipbook_crowd_size(c_crowd, &sizes[1]));
    ASSERT_OK(flipbook_crowd_add_list(c_crowd, c_list, &motion, nullptr));
    ASSERT_OK(flipbook_crowd_size(c_crowd, &sizes[2]));
    EXPECT_EQ(sizes[0] + sizes[1], sizes[2]);
    Font::built_in({.outline_width = 2})
        .add(list, like, "25",
             {.anchor = {0.5, 0.5}, .letter_spacing = 1, .outline = blue, .shadow = red, .shadow_offset = {0, 3}});
    crowd.add_all(list, own);
    expect_same("a damage number");
}

TEST_F(GlCScreens, RunsOfTextAreTyped) {
    Owned font(flipbook_font_destroy);
    Owned layout(flipbook_layout_destroy);
    const flipbook_sprite icon = flipbook_make_sprite(c_art);
    const flipbook_sprite pen = for_c(Sprite{.position = {2, 2}});
    ASSERT_OK(flipbook_font_load(nullptr, nullptr, font.place()));
    const std::array<flipbook_text_run, 2> runs{{{.text = "Go", .sprite = &icon}, {"now", for_c(red), 22, font}}};
    ASSERT_OK(flipbook_layout_create(font, runs.data(), 2, nullptr, layout.place()));
    ASSERT_OK(flipbook_list_add_layout(c_list, layout, &pen, 5));
    const std::vector<TextRun> own{{.text = "Go", .sprite = art.sprite()}, {"now", red, 22}};
    TextLayout(Font::built_in(), own).add(list, {.position = {2, 2}}, 5);
    expect_same("runs");
}

TEST_F(GlCScreens, LightsShadersAndTargets) {
    flipbook_light torch = flipbook_make_light({22, 22}, 30);
    torch.color = {255, 200, 100, 255};
    torch.intensity = 1.2F;
    torch.direction = 0.3F;
    torch.spread = 1;
    torch.softness = 0.8F;
    const flipbook_layer_range lit{0, 0};
    const flipbook_lighting night{{20, 30, 90, 255}, &torch, 1, &lit};
    const flipbook_draw_options c_night{.size = sizeof c_night, .lighting = &night};
    const std::array lights{Light{{22, 22}, 30, {255, 200, 100}, 1.2F, 0.3F, 1, 0.8F}};
    add_the_sprite();
    const flipbook_sprite label = for_c(Sprite{.layer = 1});
    add_circle(list, {.layer = 1}, 8);
    ASSERT_OK(flipbook_list_add_circle(c_list, &label, 8));
    ASSERT_OK(flipbook_warm_up_list(renderer, c_list, &c_night));
    expect_same("a torch", &c_night, {.lighting = Lighting{{20, 30, 90}, lights, 0, 0}});

    Owned c_target(flipbook_target_destroy);
    RenderTarget target(rig.renderer, {20, 14});
    ASSERT_OK(flipbook_target_create(renderer, 3, 3, 0, c_target.place()));
    ASSERT_OK(flipbook_target_resize(c_target, 20, 14));
    const flipbook_camera camera{.center = {30.4F, 22}, .zoom = 1};
    flipbook_camera coarse{};
    flipbook_mat4 view{};
    ASSERT_OK(flipbook_target_follow(c_target, &camera, &coarse));
    ASSERT_OK(flipbook_camera_view(&coarse, &view));
    std::function<void()> draws = [&] {
        EXPECT_OK(flipbook_draw(renderer, &c_like, 1, &view, micros, nullptr, nullptr));
    };
    ASSERT_OK(flipbook_target_paint(
        c_target, {0, 0, 60, 255}, [](void* user) { (*static_cast<std::function<void()>*>(user))(); }, &draws));
    ASSERT_OK(flipbook_target_glow(c_target, 2, 0.3F, 0.8F));
    ASSERT_OK(flipbook_target_blur(c_target, 0.7F));
    const Camera followed = target.follow({.center = {30.4F, 22}});
    target.paint({0, 0, 60}, [&] { rig.renderer.draw(like, followed, now); });
    target.glow({2, 0.3F, 0.8F});
    target.blur(0.7F);
    Image read({20, 14});
    auto* const room = reinterpret_cast<flipbook_color*>(read.pixels.data());
    EXPECT_EQ(flipbook_target_read(c_target, room, 279), FLIPBOOK_OVER_LIMIT);
    ASSERT_OK(flipbook_target_read(c_target, room, 280));
    EXPECT_TRUE(within(1, read, target.read()));
    EXPECT_TRUE(
        within(1, picture_of([&] { EXPECT_OK(flipbook_target_show(c_target)); }), picture_of([&] { target.show(); })));
    flipbook_vec2 painted{};
    ASSERT_OK(flipbook_target_to_picture(c_target, {9, 7}, size.width, size.height, &painted));
    EXPECT_EQ(Vec2(painted), target.to_picture({9, 7}, size));

    const char* const source = "vec4 shade(vec2 texel) { return max(sprite_color(texel), parameters[0] * flipbook_data "
                               "* texture(flipbook_textures[0], vec2(0.5))); }";
    const std::array<float, 4> parameters{1, 1, 0.5, 1};
    std::uint32_t c_texture = 0;
    const std::array textures{target.texture()};
    flipbook_draw_options shaded{.size = sizeof shaded,
                                 .parameters = parameters.data(),
                                 .parameter_count = 4,
                                 .textures = &c_texture,
                                 .texture_count = 1};
    flipbook_extras extras = flipbook_make_extras();
    extras.data[0] = extras.data[3] = 0.75;
    ASSERT_OK(flipbook_target_texture(c_target, &c_texture));
    ASSERT_OK(flipbook_compile(renderer, source, 2, &shaded.shader));
    ASSERT_OK(flipbook_list_add_with_extras(c_list, &c_like, &extras));
    list.add(like, {.data = {0.75, 0, 0, 0.75}});
    expect_same("a shader", &shaded,
                {.shader = rig.renderer.compile(source, {2}), .parameters = parameters, .textures = textures});
    EXPECT_OK(flipbook_shader_release(renderer, shaded.shader));
    EXPECT_TRUE(says(flipbook_compile(renderer, "vec4 shade(vec2 t) { return woof; }", 0, &shaded.shader),
                     FLIPBOOK_SHADER_ERROR, "woof"));

    ASSERT_OK(flipbook_target_set_filter(c_target, FLIPBOOK_FILTER_LINEAR));
    ASSERT_OK(flipbook_target_art(c_target, &c_like.art));
    target.set_filter(Filter::linear);
    like = target.sprite(like);
    add_the_sprite();
    expect_same("a target's sprite");

    Owned copy(flipbook_sheet_destroy);
    ASSERT_OK(flipbook_target_ui_texture(c_target, &c_texture));
    ASSERT_OK(flipbook_sheet_from_texture(renderer, c_texture, 20, 14, 0, nullptr, copy.place()));
    ASSERT_OK(flipbook_upload(renderer, copy, &c_like.art));
    like.sheet = rig.renderer.upload(rig.renderer.sheet_from_texture({target.ui_texture(), {20, 14}}));
    add_the_sprite();
    expect_same("a host's texture");
}

TEST_F(GlCScreens, BillboardsAreDrawnAndPicked) {
    rig.view = glm::perspective(1.0F, 4.0F / 3, 1.0F, 100.0F) *
               glm::lookAt(glm::vec3(36, 10, 9), glm::vec3(30, 22, 0), glm::vec3(0, 0, 1));
    const auto view = std::bit_cast<flipbook_mat4>(rig.view);
    const std::array<float, 2> z{1, -2};
    flipbook_draw_options standing{.size = sizeof standing,
                                   .sort = FLIPBOOK_SORT_DEPTH,
                                   .y_axis = FLIPBOOK_Y_UP,
                                   .z = z.data(),
                                   .facing = FLIPBOOK_FACING_UPRIGHT,
                                   .vertical = {0, 0, 1},
                                   .depth = FLIPBOOK_DEPTH_WRITE,
                                   .cutout = 0.2F};
    c_like.tint.a = like.tint.a = 100;
    const std::array c_pair{c_like, c_like};
    const Image expected = rig.draw(std::array{like, like},
                                    {.sort = Sort::depth,
                                     .z = z,
                                     .facing = Facing::upright,
                                     .vertical = {0, 0, 1},
                                     .depth = Depth::write,
                                     .cutout = 0.2F,
                                     .y_axis = YAxis::up},
                                    black, now);
    EXPECT_NE(expected.at(32, 22), black);
    EXPECT_TRUE(within(
        1, picture_of([&] { EXPECT_OK(flipbook_draw(renderer, c_pair.data(), 2, &view, micros, &standing, nullptr)); }),
        expected));
    const flipbook_pick_options as_drawn{sizeof as_drawn, size.width, size.height, &view, &standing};
    std::int64_t index = -1;
    EXPECT_TRUE(flipbook_pick_with(renderer, c_pair.data(), 2, {32, 22}, micros, &as_drawn, &index) == FLIPBOOK_OK &&
                index == 0);

    ASSERT_OK(flipbook_crowd_add(c_crowd, c_pair.data(), 2, nullptr));
    ASSERT_OK(flipbook_crowd_set_z_values(c_crowd, z.data(), 2, 0, 0));
    EXPECT_TRUE(says(flipbook_crowd_draw(c_crowd, &view, micros, &standing, nullptr), FLIPBOOK_INVALID_ARGUMENT,
                     "set_z_values"));
    standing.z = nullptr;
    ASSERT_OK(flipbook_crowd_warm_up(c_crowd, nullptr, &standing));
    EXPECT_TRUE(within(1, c_picture(&standing), expected));
    flipbook_member member{};
    ASSERT_OK(flipbook_crowd_pick_with(c_crowd, {32, 22}, micros, &as_drawn, &member));
    EXPECT_TRUE(member.serial != 0 && member.index == 0);
}

TEST_F(GlCScreens, FindingKeepsToLayersAndPositions) {
    ASSERT_OK(flipbook_crowd_add(c_crowd, &c_like, 1, nullptr));
    const auto found = [&](flipbook_find_options options) {
        std::size_t count = 9;
        options.size = sizeof options;
        EXPECT_OK(flipbook_crowd_find_in_circle(c_crowd, {26, 22}, 1, 0, &options, nullptr, 0, &count));
        return count;
    };
    const flipbook_layer_range above{1, 9};
    EXPECT_THAT((std::array{found({}), found({.by_position = 1}), found({.layers = &above})}), ElementsAre(1, 0, 0));
}

TEST_F(GlCScreens, ArtAndItsAnimatorFollowAReloadAndGoWithTheirSheet) {
    Owned animator(flipbook_animator_destroy);
    ASSERT_OK(flipbook_animator_create(sheet, "0", 0, animator.place()));
    add_the_sprite();
    save(folder, "art.png", encoded(drawing({"gggg", "gggg"})));
    std::int32_t count = 0;
    for (int tries = 0; tries < 400 && count == 0; ++tries) {
        std::this_thread::sleep_for(50ms);
        ASSERT_OK(flipbook_reload_changed(renderer, &count));
    }
    flipbook_frame_info frame{};
    EXPECT_TRUE(flipbook_sheet_frame(sheet, 0, &frame) == FLIPBOOK_OK && frame.width == 2);
    EXPECT_EQ(count_of(c_picture(), {0, 230, 0}), 36);
    EXPECT_OK(flipbook_animator_play(animator, "0", 0, nullptr));
    EXPECT_OK(flipbook_sheet_destroy(std::exchange(*sheet.place(), nullptr)));
    EXPECT_EQ(c_picture(), Image(size, black));
}

} // namespace
} // namespace flipbook::test
