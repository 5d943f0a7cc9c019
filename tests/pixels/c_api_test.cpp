#include "support/c_api.hpp"
#include "support/gl.hpp"
#include "support/gl_spy.hpp"

namespace flipbook::test {
namespace {

/// A C renderer in a rig's context, and a strip of a red, a green and a blue square.
class GlC : public testing::Test {
protected:
    void SetUp() override {
        current_rig = &rig;
        const Image strip = drawing({"rrggbb", "rrggb."});
        const flipbook_sheet_options options{.size = sizeof options, .columns = 3, .has_anchor = 1, .fps = 10};
        ASSERT_EQ(flipbook_sheet_from_pixels(reinterpret_cast<const flipbook_color*>(strip.pixels.data()), 6, 2,
                                             &options, &sheet),
                  FLIPBOOK_OK);
        ASSERT_EQ(flipbook_renderer_create(find_function, nullptr, &renderer), FLIPBOOK_OK);
        ASSERT_EQ(flipbook_upload(renderer, sheet, &art), FLIPBOOK_OK);
        ASSERT_EQ(flipbook_ortho(4, 2, &view), FLIPBOOK_OK);
        sprites = {flipbook_make_sprite(art), flipbook_make_sprite(art)};
        sprites[1].position.x = 2;
        ASSERT_EQ(flipbook_hold(sheet, 2, &sprites[1].playback), FLIPBOOK_OK);
    }
    void TearDown() override {
        EXPECT_EQ(flipbook_renderer_destroy(renderer), FLIPBOOK_OK);
        EXPECT_EQ(flipbook_sheet_destroy(sheet), FLIPBOOK_OK);
    }

    static flipbook_gl_function find_function(const char* name) { return current_rig->target.loader()(name); }
    Image shown(const std::function<flipbook_status()>& draw) {
        rig.target.clear(black);
        EXPECT_EQ(draw(), FLIPBOOK_OK) << flipbook_last_error();
        return rig.target.read();
    }

