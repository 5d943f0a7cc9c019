#include "support/font_samples.hpp"
#include "support/gl.hpp"
#include "support/reloading.hpp"

#include <flipbook/compose.hpp>

#ifdef FLIPBOOK_FREETYPE
#include <ft2build.h>
#include FT_FREETYPE_H
#endif

namespace flipbook::test {
namespace {

/// What one picture of the opaque text would look like at half its opacity.
Image half_way(Image opaque, Color background) {
    for (Color& pixel : opaque.pixels) {
        pixel = mix(background, pixel, 128.0F / 255);
    }
    return opaque;
}

Image text_over(Rig& rig, Color background, const Font& font, const Sprite& like, std::string_view text,
                const TextStyle& style) {
    SpriteList list;
    font.add(list, like, text, style);
    return rig.draw(list, {}, background);
}

TEST(GlText, ItFadesAsOnePictureWould) {
    Rig rig({120, 16});
    const Font font = Font::built_in();
    const char* text = "Hill 1148, wavy: illegal!";
    for (const TextStyle& style : {TextStyle{.outline = black}, {.outline = black, .shadow = blue}, {.shadow = red}}) {
        const Image wanted = half_way(text_over(rig, white, font, {.position = {2, 2}}, text, style), white);
        const Image faded =
            text_over(rig, white, font, {.position = {2, 2}, .tint = {255, 255, 255, 128}}, text, style);
        EXPECT_TRUE(within(1, faded, wanted));
        EXPECT_LT(count_of(faded, white), 120 * 16 - 100);
        SpriteList list;
        {
            const GroupScope group = list.group({.opacity = 128.0F / 255});
            font.add(list, {.position = {2, 2}}, text, style);
        }
        EXPECT_TRUE(within(1, rig.draw(list, {}, white), wanted));
    }
    // A crowd may fade it later.
    SpriteList list;
    font.add(list, {.position = {2, 2}}, "H", {.outline = black});
    const Image wanted = half_way(rig.draw(list, {}, white), white);
    for (Sprite& sprite : list.sprites()) {
        sprite.tint.a = 128;
    }
    EXPECT_TRUE(within(1, rig.draw(list, {}, white), wanted));
}

#ifdef FLIPBOOK_FREETYPE
/// In white on black. The pen is on the baseline.
Image by_freetype(const char* file, char32_t character, int pixel_size, Vec2 pen, float rotation, Size size,
                  FT_Int32 hinting) {
    FT_Library library = nullptr;
    FT_Face face = nullptr;
    Image image(size, black);
    if (FT_Init_FreeType(&library) != 0 || FT_New_Face(library, file, 0, &face) != 0) {
        ADD_FAILURE() << "cannot open " << file;
        return image;
    }
    const FT_Fixed cosine = std::lround(std::cos(rotation) * 0x10000);
    const FT_Fixed sine = std::lround(std::sin(rotation) * 0x10000);
    FT_Matrix turn{cosine, sine, -sine, cosine};
    FT_Vector shift{std::lround(pen.x * 64), std::lround(-pen.y * 64)};
    FT_Set_Transform(face, &turn, &shift);
    FT_Set_Pixel_Sizes(face, 0, pixel_size);
    FT_Load_Char(face, character, FT_LOAD_RENDER | hinting);
    const FT_GlyphSlotRec& glyph = *face->glyph;
    for (int y = 0; y < static_cast<int>(glyph.bitmap.rows); ++y) {
        for (int x = 0; x < static_cast<int>(glyph.bitmap.width); ++x) {
            const std::uint8_t cover = glyph.bitmap.buffer[y * glyph.bitmap.pitch + x];
            if (!detail::is_empty(
                    detail::intersection({glyph.bitmap_left + x, y - glyph.bitmap_top, 1, 1}, detail::whole(size)))) {
                image.at(glyph.bitmap_left + x, y - glyph.bitmap_top) = {cover, cover, cover, 255};
            }
        }
    }
    FT_Done_FreeType(library);
    return image;
}

double total_difference(const Image& a, const Image& b) {
    return std::inner_product(a.pixels.begin(), a.pixels.end(), b.pixels.begin(), 0.0, std::plus(),
                              [](Color x, Color y) { return distance(x, y) / 255.0; });
}

int soft_pixels(const Image& image) {
    return static_cast<int>(
        std::ranges::count_if(image.pixels, [](Color pixel) { return pixel.g > 16 && pixel.g < 239; }));
}

TEST(GlText, TrueTypeHasFreeTypesOwnPixelsAtAnySize) {
    Rig rig({80, 60});
    const Font font = Font::load(truetype_sample, {.characters = "0"});
    for (const int size : {11, 16, 40}) {
        const auto baseline = static_cast<float>(Font::load(truetype_sample, {.pixel_size = size}).baseline());
        const float pen = font.measure(" ", {.size = size}).x;
        const float snapped = size <= 32 ? std::round(4 * pen) / 4 : std::round(pen);
        for (const auto& [character, text] :
             {std::pair{U'g', " g"}, {U'ễ', " ễ"}, {U'₽', " ₽"}, {U'−', " −"}, {U'क', " क"}}) {
            SpriteList list;
            font.add(list, {}, text, {.size = size});
            const Image wanted =
                by_freetype(truetype_sample, character, size, {snapped, baseline}, 0, {80, 60}, FT_LOAD_TARGET_LIGHT);
            EXPECT_LT(count_of(wanted, black), 80 * 60 - 5);
            for (const Filter filter : {Filter::nearest, Filter::smooth}) {
                EXPECT_TRUE(within(has_coarse_corners() ? 3 : 2, rig.draw(list, {.filter = filter}), wanted))
                    << text << size;
            }
        }
    }
}

TEST(GlText, ADistanceFieldIsSharpAtAnyZoomAndTurn) {
    Rig rig({400, 400});
    // The second is drawn as strokes that overlap.
    for (const char* file : {truetype_sample, variable_sample}) {
        const Font font = Font::load(file, {.distance_field = true});
        for (const int size : {6, 12, 40, 400}) {
            for (const float rotation : {0.0F, 0.4F}) {
                const Vec2 pen{20, 20 + size * 0.7};
                const float scale = static_cast<float>(size) / 16;
                const Vec2 top =
                    pen + Vec2{std::sin(rotation), -std::cos(rotation)} * (static_cast<float>(font.baseline()) * scale);
                const Image drawn = text_over(
                    rig, black, font, {.position = top, .scale = {scale, scale}, .rotation = rotation}, "&", {});
                const Image wanted = by_freetype(file, U'&', size, pen, rotation, {400, 400}, FT_LOAD_NO_HINTING);
                // On average, an edge is out by less than a quarter of a pixel.
                EXPECT_LT(total_difference(drawn, wanted), 0.25 * soft_pixels(wanted))
                    << file << size << ' ' << rotation;
                EXPECT_LT(soft_pixels(drawn), 1.15 * soft_pixels(wanted) + 8) << file << size << ' ' << rotation;
            }
        }
    }
}

TEST(GlText, ADistanceFieldsOutlineIsAsWideAsAskedAndFadesWithIt) {
    Rig rig({420, 170});
    const Font font = Font::load(truetype_sample, {.outline_width = 2, .distance_field = true});
    const Sprite like{.position = {20, 10}, .scale = {8, 8}};
    const Image letter = text_over(rig, black, font, like, "I", {});
    const Image outlined = text_over(rig, black, font, like, "I", {.outline = white});
    double wider = 0;
    for (int x = 0; x < 420; ++x) {
        wider += (outlined.at(x, 90).g - letter.at(x, 90).g) / 255.0;
    }
    EXPECT_NEAR(wider, 2 * 2 * 8, 0.3);
    const TextStyle style{.outline = black, .shadow = blue};
    Sprite faint = like;
    faint.tint.a = 128;
    const Image wanted = half_way(text_over(rig, white, font, like, "Hill 18", style), white);
    const Image faded = text_over(rig, white, font, faint, "Hill 18", style);
    EXPECT_LT(total_difference(faded, wanted), 0.002 * 420 * 170);
    EXPECT_EQ(rig.stats.draw_calls, 1);
}

TEST(GlText, ADistanceFieldLeavesOtherSpritesAsTheyWere) {
    Rig rig({64, 64});
    insist_on_occlusion(rig.renderer);
    SpriteList list;
    Sprite behind = rig.sprite(drawing({"rg", "bk"}));
    behind.scale = {32, 32};
    list.add(behind);
    const Image alone = rig.draw(list);
    Font::load(truetype_sample, {.pixel_size = 60, .distance_field = true}).add(list, {}, "O");
    const Image both = rig.draw(list);
    EXPECT_EQ(both.at(23, 34), alone.at(23, 34)) << "inside the O";
    EXPECT_EQ(both.at(6, 34), white);
    Crowd crowd(rig.renderer);
    crowd.add_all(list);
    EXPECT_TRUE(within(1, rig.draw(crowd), both));
}

std::string ideographs(int first, int count) {
    std::string text;
    for (int code = 0x4E00 + first; code < 0x4E00 + first + count; ++code) {
        text += {static_cast<char>(0xE0 | code >> 12), static_cast<char>(0x80 | (code >> 6 & 63)),
                 static_cast<char>(0x80 | (code & 63))};
    }
    return text;
}

TEST(GlText, TheCacheDropsWhatIsUnusedButNotWhatIsShownAndSurvivesALostContext) {
    Rig rig({200, 30});
    constexpr std::int64_t bound = 100'000;
    const Font font = Font::load(chinese_sample, {.pixel_size = 20, .cache_bytes = bound});
    const auto fresh = [&](int first) {
        return text_over(rig, black, Font::load(chinese_sample, {.pixel_size = 20}), {}, ideographs(first, 10), {});
    };
    Crowd crowd(rig.renderer);
    SpriteList held;
    font.add(held, {}, ideographs(0, 10));
    crowd.add_all(held);
    held.clear();
    font.add(held, {}, ideographs(10, 10));
    for (int first = 20; first < 1000; first += 10) {
        text_over(rig, black, font, {}, ideographs(first, 10), {});
        ASSERT_LE(font.cached_bytes(), bound);
    }
    EXPECT_LE(detail::Access::internals(rig.renderer)->sheets.atlas().pages().texels(), 512 * 512);
    // One frame may need more than the bound.
    SpriteList crowded;
    font.add(crowded, {}, ideographs(20, 400));
    rig.renderer.restore(rig.target.loader());
    EXPECT_EQ(rig.draw(crowded), fresh(20));
    EXPECT_GT(font.cached_bytes(), bound);
    EXPECT_EQ(rig.draw(crowd), fresh(0));
    EXPECT_EQ(rig.draw(held), fresh(10));
    EXPECT_LT(count_of(fresh(0), black), 200 * 30 - 300);
}

TEST(GlText, ATrueTypeFontAndItsLayoutsReload) {
    Rig rig({120, 24});
    const Folder folder;
    const Font font = Font::load(save(folder, "font.ttf", bytes_of_file(noto("SansHebrew"))));
    const TextLayout layout(font, "שלום");
    const auto both = [&] {
        SpriteList list;
        layout.add(list, {});
        Image laid_out = rig.draw(list);
        EXPECT_EQ(text_over(rig, black, font, {}, "שלום", {}), laid_out);
        return laid_out;
    };
    const Image before = both();
    save(folder, "font.ttf", bytes_of_file(noto("SerifHebrew")));
    EXPECT_EQ(reload_later(rig.renderer), 1);
    EXPECT_NE(both(), before);
    EXPECT_EQ(both(), text_over(rig, black, Font::load(noto("SerifHebrew")), {}, "שלום", {}));
}
#endif

} // namespace
} // namespace flipbook::test
