#include "support/font_samples.hpp"
#include "support/painted.hpp"

namespace flipbook::test {
namespace {

Font stripes() {
    return Font::from_grid(Sheet::from_image(drawing({"rgb.wk"}), {.grid = {1, 1}}), "rgb .é");
}

Image laid_out(const TextLayout& layout, Size size, std::size_t letters = SIZE_MAX) {
    SpriteList list;
    layout.add(list, {}, letters);
    return painted(list, stripes().sheet(), size);
}

TEST(TextLayout, ACaretCountsATrailingSpaceAndStepsOverWholeLetters) {
    const TextLayout layout(stripes(), "re\u0301 \r\ngg ");
    EXPECT_EQ(layout.letter_count(), 7);
    std::vector<std::size_t> offsets{0};
    std::vector<Vec2> carets;
    for (int i = 0; i < 8; ++i) {
        carets.push_back({layout.caret(offsets.back()).x, layout.caret(offsets.back()).y});
        EXPECT_EQ(layout.caret_near(carets.back() + Vec2{0.3, 0.5}), offsets.back());
        EXPECT_EQ(layout.previous(offsets.back()), offsets[std::max(i, 1) - 1]);
        offsets.push_back(layout.next(offsets.back()));
    }
    EXPECT_THAT(offsets, ElementsAre(0, 1, 4, 5, 7, 8, 9, 10, 10));
    EXPECT_THAT(carets, ElementsAre(Vec2(0, 0), Vec2(1, 0), Vec2(2, 0), Vec2(3, 0), Vec2(0, 1), Vec2(1, 1), Vec2(2, 1),
                                    Vec2(3, 1)));
    EXPECT_EQ(stripes().measure("gg "), Vec2(3, 1));
    EXPECT_EQ(layout.letter_at({1.9, 0.5}), 1);
    EXPECT_EQ(layout.letter_at({3.1, 0.5}), std::nullopt);
    EXPECT_EQ(layout.letter_at({1, 2.5}), std::nullopt);
    EXPECT_EQ(layout.caret_near({99, 99}), 10);
    EXPECT_EQ(TextLayout(stripes(), "").caret(5), FloatRect(0, 0, 0, 1));
}

TEST(TextLayout, ATypewriterShowsLettersWhereTheyWillStand) {
    const TextLayout layout(stripes(), "r ggb", {.width = 4, .align = Align::right});
    EXPECT_EQ(laid_out(layout, {4, 2}, 0), drawing({"....", "...."}));
    EXPECT_EQ(laid_out(layout, {4, 2}, 3), drawing({"...r", ".g.."}));
    EXPECT_EQ(laid_out(layout, {4, 2}), drawing({"...r", ".ggb"}));
}

TEST(TextLayout, AnEllipsisEndsTheLastLine) {
    const auto cut = [](std::string_view text, int lines) {
        return TextLayout(stripes(), text, {.width = 6, .max_lines = lines});
    };
    EXPECT_EQ(laid_out(cut("rrrr gggg bb", 1), {6, 1}), drawing({"rrrwww"}));
    EXPECT_EQ(laid_out(cut("rrrr gg bbbbb", 2), {6, 2}), drawing({"rrrr..", "ggwww."}));
    EXPECT_EQ(laid_out(cut("r\ng", 1), {6, 2}), drawing({"rwww..", "......"}));
    EXPECT_EQ(cut("rrrr gggg bb", 1).letter_count(), 3);
    EXPECT_TRUE(cut("rrrrrrr", 1).is_cut());
    for (const char* whole : {"rrrrrr", "rrrrrr  ", "rrrrrr\n"}) {
        EXPECT_FALSE(cut(whole, 1).is_cut());
        EXPECT_EQ(laid_out(cut(whole, 1), {6, 1}), drawing({"rrrrrr"}));
    }
}

TEST(TextLayout, RunsHaveTheirOwnColourSizeFontAndSprite) {
    const Font other = Font::from_grid(Sheet::from_image(drawing({"w"})), "r");
    std::optional icon = detail::Access::art(detail::cell_of(Sheet::from_image(drawing({"kk", "kk", "kk"}))));
    const std::vector<TextRun> runs{
        {"r", red}, {.text = "g", .size = 2}, {.text = "r", .font = other, .sprite = icon->sprite()}, {"b"}};
    const TextLayout layout(stripes(), runs);
    icon.reset();
    EXPECT_EQ(laid_out(layout, {7, 3}), drawing({".gg.kk.", "rggwkkb", "....kk."}));
    EXPECT_EQ(layout.size(), Vec2(7, 3));
    EXPECT_EQ(layout.letter_at({5, 0}), 3);
    SpriteList list;
    layout.add(list, {.tint = {1, 2, 3, 128}});
    EXPECT_EQ(list.sprites()[0].tint, (Color{255, 0, 0, 128}));
    EXPECT_EQ(list.sprites()[1].tint, (Color{1, 2, 3, 128}));
    EXPECT_EQ(list.sprites().back().tint, (Color{255, 255, 255, 128}));
    EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"Art"},
                        [] { return TextLayout(stripes(), std::vector<TextRun>{{.sprite = Sprite{}}}); }));
}

