#include "support/font_samples.hpp"
#include "support/painted.hpp"

namespace flipbook::test {
namespace {

Image set_in(const Font& font, std::string_view text, Size size, const TextStyle& style = {}, const Sprite& like = {}) {
    SpriteList list;
    font.add(list, like, text, style);
    return painted(list, font.sheet(), size);
}

/// Each letter is one pixel of its own colour.
Font dot_font() {
    return Font::from_grid(Sheet::from_image(drawing({"rgb.wkkw"}), {.grid = {1, 1}}), "rgb -日本。");
}

TEST(BmFont, TextXmlAndBinaryPlaceAndKernAlike) {
    for (const std::string& file : {std::string(bmfont_text), std::string(bmfont_xml), bmfont_binary()}) {
        const Font font = load_font(file);
        EXPECT_EQ(set_in(font, "Aé A\n\"", {11, 5}),
                  drawing({"...........", "ww......ww.", "w..w....w..", "...ww......", "ww........."}));
        EXPECT_EQ(font.measure("Aé A\n\""), Vec2(11, 8));
        EXPECT_EQ(font.baseline(), 3);
        EXPECT_THAT(font.sheet().warnings(), IsEmpty());
        EXPECT_EQ(font.sheet().files().size(), 2);
    }
}

TEST(BmFont, OpensAsPeopleSaveIt) {
    const Image clean = set_in(load_font(bmfont_text), "Aé\"", {9, 4});
    std::string windows = "\xEF\xBB\xBF";
    std::string wide = "\xFF\xFE";
    std::string old_mac;
    for (const char letter : std::string_view(bmfont_text)) {
        windows += letter == '\n' ? "  \r\n" : std::string(1, letter);
        wide += {letter, '\0'};
        old_mac += letter == '\n' ? '\r' : letter;
    }
    for (const std::string& file : {windows, wide, old_mac}) {
        EXPECT_EQ(set_in(load_font(file), "Aé\"", {9, 4}), clean);
    }
    EXPECT_EQ(set_in(load_font(bmfont_text, {}, drawing({"wwkwkww", "wkkwwkw"})), "Aé\"", {9, 4}), clean)
        << "a grey page";
}

TEST(BmFont, RefusalsNameTheFileAndTheCause) {
    const auto changed = [](std::string_view from, std::string_view to) {
        std::string text = bmfont_text;
        return [file = text.replace(text.find(from), from.size(), to)] { return load_font(file); };
    };
    EXPECT_TRUE(refuses(ErrorCode::unsupported, {"tiny.fnt", "version 2"}, changed("info", "BMF\2")));
    EXPECT_TRUE(refuses(ErrorCode::broken_file, {"tiny.fnt", "cut short"}, changed("info", "BMF\3")));
    EXPECT_TRUE(refuses(ErrorCode::unsupported, {"tiny.fnt", "channel"}, changed("packed=0", "packed=1")));
    EXPECT_TRUE(refuses(ErrorCode::unsupported, {"distance field"}, changed("kernings", "distanceField")));
    EXPECT_TRUE(refuses(ErrorCode::unsupported, {"from_grid"}, [] { return load_font(encoded(font_page())); }));
    EXPECT_TRUE(
        refuses(ErrorCode::broken_file, {"tiny.fnt", "glyph 233", "not inside"}, changed("x=3 y=0", "x=6 y=0")));
    EXPECT_TRUE(refuses(ErrorCode::broken_file, {"xadvance", "wide"}, changed("xadvance=4", "xadvance=wide")));
    EXPECT_TRUE(refuses(ErrorCode::broken_file, {"page 0"}, changed("page id=0", "page id=1")));
    EXPECT_TRUE(refuses(ErrorCode::unreadable_file, {"gone.png"}, changed("tiny page", "gone")));
    EXPECT_TRUE(
        refuses(ErrorCode::over_limit, {"frames"}, [] { return load_font(bmfont_text, {.limits = {.frames = 2}}); }));
    EXPECT_THAT(changed("count=4", "count=90")().sheet().warnings(), ElementsAre(HasSubstr("cut short")));
}

TEST(BmFont, EveryTruncationOpensOrIsRefused) {
    for (const std::string& file : {std::string(bmfont_text), std::string(bmfont_xml), bmfont_binary()}) {
        for (std::size_t length = 0; length < file.size(); ++length) {
            try {
                EXPECT_GT(load_font(file.substr(0, length)).measure("Aé").x, 0);
            } catch (const Error& error) {
                EXPECT_THAT(error.what(), HasSubstr("tiny"));
            }
        }
    }
}

TEST(Text, WrapsAtSpacesAndHyphensAndElseWhereItMust) {
    const Font font = dot_font();
    EXPECT_EQ(set_in(font, "rr gg  bb", {5, 2}, {.width = 5}), drawing({"rr.gg", "bb..."}));
    EXPECT_EQ(set_in(font, "rr-ggg", {4, 2}, {.width = 4}), drawing({"rrw.", "ggg."}));
    EXPECT_EQ(set_in(font, "r gggbb", {3, 3}, {.width = 3}), drawing({"r..", "ggg", "bb."}));
    EXPECT_EQ(set_in(font, "r\u00A0gg b", {4, 2}, {.width = 4}), drawing({"r.gg", "b..."}));
    EXPECT_EQ(set_in(font, "rg\u200Bbb", {3, 2}, {.width = 3}), drawing({"rg.", "bb."}));
    EXPECT_EQ(set_in(font, "日本日。", {3, 2}, {.width = 3}), drawing({"kk.", "kw."})) << "a stop starts no line";
    EXPECT_EQ(font.measure("rgb", {.width = 0}), Vec2(1, 3));
    EXPECT_EQ(set_in(font, " r\r\n\ng\tb", {5, 3}), drawing({".r...", ".....", "g...b"}));
}

TEST(Text, BreaksLinesAsUnicodeSays) {
    const Font font = Font::from_grid(Sheet::from_image(drawing({"rgb.wkkkww"}), {.grid = {1, 1}}), "rgb -日本—“”");
    EXPECT_EQ(set_in(font, "rr\u00ADgg", {4, 2}, {.width = 4}), drawing({"rrgg", "...."}));
    EXPECT_EQ(set_in(font, "rr\u00ADgg", {3, 2}, {.width = 3}), drawing({"rrw", "gg."}));
    EXPECT_EQ(set_in(font, "r gg\u00ADbb", {4, 3}, {.width = 4}), drawing({"r...", "ggbb", "...."}))
        << "no room for a hyphen";
    EXPECT_EQ(set_in(font, "r\u2010ggg", {4, 2}, {.width = 4}), drawing({"rw..", "ggg."}));
    EXPECT_EQ(set_in(font, "r\u2011g bb", {4, 2}, {.width = 4}), drawing({"rwg.", "bb.."}));
    EXPECT_EQ(set_in(font, "r—ggg", {4, 2}, {.width = 4}), drawing({"rk..", "ggg."}));
    EXPECT_EQ(set_in(font, "日本日”", {3, 2}, {.width = 3}), drawing({"kk.", "kw."}));
    EXPECT_EQ(set_in(font, "日 “本", {3, 2}, {.width = 3}), drawing({"k..", "wk."}));
}

TEST(Text, ASpaceThatTheFontLacksIsABlankOfAFittingWidth) {
    const Font font = Font::built_in();
    const auto width_of = [&](const std::string& space) {
        SpriteList list;
        font.add(list, {}, "a" + space + "a");
        EXPECT_EQ(list.size(), 2);
        return font.measure("a" + space + "a").x - font.measure("aa").x;
    };
    EXPECT_EQ(width_of("\u2003"), font.size());
    EXPECT_EQ(width_of("\u3000"), font.size());
    EXPECT_EQ(width_of("\u2007"), font.measure("0").x);
    for (const char* thin : {"\u202F", "\u2009"}) {
        EXPECT_THAT(width_of(thin), testing::AllOf(testing::Gt(0), testing::Lt(width_of(" "))));
    }
}

TEST(Text, AlignsAnchorsSpacesAndScales) {
    const Font font = dot_font();
    EXPECT_EQ(set_in(font, "r \nggg", {3, 2}, {.align = Align::center}), drawing({".r.", "ggg"}));
    EXPECT_EQ(set_in(font, "r gg", {3, 2}, {.width = 3, .align = Align::right}), drawing({"..r", ".gg"}));
    EXPECT_EQ(set_in(font, "rg", {3, 2}, {.anchor = {1, 1}}, {.position = {3, 2}}), drawing({"...", ".rg"}));
    const TextStyle spaced{.line_spacing = 1, .letter_spacing = 1};
    EXPECT_EQ(set_in(font, "rg\nb", {3, 3}, spaced), drawing({"r.g", "...", "b.."}));
    EXPECT_EQ(font.measure("rg\nb", spaced), Vec2(3, 3));
    EXPECT_EQ(set_in(font, "rg", {4, 1}, {}, {.position = {4, 0}, .scale = {-2, 1}}), drawing({"ggrr"}));
    EXPECT_EQ(font.measure(""), Vec2(0, 1));
}

TEST(Text, AnOutlineAndAShadowLieBehindEveryLetter) {
    const Font font = dot_font();
    EXPECT_EQ(set_in(font, "rg", {5, 4}, {.outline = white, .shadow = blue}, {.position = {1, 1}}),
              drawing({"wwww.", "wrgwb", "wwwwb", ".bbbb"}));
    EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"outline_width"}, [] {
        return set_in(Font::built_in({.outline_width = 0}), "a", {1, 1}, {.outline = red});
    }));
}

