#ifdef FLIPBOOK_FREETYPE

#include "compose/text/font_chain.hpp"
#include "compose/text/label.hpp"
#include "support/font_samples.hpp"

#include <flipbook/text_layout.hpp>

#include <cstring>
#include <sstream>

namespace flipbook::test {
namespace {

detail::FontChain& chain_of(const Font& font) {
    return *detail::Access::internals(font);
}

std::shared_ptr<const detail::SetText> set_with(const Font& font, std::string_view text, const TextStyle& style = {}) {
    return chain_of(font).layouts().set(chain_of(font), text, style);
}

std::vector<std::uint32_t> glyphs_in(const Font& font, std::string_view text, const TextStyle& style = {}) {
    std::vector<std::uint32_t> glyphs;
    const auto set = set_with(font, text, style);
    for (const detail::SetText::Glyph& glyph : set->glyphs) {
        glyphs.push_back(glyph.key.glyph);
    }
    return glyphs;
}

constexpr const char* roboto = FLIPBOOK_TEST_FONTS "/roboto/unhinted/RobotoTTF/Roboto-Regular.ttf";

#ifdef __linux__
/// The number, x and y of each glyph, and then the width.
std::pair<std::vector<std::array<double, 3>>, double> by_hb_shape(const std::string& file, const std::string& text,
                                                                  int size) {
    const std::string command = "LC_ALL=C.UTF-8 hb-shape --no-glyph-names --no-clusters --font-funcs=ot --language=und "
                                "--variations=wght=400 --font-size=" +
                                std::to_string(size * 64) + " " + file + " '" + text + "'";
    const std::unique_ptr<FILE, int (*)(FILE*)> pipe(popen(command.c_str(), "r"), pclose);
    std::array<char, 8192> line{};
    EXPECT_NE(std::fgets(line.data(), line.size(), pipe.get()), nullptr) << command;
    std::vector<std::array<double, 3>> glyphs;
    double pen = 0;
    std::istringstream all(line.data() + 1);
    for (std::string one; std::getline(all, one, '|');) {
        const auto after = [&](char sign) {
            return one.find(sign) != std::string::npos ? std::stod(one.substr(one.find(sign) + 1)) / 64 : 0;
        };
        glyphs.push_back({std::stod(one), pen + after('@'), -after(',')});
        pen += after('+');
    }
    return {glyphs, pen};
}

TEST(TrueType, GlyphsAndTheirPlacesAreHbShapes) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {roboto, "AVATAR To Ty WAVY office"},
        {variable_sample, "AVATAR -> 3x4 (A)"},
        {noto("Sans"), "Nguyễn, Łódź, q\u0307\u0323 ™№₽ e\u0301"},
        {noto("NaskhArabic"), "مَرْحَبًا بالكلب لا"},
        {noto("SansHebrew"), "שָׁלוֹם כלב"},
        {noto("SansDevanagari"), "किताब क्षत्रिय र्कि"},
        {noto("SansTamil"), "கொடி கௌரவம்"},
        {noto("SansThai"), "น้ำที่นี่"},
        {noto("SansKhmer"), "ភាសាខ្មែរ"},
        {noto("SansHebrew"), "א\u202Fב\u2009ג\u2007ד\u2003ה\u3000ו"}};
    for (const auto& [file, text] : cases) {
        for (const int size : {13, 48}) {
            const Font font = Font::load(file, {.pixel_size = size});
            const auto [wanted, width] = by_hb_shape(file, text, size);
            const auto set = set_with(font, text);
            ASSERT_EQ(set->glyphs.size(), wanted.size()) << text;
            EXPECT_NEAR(font.measure(text).x, width, 0.01) << text;
            for (std::size_t i = 0; i < wanted.size(); ++i) {
                const detail::SetText::Glyph& glyph = set->glyphs[i];
                EXPECT_NE(glyph.key.glyph, 0) << text;
                EXPECT_EQ(glyph.key.glyph, wanted[i][0]) << text << ' ' << i;
                EXPECT_NEAR(glyph.position.x + glyph.key.phase / 4.0, wanted[i][1], 0.501) << text << ' ' << i;
                EXPECT_NEAR(glyph.position.y, wanted[i][2], 0.501) << text << ' ' << i;
            }
        }
    }
}