    static inline Rig* current_rig = nullptr;
    Rig rig{{4, 2}};
    flipbook_renderer* renderer = nullptr;
    flipbook_sheet* sheet = nullptr;
    flipbook_art art{};
    flipbook_mat4 view{};
    std::array<flipbook_sprite, 2> sprites{};
};

TEST_F(GlC, DrawsPicksAndReplaces) {
    flipbook_draw_stats stats{};
    const auto draw = [&] { return flipbook_draw(renderer, sprites.data(), 2, &view, 150'000, nullptr, &stats); };
    EXPECT_EQ(shown(draw), drawing({"ggbb", "ggbk"}));
    EXPECT_EQ(stats.drawn, 2);
    const Folder folder;
    const std::string shot = (folder.path / "shot.png").string();
    ASSERT_EQ(flipbook_save_screenshot(renderer, shot.c_str()), FLIPBOOK_OK);
    EXPECT_EQ(Sheet::load(shot).image(0), drawing({"ggbb", "ggbk"}));
    for (const auto& [point, expected] : {std::pair{flipbook_vec2{2.5, 1.5}, 1}, {{3.5, 1.5}, -1}}) {
        std::int64_t index = 7;
        EXPECT_EQ(flipbook_pick(renderer, sprites.data(), 2, point, 0, FLIPBOOK_SORT_Y, &index), FLIPBOOK_OK);
        EXPECT_EQ(index, expected);
    }
    const std::string white_strip = encoded(Image({3, 1}, white));
    const flipbook_sheet_options options{.size = sizeof options, .columns = 3, .has_anchor = 1};
    flipbook_sheet* other = nullptr;
    ASSERT_EQ(flipbook_sheet_from_memory(white_strip.data(), white_strip.size(), &options, &other), FLIPBOOK_OK);
    ASSERT_EQ(flipbook_replace(renderer, art, other), FLIPBOOK_OK);
    flipbook_sheet_destroy(other);
    EXPECT_EQ(shown(draw), drawing({"wkwk", "kkkk"}));
    EXPECT_EQ(flipbook_release(renderer, art), FLIPBOOK_OK);
    EXPECT_EQ(flipbook_release(renderer, art), FLIPBOOK_INVALID_ARGUMENT);
    EXPECT_EQ(shown(draw), Image({4, 2}, black));
    EXPECT_EQ(stats.skipped, 2);
}

TEST_F(GlC, ACrowdKeepsMovesAndPicksItsSprites) {
    flipbook_crowd* crowd = nullptr;
    std::array<flipbook_member, 2> members{};
    ASSERT_EQ(flipbook_crowd_create(renderer, 10, &crowd), FLIPBOOK_OK);
    const auto draw = [&] { return flipbook_crowd_draw(crowd, &view, 0, nullptr, nullptr); };
    sprites[1].blend = 9;
    EXPECT_EQ(flipbook_crowd_add(crowd, sprites.data(), 2, members.data()), FLIPBOOK_INVALID_ARGUMENT);
    EXPECT_EQ(shown(draw), Image({4, 2}, black));
    sprites[1].blend = FLIPBOOK_BLEND_NORMAL;
    ASSERT_EQ(flipbook_crowd_add(crowd, sprites.data(), 2, members.data()), FLIPBOOK_OK);
    const std::array<flipbook_vec2, 2> swapped{{{2, 0}, {0, 0}}};
    EXPECT_EQ(flipbook_crowd_set_positions(crowd, swapped.data(), 2, 0, 0), FLIPBOOK_OK);
    EXPECT_EQ(flipbook_crowd_set_positions(crowd, swapped.data(), 2, 0, 1), FLIPBOOK_INVALID_ARGUMENT);
    EXPECT_EQ(shown(draw), drawing({"bbrr", "bkrr"}));
    flipbook_member picked{};
    EXPECT_EQ(flipbook_crowd_pick(crowd, {0.5, 0.5}, 0, FLIPBOOK_SORT_LAYER, &picked), FLIPBOOK_OK);
    EXPECT_EQ(picked.index, 1);
    flipbook_sprite changed{};
    ASSERT_EQ(flipbook_crowd_get(crowd, picked, &changed), FLIPBOOK_OK);
    changed.flash = {255, 255, 255, 255};
    EXPECT_EQ(flipbook_crowd_set(crowd, picked, &changed), FLIPBOOK_OK);
    EXPECT_EQ(flipbook_crowd_set(crowd, {0, members[1].serial}, &changed), FLIPBOOK_INVALID_ARGUMENT);
    EXPECT_EQ(flipbook_crowd_remove(crowd, {0, members[1].serial}), FLIPBOOK_INVALID_ARGUMENT);
    EXPECT_EQ(flipbook_crowd_remove(crowd, members[0]), FLIPBOOK_OK);
    EXPECT_EQ(flipbook_crowd_remove(crowd, members[0]), FLIPBOOK_INVALID_ARGUMENT);
    EXPECT_EQ(shown(draw), drawing({"wwkk", "wkkk"}));
    EXPECT_EQ(flipbook_crowd_destroy(crowd), FLIPBOOK_OK);
    EXPECT_EQ(draw(), FLIPBOOK_INVALID_ARGUMENT);
}

TEST_F(GlC, ACrowdTakesManyChangesFindsItsSpritesAndHasGuests) {
    flipbook_crowd* crowd = nullptr;
    std::array<flipbook_member, 2> members{};
    ASSERT_EQ(flipbook_crowd_create(renderer, 0, &crowd), FLIPBOOK_OK);
    ASSERT_EQ(flipbook_crowd_add(crowd, sprites.data(), 2, members.data()), FLIPBOOK_OK);
    const auto second = [&] {
        flipbook_sprite sprite{};
        EXPECT_EQ(flipbook_crowd_get(crowd, members[1], &sprite), FLIPBOOK_OK);
        return std::bit_cast<Sprite>(sprite);
    };
    std::array<flipbook_sprite, 2> changed{sprites[0], sprites[0]};
    changed[1].scale = {3, 1};
    changed[1].rotation = 2;
    changed[1].tint = {9, 9, 9, 9};
    EXPECT_EQ(flipbook_crowd_set_scales(crowd, &changed[1].scale, 1, 0, 1), FLIPBOOK_OK);
    EXPECT_EQ(flipbook_crowd_set_rotations(crowd, &changed[0].rotation, 2, sizeof changed[0], 0), FLIPBOOK_OK);
    EXPECT_EQ(flipbook_crowd_set_tints(crowd, &changed[0].tint, 2, sizeof changed[0], 0), FLIPBOOK_OK);
    EXPECT_EQ(flipbook_crowd_set_playbacks(crowd, &changed[0].playback, 2, sizeof changed[0], 0), FLIPBOOK_OK);
    const auto wanted = std::bit_cast<Sprite>(changed[1]);
    EXPECT_EQ(std::tuple(second().scale, second().rotation, second().tint, second().playback),
              std::tuple(wanted.scale, wanted.rotation, wanted.tint, wanted.playback));
    std::memset(&changed[1].playback, 0xFF, sizeof changed[1].playback);
    EXPECT_EQ(flipbook_crowd_set_playbacks(crowd, &changed[1].playback, 1, 0, 0), FLIPBOOK_INVALID_ARGUMENT);

    const GlBuffer buffer(rig.gl, std::vector<Vec2>{{0, 0}, {50, 50}});
    EXPECT_EQ(flipbook_crowd_set_positions_from(crowd, buffer.name, 8, 1, 0, 1), FLIPBOOK_OK);
    std::size_t count = 0;
    std::array<flipbook_member, 2> found{};
    EXPECT_EQ(flipbook_crowd_find_in_circle(crowd, {50, 50}, 1, 0, nullptr, found.data(), 2, &count), FLIPBOOK_OK);
    EXPECT_EQ(std::pair(count, found[0].serial), std::pair(std::size_t{1}, members[1].serial));
    EXPECT_EQ(flipbook_crowd_find_in_rectangle(crowd, {0, 0}, {60, 60}, 0, nullptr, found.data(), 1, &count),
              FLIPBOOK_OK);
    EXPECT_EQ(std::tuple(count, found[0].serial, found[1].serial), std::tuple(2, members[0].serial, 0));

    flipbook_list* list = nullptr;
    ASSERT_EQ(flipbook_list_create(&list), FLIPBOOK_OK);
    ASSERT_EQ(flipbook_list_add(list, &sprites[1], 1), FLIPBOOK_OK);
    EXPECT_EQ(shown([&] { return flipbook_crowd_draw_with(crowd, list, &view, 0, nullptr, nullptr); }),
              drawing({"rrbb", "rrbk"}));
    EXPECT_EQ(flipbook_list_destroy(list), FLIPBOOK_OK);
    EXPECT_EQ(flipbook_crowd_destroy(crowd), FLIPBOOK_OK);
}

TEST_F(GlC, AListDrawsPanelsAndText) {
    const std::string picture = encoded(drawing({"rgb"}));
    const flipbook_panel_options borders{.size = sizeof borders, .left = 1, .right = 1};
    flipbook_sheet* source = nullptr;
    flipbook_panel* panel = nullptr;
    flipbook_font* font = nullptr;
    flipbook_list* list = nullptr;
    ASSERT_EQ(flipbook_sheet_from_memory(picture.data(), picture.size(), nullptr, &source), FLIPBOOK_OK);
    ASSERT_EQ(flipbook_panel_create(source, &borders, &panel), FLIPBOOK_OK);
    ASSERT_EQ(flipbook_font_load(nullptr, nullptr, &font), FLIPBOOK_OK);
    ASSERT_EQ(flipbook_list_create(&list), FLIPBOOK_OK);
    const auto draw = [&] { return flipbook_draw_list(renderer, list, &view, 0, nullptr, nullptr); };
    ASSERT_EQ(flipbook_upload_panel(renderer, panel, &sprites[0].art), FLIPBOOK_OK);
    EXPECT_EQ(flipbook_list_add_panel(list, panel, sprites.data(), {4, 2}), FLIPBOOK_OK);
    EXPECT_EQ(shown(draw), drawing({"rggb", "rggb"}));

    // The middle of a bar, widened until it covers the view.
    const flipbook_text_options centred{.size = sizeof centred, .anchor = {0.5, 0}};
    flipbook_vec2 size{};
    ASSERT_EQ(flipbook_upload_font(renderer, font, &sprites[0].art), FLIPBOOK_OK);
    ASSERT_EQ(flipbook_measure_text(font, "|", &centred, &size), FLIPBOOK_OK);
    sprites[0].position = {0, -size.y / 2};
    sprites[0].scale.x = 100;
    EXPECT_EQ(flipbook_list_clear(list), FLIPBOOK_OK);
    EXPECT_EQ(flipbook_list_add_text(list, font, sprites.data(), "|", nullptr), FLIPBOOK_OK);
    EXPECT_EQ(flipbook_list_add(list, &sprites[1], 1), FLIPBOOK_OK);
    EXPECT_EQ(shown(draw), drawing({"wwbb", "wwbw"}));
    EXPECT_THAT((std::array{flipbook_list_destroy(list), flipbook_font_destroy(font), flipbook_panel_destroy(panel),
                            flipbook_sheet_destroy(source)}),
                testing::Each(FLIPBOOK_OK));
}

TEST_F(GlC, ASpriteThatWasStartedFromZerosIsReported) {
    const WarningLog puts_the_callback_back;
    const auto warnings_of = [](const std::function<flipbook_status()>& call) {
        std::vector<std::string> heard;
        flipbook_set_log_callback(
            [](const char* warning, void* user) {
                static_cast<std::vector<std::string>*>(user)->emplace_back(warning);
            },
            &heard);
        for (int frame = 0; frame < 30; ++frame) {
            EXPECT_OK(call());
        }
        flipbook_set_log_callback(nullptr, nullptr);
        return heard;
    };
    Owned list(flipbook_list_destroy);
    Owned crowd(flipbook_crowd_destroy);
    ASSERT_OK(flipbook_list_create(list.place()));
    ASSERT_OK(flipbook_crowd_create(renderer, 0, crowd.place()));
    std::vector<flipbook_sprite> many(1000, sprites[0]);
    flipbook_sprite& odd = many[900];
    const auto draw = [&] { return flipbook_draw(renderer, many.data(), many.size(), &view, 0, nullptr, nullptr); };
    odd.visible = 0;
    odd.flash = {};
    EXPECT_THAT(warnings_of(draw), IsEmpty());
    const auto once = ElementsAre(HasSubstr("flipbook_make_sprite"));
    for (const flipbook_sprite zeroed :
         {flipbook_sprite{}, {.art = art}, {.art = art, .scale = {1, 1}}, {.art = art, .visible = 1}}) {
        odd = zeroed;
        EXPECT_THAT(warnings_of(draw), once);
        EXPECT_THAT(warnings_of([&] { return flipbook_list_add(list, &odd, 1); }), once);
        EXPECT_THAT(warnings_of([&] { return flipbook_list_add_circle(list, &odd, 1); }), once);
        EXPECT_THAT(warnings_of([&] { return flipbook_crowd_add(crowd, &odd, 1, nullptr); }), once);
    }
}

TEST_F(GlC, ADrawCanAskNothingAboutTheHostsState) {
    static std::optional<Loader> spied;
    spied = GlSpy::loader(rig.target.loader());
    Owned quiet(flipbook_renderer_destroy);
    ASSERT_OK(flipbook_renderer_create([](const char* name) { return (*spied)(name); }, nullptr, quiet.place()));
    ASSERT_OK(flipbook_upload(quiet, sheet, &sprites[0].art));
    const flipbook_draw_target framebuffer{4, 2};
    flipbook_draw_options options{.size = sizeof options, .skip_restoring = 1};
    ASSERT_OK(flipbook_warm_up(quiet, &options));
    const auto queries = [&] {
        const auto draw = [&] { return flipbook_draw(quiet, sprites.data(), 1, &view, 0, &options, nullptr); };
        const GlSpy::Log log = GlSpy::watch([&] { EXPECT_EQ(shown(draw), drawing({"rrkk", "rrkk"})); });
        EXPECT_EQ(log.count("glCompileShader"), 0);
        return log.queries_of_state();
    };
    EXPECT_GT(queries(), 0);
    options.target = &framebuffer;
    EXPECT_EQ(queries(), 0);
}

TEST_F(GlC, WrongArgumentsOfADrawAreErrors) {
    const flipbook_draw_options bad_filter{.size = sizeof bad_filter, .filter = 4};
    const auto* crooked = reinterpret_cast<const char*>(sprites.data()) + 1;
    EXPECT_THAT((std::array{flipbook_draw(renderer, nullptr, 2, &view, 0, nullptr, nullptr),
                            flipbook_draw(renderer, sprites.data(), SIZE_MAX, &view, 0, nullptr, nullptr),
                            flipbook_draw(renderer, std::bit_cast<const flipbook_sprite*>(crooked), 1, &view, 0,
                                          nullptr, nullptr),
                            flipbook_draw(renderer, sprites.data(), 2, nullptr, 0, nullptr, nullptr),
                            flipbook_draw(renderer, sprites.data(), 2, &view, 0, &bad_filter, nullptr),
                            flipbook_renderer_restore(renderer, nullptr), flipbook_upload(renderer, sheet, nullptr)}),
                testing::Each(FLIPBOOK_INVALID_ARGUMENT));
    EXPECT_EQ(flipbook_draw(renderer, nullptr, 0, &view, 0, nullptr, nullptr), FLIPBOOK_OK);
}

TEST_F(GlC, AnArrayOfAnyBytesIsSafeToDrawAndToPick) {
    Dice dice(1);
    std::vector<flipbook_sprite> noise(3000, sprites[0]);
    for (flipbook_sprite& sprite : noise) {
        auto* bytes = reinterpret_cast<std::uint8_t*>(&sprite);
        for (int i = dice.whole(1, 30); i > 0; --i) {
            // Mostly the playback and the flags, so that the sprite stays in view.
            bytes[dice.one_in(10)  ? dice.whole(0, 63)
                  : dice.one_in(5) ? dice.whole(60, 63)
                                   : dice.whole(8, 31)] = dice.byte();
        }
    }
    for (const RenderPath path : {RenderPath::gpu, RenderPath::software}) {
        Renderer own(rig.target.loader(), {.path = path});
        const auto id = std::bit_cast<flipbook_art>(own.upload(strip_of(5, {})));
        std::vector<flipbook_sprite> copies = noise;
        for (flipbook_sprite& sprite : copies) {
            sprite.art = id;
        }
        const std::span in_place(reinterpret_cast<const Sprite*>(copies.data()), copies.size());
        EXPECT_GT(own.draw(in_place, rig.view, 3s, {.sort = Sort::y}).drawn, 0);
    }
    std::int64_t index = -1;
    EXPECT_EQ(flipbook_draw(renderer, noise.data(), noise.size(), &view, 12'345'678, nullptr, nullptr), FLIPBOOK_OK);
    EXPECT_EQ(flipbook_pick(renderer, noise.data(), noise.size(), {1, 1}, 0, FLIPBOOK_SORT_Y, &index), FLIPBOOK_OK);
    EXPECT_GE(index, 0);
}

} // namespace
} // namespace flipbook::test