TEST(TextLayout, AFallbackGivesWhatTheFontLacks) {
    const Font font =
        stripes().with_fallback(Font::from_grid(Sheet::from_image(drawing({"ww"}), {.grid = {1, 1}}), "rx"));
    EXPECT_EQ(laid_out(TextLayout(font, "rxg"), {3, 1}), drawing({"rwg"}));
    EXPECT_TRUE(font.has(U'x') && !font.has(U'y') && !stripes().has(U'x'));
}

TEST(TextLayout, WhatIsPastALimitIsRefused) {
    EXPECT_TRUE(
        refuses(ErrorCode::invalid_argument, {"size", "1024"}, [] { return stripes().measure("r", {.size = 1025}); }));
    EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"finite"},
                        [] { return stripes().measure("r", {.letter_spacing = NAN}); }));
    EXPECT_TRUE(
        refuses(ErrorCode::over_limit, {"limit"}, [] { return stripes().measure(std::string((16 << 20) + 1, 'r')); }));
}

TEST(TextLayout, AnyBytesKeepTheirWidthAndEveryCaretCanBeFound) {
    std::vector fonts{Font::built_in()};
#ifdef FLIPBOOK_FREETYPE
    fonts.push_back(Font::load(truetype_sample)
                        .with_fallback(Font::load(noto("SansDevanagari")))
                        .with_fallback(Font::load(emoji_sample)));
#endif
    const std::vector<std::string> pieces{
        "a",      "fi",     "AV",     " ",           " ",  "\n",   "\t",       "-",  "\u00AD",
        "\u0301", "\u200D", "\u202E", "\u2067",      "(",  ")",    "1",        "لا", "ب",
        "כ",      "क्षि",    "雪",     "👩‍👧", "🇫🇷", "\xFF", "\xE2\x80", "\r", std::string(1, '\0')};
    Dice dice(1);
    for (int round = 0; round < 1500; ++round) {
        std::string text;
        for (int count = dice.whole(0, 30); count > 0; --count) {
            text += pieces[dice.whole(0, static_cast<int>(pieces.size()) - 1)];
        }
        const Font& font = fonts[round % fonts.size()];
        const TextStyle style{.width = dice.real(0, 200), .max_lines = dice.whole(0, 3)};
        const TextLayout layout(font, text, style);
        ASSERT_EQ(layout.size(), font.measure(text, style)) << text;
        ASSERT_TRUE(style.max_lines == 0 || layout.line_count() <= style.max_lines) << text;
        // A line that is broken inside a word is shaped again, and its letters may then be a little wider.
        ASSERT_LE(layout.size().x, std::max(*style.width + 16, 100.0F)) << text;
        ASSERT_EQ(TextLayout(font, text, {.width = font.measure(text).x}).line_count(),
                  1 + std::ranges::count(text, '\n'))
            << text;
        std::size_t offset = 0;
        for (std::size_t letter = 0; letter < layout.letter_count(); ++letter) {
            const FloatRect caret = layout.caret(offset);
            ASSERT_EQ(layout.caret(layout.caret_near({caret.x, caret.y + 1})), caret) << text;
            ASSERT_EQ(layout.previous(layout.next(offset)), offset) << text;
            offset = layout.next(offset);
        }
        ASSERT_TRUE(layout.is_cut() ? offset < text.size() : offset + 2 >= text.size()) << text;
    }
}

} // namespace
} // namespace flipbook::test