TEST(Text, WhatTheFontLacksIsABoxAndWhatHasNoShapeIsNothing) {
    const Font font = Font::built_in();
    const Image box = set_in(font, "雪", {6, 9});
    EXPECT_EQ(box, drawing({"......", "wwwww.", "w...w.", "w...w.", "w...w.", "w...w.", "w...w.", "wwwww.", "......"}));
    EXPECT_FALSE(font.has(U'雪'));
    EXPECT_EQ(set_in(font, "\xFF", {6, 9}), box);
    EXPECT_EQ(set_in(font, "\uFEFFa\u200D\u00AD\1b", {12, 9}), set_in(font, "ab", {12, 9}));
    EXPECT_EQ(set_in(font, "e\u0301", {6, 9}), set_in(font, "é", {6, 9})) << "as macOS spells file names";
}

TEST(Text, TheBuiltInFontTellsEveryLetterApart) {
    const Font font = Font::built_in();
    std::vector<std::string> letters{"é", "è", "ê", "ë", "Å", "ñ", "ç", "ő", "ö",
                                     "ż", "ž", "ł", "ß", "ș", "í", "ï", "€"};
    for (char letter = '!'; letter <= '~'; ++letter) {
        letters.emplace_back(1, letter);
    }
    std::vector<Image> seen{set_in(font, "雪", {10, 14}, {}, {.position = {0, 3}})};
    for (const std::string& letter : letters) {
        const Image image = set_in(font, letter, {10, 14}, {}, {.position = {0, 3}});
        EXPECT_EQ(std::count(seen.begin(), seen.end(), image), 0) << letter;
        seen.push_back(image);
    }
}

