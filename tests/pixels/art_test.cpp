// Art that sends, frees and reloads itself, and its filter.

#include "support/font_samples.hpp"
#include "support/gl.hpp"
#include "support/painter.hpp"
#include "support/reloading.hpp"
#include "support/texture_ledger.hpp"

#include <flipbook/compose.hpp>

#include <future>

namespace flipbook::test {
namespace {

TEST(GlArt, IsFreedWithItsLastCopyUnlessACrowdShowsIt) {
    Rig rig({1, 1});
    rig.renderer = Renderer(TextureLedger::loader(rig.target.loader()), on_tested_path());
    Crowd crowd(rig.renderer);
    crowd.reserve(1);
    const Sprite other = rig.sprite(drawing({"b"}));
    rig.draw(other);
    const std::int64_t empty = TextureLedger::held_bytes();
    std::optional<Art> art = rig.renderer.load(Sheet::from_image(Image({900, 900}, red)));
    const Sprite sprite = art->sprite();
    std::optional<Art> copy = std::exchange(art, {});
    EXPECT_EQ(rig.draw(sprite), drawing({"r"}));
    const SpriteId member = crowd.add(sprite);
    copy.reset();
    EXPECT_EQ(rig.draw(crowd), drawing({"r"}));
    crowd.remove(member);
    EXPECT_EQ(crowd.size(), 0);
    rig.draw(crowd);
    const Art successor = rig.renderer.load(Sheet::from_image(drawing({"g"})));
    EXPECT_EQ(rig.draw(sprite), drawing({"k"}));
    EXPECT_EQ(rig.stats.skipped, 1);
    EXPECT_LT(TextureLedger::held_bytes(), empty + 900 * 900);
    EXPECT_TRUE(
        refuses(ErrorCode::invalid_argument, {"not from `upload`"}, [&] { rig.renderer.release(successor.id()); }));
}

TEST(GlArt, TextPanelsTilesAndShapesNeedNoIdAndIgnoreAWrongOne) {
    for (const int way : {0, 1, 2, 3}) {
        Rig rig({4, 1});
        const SheetId wrong = way % 2 == 0 ? SheetId{} : rig.sprite(drawing({"kkk"})).sheet;
        SpriteList list;
        // The list keeps them alive.
        Font::from_grid(Sheet::from_image(drawing({"r"})), "a").add(list, {wrong}, "a");
        NineSlice(Sheet::from_image(drawing({"g"})), {.borders = Borders{}}).add(list, {wrong, {}, {1, 0}}, {1, 1});
        Tileset(Sheet::from_image(drawing({"b"})))
            .add_cells(list, {wrong, {}, {2, 0}}, TileLayer({1, 1}, {.frame = 0}), {0, 0, 1, 1});
        add_rectangle(list, {wrong, {}, {3, 0}}, {1, 1});
        Crowd crowd(rig.renderer);
        if (way == 2) {
            crowd.add_all(list);
            list.clear();
            EXPECT_EQ(crowd.find_in_rectangle({0, 0}, {4, 1}, {}).size(), 4);
        } else if (way == 3) {
            EXPECT_EQ(rig.renderer.pick(list.sprites(), {1.5, 0.5}, {}), 1);
        }
        EXPECT_EQ(way == 0   ? rig.draw(list)
                  : way == 2 ? rig.draw(crowd)
                             : rig.draw(list.sprites()),
                  drawing({"rgbw"}))
            << way;
        EXPECT_EQ(std::pair(rig.stats.skipped, rig.stats.draw_calls), std::pair(std::size_t{0}, 1));
    }
}

TEST(GlArt, WhatDoesNotFitIsAnErrorInLoadAndOneWarningInADraw) {
    Rig rig({1, 1}, {.max_texture_size = 64});
    const Sheet large = Sheet::from_image(Image({99, 99}, red));
    EXPECT_TRUE(refuses(ErrorCode::over_limit, {"99x99"}, [&] { return rig.renderer.load(large); }));
    const WarningLog log;
    SpriteList list;
    Tileset(large).add_cells(list, {}, TileLayer({1, 1}, {.frame = 0}), {0, 0, 1, 1});
    for (int frame = 0; frame < 3; ++frame) {
        EXPECT_EQ(rig.draw(list), drawing({"k"}));
        EXPECT_EQ(rig.stats.skipped, 1);
    }
    EXPECT_THAT(log.lines, ElementsAre(AllOf(HasSubstr("99x99"), HasSubstr("skipped"))));
}

TEST(GlArt, ReloadsWithItsOptionsAndOutlastsABrokenSave) {
    Rig rig({2, 1});
    Renderer second(rig.target.loader());
    const Folder folder;
    const Art art =
        rig.renderer.load(save(folder, "a.png", encoded(drawing({"rg"}))), {.grid = {1, 1}, .anchor = Vec2{0, 0}});
    Crowd crowd(rig.renderer);
    crowd.add(art.sprite({.position = {1, 0}}));
    Animator animator(art, 0, {}, {.repeat = 1});
    second.draw(art.sprite(), rig.view, {});
    EXPECT_EQ(rig.renderer.reload_changed(), 0);

    const WarningLog log;
    save(folder, "a.png", encoded(drawing({"bbw"})).substr(0, 40));
    for (int round = 0; round < 5; ++round) {
        EXPECT_EQ(reload_later(rig.renderer), 0);
    }
    EXPECT_THAT(log.lines, ElementsAre(AllOf(HasSubstr("a.png"), HasSubstr("stays as it was"))));
    EXPECT_EQ(rig.draw(art.sprite()), drawing({"rk"}));

    save(folder, "a.png", encoded(drawing({"bbw"})));
    EXPECT_EQ(reload_later(rig.renderer), 1);
    EXPECT_EQ(reload_later(rig.renderer), 0);
    EXPECT_EQ(art.sheet().frames().size(), 3);
    EXPECT_EQ(rig.draw(crowd, {}, black, 250ms), drawing({"kw"}));
    second.draw(art.sprite(), rig.view, {});
    EXPECT_EQ(rig.target.read(), drawing({"bw"}));
    animator.play(0, 50ms);
    EXPECT_EQ(animator.sheet().frames().size(), 3);
    EXPECT_TRUE(animator.busy(210ms));
}

TEST(GlArt, ReloadsItsOwnFileAfterTheWorkingFolderChanges) {
    Rig rig({1, 1});
    const Folder own;
    const Folder other;
    const std::filesystem::path start = std::filesystem::current_path();
    std::filesystem::current_path(save(own, "a.png", encoded(drawing({"r"}))).parent_path());
    const Art art = rig.renderer.load("a.png", {.anchor = Vec2{0, 0}});
    std::filesystem::current_path(save(other, "a.png", encoded(drawing({"g"}))).parent_path());
    EXPECT_EQ(reload_later(rig.renderer), 0);
    save(own, "a.png", encoded(drawing({"b"})));
    EXPECT_EQ(reload_later(rig.renderer), 1);
    std::filesystem::current_path(start);
    EXPECT_EQ(rig.draw(art.sprite()), drawing({"b"}));
}

TEST(GlArt, AReloadKeepsTheClipsAndBoxesThatCodeGave) {
    Rig rig({1, 1});
    const Folder folder;
    const Sheet bare =
        Sheet::load(save(folder, "a.png", encoded(drawing({"rg"}))), {.grid = {1, 1}, .anchor = Vec2{0, 0}});
    std::vector<Frame> frames = bare.frames();
    frames[1].boxes = {{"hand", {0, 0, 1, 1}}};
    const Art art = rig.renderer.load(bare.with_frames(frames).with_clips({{"wave", {1}}}));
    for (const char* pixels : {"rbw", "wwr"}) {
        save(folder, "a.png", encoded(drawing({pixels})));
        EXPECT_EQ(reload_later(rig.renderer), 1);
        EXPECT_EQ(rig.draw(art.sprite("wave", {})), drawing({{pixels + 1, 1}}));
        EXPECT_TRUE(world_box(art, art.sprite("wave", {}), "hand", {}));
    }
}

TEST(GlArt, FontsPanelsAndTilesetsReloadToo) {
    Rig rig({4, 4});
    const Folder folder;
    const auto file = save(folder, "a.png", encoded(drawing({"r"})));
    save(folder, "tiny page.png", encoded(font_page()));
    const Font lettered = Font::load(save(folder, "tiny.fnt", bmfont_text));
    const Font gridded = Font::from_grid(Sheet::load(file), "a");
    const NineSlice panel(Sheet::load(file), {.borders = Borders{}});
    const Tileset tileset(Sheet::load(file));
    const auto picture = [&] {
        SpriteList list;
        gridded.add(list, {}, "a");
        panel.add(list, {.position = {1, 0}}, {1, 1});
        tileset.add_cells(list, {.position = {2, 0}}, TileLayer({1, 1}, {.frame = 0}), {0, 0, 1, 1});
        lettered.add(list, {}, "A");
        return rig.draw(list);
    };
    EXPECT_EQ(picture(), drawing({"rrrk", "wwkk", "wkkk", "kkkk"}));
    save(folder, "a.png", encoded(drawing({"g"})));
    save(folder, "tiny page.png", encoded(drawing({".w.w.ww", "ww.ww.w"})));
    EXPECT_EQ(reload_later(rig.renderer), 4);
    EXPECT_EQ(picture(), drawing({"gggk", "kwkk", "wwkk", "kkkk"}));
}

#ifndef __EMSCRIPTEN__
TEST(GlArt, OtherThreadsMayLoadAndDropIt) {
    Rig rig({1, 1});
    const Folder folder;
    const auto file = save(folder, "a.png", encoded(drawing({"r"})));
    std::optional<Art> art = rig.renderer.load(std::async(std::launch::async, [&] {
                                                   return Sheet::load(file, {.anchor = Vec2{0, 0}});
                                               }).get());
    const Sprite sprite = art->sprite();
    save(folder, "a.png", encoded(drawing({"g"})));
    EXPECT_EQ(reload_later(rig.renderer), 1);
    rig.renderer.restore(rig.target.loader());
    EXPECT_EQ(rig.draw(sprite), drawing({"g"}));
    std::async(std::launch::async, [&] { art.reset(); }).get();
    EXPECT_EQ(rig.draw(sprite), drawing({"k"}));
}
#endif

TEST(GlSheetFilter, OneDrawOfSeveralGivesWhatADrawOfEachDoes) {
    constexpr std::array filters{Filter::nearest, Filter::linear, Filter::pixel_art, Filter::smooth};
    Rig rig({120, 40});
    Dice dice(6);
    const Image image = random_frame(dice, {17, 15});
    const Art bare = rig.renderer.load(Sheet::from_image(image));
    const PaletteId palette = rig.renderer.add_palette(std::array{ColorSwap{image.at(8, 8), green}});
    for (const std::size_t kinds : {2, 4}) {
        for (const float scale : {2.0F, 1.37F, 0.23F}) {
            std::vector<Art> art;
            SpriteList list;
            rig.target.clear(black);
            for (std::size_t i = 0; i < kinds; ++i) {
                const Sprite like{.position = {15.3 + 30.0 * static_cast<double>(i), 20.4}, .scale = {scale, scale}};
                const SpriteExtras extras{.palette = scale == 2 ? palette : PaletteId{}};
                rig.renderer.draw(bare.sprite(like), rig.view, {}, {.filter = filters[i], .extras = {&extras, 1}});
                // The second has the draw's.
                art.push_back(i == 1 ? bare : rig.renderer.load(Sheet::from_image(image, {.filter = filters[i]})));
                list.add(art.back().sprite(like), extras);
            }
            const Image one_by_one = rig.target.read();
            EXPECT_TRUE(within(8, rig.draw(list, {.filter = Filter::linear}), one_by_one)) << kinds << ' ' << scale;
            EXPECT_EQ(rig.stats.draw_calls, 1);
            Crowd crowd(rig.renderer);
            crowd.add_all(list);
            EXPECT_TRUE(within(8, rig.draw(crowd, {.filter = Filter::linear}), one_by_one)) << kinds << ' ' << scale;
        }
    }
}

TEST(GlSheetFilter, FontsPanelsAndTilesetsHaveTheirOwn) {
    Rig rig({4, 1});
    const Sheet soft = Sheet::from_image(drawing({"kw"}), {.filter = Filter::linear});
    const std::array<std::function<void(SpriteList&)>, 3> ways{
        [](SpriteList& list) {
            Font::from_grid(Sheet::from_image(drawing({"kw"})), "a", {.filter = Filter::linear})
                .add(list, {.position = {0, -4}, .scale = {2, 9}}, "a");
        },
        [&](SpriteList& list) {
            NineSlice(soft, {.borders = Borders{}}).add(list, {}, {4, 1});
        },
        [&](SpriteList& list) {
            Tileset(soft).add_cells(list, {.scale = {2, 1}}, TileLayer({1, 1}, {.frame = 0}), {0, 0, 1, 1});
        }};
    for (const auto& add : ways) {
        SpriteList list;
        add(list);
        EXPECT_LE(distance(rig.draw(list).at(1, 0), {64, 64, 64}), 2);
    }
}

} // namespace
} // namespace flipbook::test