TEST(TrueType, InstalledFontsGiveWhatTheChainLacks) {
    const Font font = Font::built_in().with_installed_fallbacks();
    EXPECT_THAT(glyphs_in(font, "a雪कி👍ب"), testing::Each(testing::Ne(0)));
    EXPECT_EQ(glyphs_in(font, "क्षि"), glyphs_in(Font::load(noto("SansDevanagari")), "क्षि"));
    EXPECT_TRUE(set_with(font, "😀")->faces.back().face->typeface().has_color_emoji());
    EXPECT_FALSE(font.has(U'\U000EFFFD'));
}
#endif

TEST(TrueType, ALabelHasTheSpritesOfShapedText) {
    const std::vector<Font> fonts{Font::built_in(),
                                  Font::built_in(),
                                  load_font(bmfont_text),
                                  Font::load(truetype_sample, {.pixel_size = 9}),
                                  Font::load(truetype_sample, {.pixel_size = 21, .distance_field = true}),
                                  Font::load(roboto, {.pixel_size = 40}),
                                  Font::load(noto("Serif")),
                                  Font::load(variable_sample, {.weight = 650}),
                                  Font::load(FLIPBOOK_TEST_FONTS "/firacode/FiraCode-Regular.ttf")};
    Dice dice(2);
    int labels = 0;
    for (int round = 0; round < 6000; ++round) {
        constexpr std::string_view often = "fffil     AAVT.,'1->=w\n";
        std::string text;
        for (int count = dice.whole(0, 16); count > 0; --count) {
            text += !dice.one_in(4) ? often[dice.whole(0, often.size() - 1)] : static_cast<char>(dice.whole(' ', '~'));
        }
        const Font& font = fonts[round % fonts.size()];
        const TextStyle style{.width = dice.one_in(2) ? std::optional(dice.real(0, 5) * font.size()) : std::nullopt,
                              .align = static_cast<Align>(dice.whole(0, 4)),
                              .anchor = {dice.real(0, 1), dice.real(0, 1)},
                              .line_spacing = static_cast<float>(dice.whole(0, 2)),
                              .letter_spacing = dice.one_in(3) ? 0.75F : 0,
                              .outline = dice.one_in(2) ? black : Color{0, 0, 0, 0},
                              .shadow = dice.one_in(2) ? blue : Color{0, 0, 0, 0}};
        labels += detail::Label().set(chain_of(font).main_face(), text, style) ? 1 : 0;
        const Sprite like{.position = {3, 4}, .scale = {2, 3}, .rotation = dice.one_in(2) ? 0 : 1.0F, .tint = red};
        SpriteList quick;
        SpriteList plain;
        font.add(quick, like, text, style);
        const TextLayout layout(font, text, style);
        layout.add(plain, like);
        ASSERT_EQ(font.measure(text, style), layout.size()) << round << text;
        ASSERT_EQ(quick.size(), plain.size()) << round << text;
        ASSERT_TRUE(quick.size() == 0 ||
                    std::memcmp(quick.sprites().data(), plain.sprites().data(), quick.sprites().size_bytes()) == 0)
            << round << text;
    }
    EXPECT_THAT(labels, testing::AllOf(testing::Gt(1500), testing::Lt(5000)));
}

TEST(TrueType, MixedTextIsOrderedAsUnicodeSays) {
    const Font font = Font::load(truetype_sample);
    const auto from_the_left = [&](std::initializer_list<const char*> letters) {
        std::vector<std::uint32_t> glyphs;
        std::ranges::transform(letters, std::back_inserter(glyphs),
                               [&](const char* letter) { return glyphs_in(font, letter).at(0); });
        return glyphs;
    };
    EXPECT_EQ(glyphs_in(font, "a אב 12 b"), from_the_left({"a", " ", "1", "2", " ", "ב", "א", " ", "b"}));
    EXPECT_EQ(glyphs_in(font, "א (ab)!"), from_the_left({"!", "(", "a", "b", ")", " ", "א"}));
    EXPECT_EQ(glyphs_in(font, "ab!", {.direction = TextDirection::right_to_left}), from_the_left({"!", "a", "b"}));
    // The first word is on the first line, at its right end.
    const TextLayout wrapped(font, "אאא בבב", {.width = 50});
    EXPECT_NEAR(wrapped.caret(0).x, 50, 1);
    EXPECT_EQ(wrapped.caret(0).y, 0);
    EXPECT_EQ(wrapped.caret(7).y, font.line_height());
    EXPECT_LT(wrapped.caret(2).x, wrapped.caret(0).x);
}