TEST(Text, AGridCanBeProportional) {
    const Sheet grid = Sheet::from_image(drawing({".r.ggg"}), {.grid = {3, 1}});
    EXPECT_EQ(set_in(Font::from_grid(grid, "i\nm"), "imi", {9, 1}), drawing({".r.ggg.r."}));
    EXPECT_EQ(set_in(Font::from_grid(grid, "im", {.proportional = true}), "imi", {7, 1}), drawing({"r.ggg.r"}));
    EXPECT_TRUE(refuses(ErrorCode::invalid_argument, {"more characters", "2 frames"},
                        [&] { return Font::from_grid(grid, "abc"); }));
}

TEST(Text, ADamagedTrueTypeFileIsRefused) {
#ifdef FLIPBOOK_FREETYPE
    constexpr std::pair refusal{ErrorCode::broken_file, "damaged"};
#else
    constexpr std::pair refusal{ErrorCode::unsupported, "FLIPBOOK_FREETYPE"};
#endif
    EXPECT_TRUE(refuses(refusal.first, {"tiny.fnt", refusal.second}, [] { return load_font("OTTO and no more"); }));
    EXPECT_TRUE(
        refuses(ErrorCode::invalid_argument, {"pixel_size"}, [] { return load_font("OTTO", {.pixel_size = 0}); }));
}

} // namespace
} // namespace flipbook::test