TEST(TrueType, ThaiBreaksBetweenWordsAndALigatureHasACaretInside) {
    const Font thai = Font::load(noto("SansThai"));
    const TextLayout layout(thai, "ภาษาไทย", {.width = thai.measure("ภาษาไท").x});
    EXPECT_EQ(layout.caret_near({0, 99}), std::string_view("ภาษา").size());
    const Font font = Font::load(truetype_sample);
    ASSERT_EQ(glyphs_in(font, "fi").size(), 1);
    EXPECT_EQ(TextLayout(font, "fi").caret(1).x, font.measure("fi").x / 2);
    EXPECT_EQ(glyphs_in(font, "fi", {.letter_spacing = 1}).size(), 2);
    EXPECT_EQ(font.measure("بيت", {.letter_spacing = 3}), font.measure("بيت"));
}

TEST(TrueType, AFallbackTakesTheTextsSizeAndAnEmojiIsOneColourfulGlyph) {
    const Font font = Font::load(truetype_sample, {.pixel_size = 30})
                          .with_fallback(Font::load(chinese_sample))
                          .with_fallback(Font::load(emoji_sample));
    EXPECT_EQ(font.measure("雪").x, 30);
    EXPECT_EQ(font.measure("雪", {.size = 50}).x, 50);
    for (const char* emoji : {"😀", "👩‍👩‍👧", "🇫🇷", "👍🏽", "❤️", "1️⃣"}) {
        SpriteList list;
        font.add(list, {.tint = red}, emoji);
        ASSERT_EQ(list.size(), 1) << emoji;
        EXPECT_EQ(list.sprites()[0].tint, white) << emoji;
        EXPECT_EQ(TextLayout(font, emoji).letter_count(), 1) << emoji;
    }
    SpriteList list;
    font.add(list, {.tint = red}, "❤");
    EXPECT_EQ(list.sprites()[0].tint, red);
}

TEST(TrueType, TextThatHasNotChangedIsNotSetAgain) {
    const Font font = Font::load(truetype_sample);
    const std::weak_ptr first = set_with(font, "كلب");
    const std::weak_ptr unused = set_with(font, "بيت");
    for (int i = 0; i < 120; ++i) {
        set_with(font, std::string(4000, 'x') + std::to_string(i));
        ASSERT_EQ(set_with(font, "كلب"), first.lock());
    }
    EXPECT_TRUE(unused.expired());
    EXPECT_NE(set_with(font, "كلب", {.size = 17}), first.lock());
}

TEST(TrueType, OptionsThatDoNotFitTheFontAreNamed) {
    EXPECT_TRUE(
        refuses(ErrorCode::not_found, {"wqy", "face 2"}, [] { return Font::load(chinese_sample, {.face = 2}); }));
    EXPECT_THAT(Font::load(truetype_sample, {.weight = 700}).sheet().warnings(),
                ElementsAre(HasSubstr("not a variable font")));
    const Font mono = Font::load(chinese_sample, {.face = 1});
    EXPECT_EQ(mono.measure("i").x, mono.measure("W").x);
    EXPECT_NE(glyphs_in(Font::load(truetype_sample, {.language = "sr"}), "б"),
              glyphs_in(Font::load(truetype_sample), "б"));
}

TEST(TrueType, ADamagedFontIsRefusedOrDrawn) {
    const std::string whole = bytes_of_file(noto("SansHebrew"));
    Dice dice(3);
    int drawn = 0;
    for (int round = 0; round < 150; ++round) {
        std::string bytes = round % 5 == 0 ? whole.substr(0, dice.whole(4, whole.size())) : whole;
        for (int count = dice.whole(1, 300); count > 0; --count) {
            bytes[dice.whole(4, bytes.size() - 1)] = static_cast<char>(dice.whole(0, 255));
        }
        try {
            SpriteList list;
            load_font(bytes, {.distance_field = round % 2 == 0})
                .add(list, {}, "שָׁלוֹם אבגדהוזחטיכלמנסעפצקרשת a", {.width = 60, .outline = black});
            drawn += list.size() > 0 ? 1 : 0;
        } catch (const Error& error) {
            EXPECT_THAT(error.what(), HasSubstr("tiny.fnt"));
        }
    }
    EXPECT_GT(drawn, 50);
}

} // namespace
} // namespace flipbook::test

#endif
