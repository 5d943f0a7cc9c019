#include "support/c_api.hpp"

namespace flipbook::test {
namespace {

TEST(CText, ALayoutAnswersForATextField) {
    // Two letters of 4×6, and a fallback for the rest.
    const std::vector<flipbook_color> pixels(48, for_c(white));
    const flipbook_sheet_options cells{.size = sizeof cells, .columns = 2};
    Owned sheet(flipbook_sheet_destroy);
    Owned font(flipbook_font_destroy);
    Owned built_in(flipbook_font_destroy);
    Owned layout(flipbook_layout_destroy);
    ASSERT_OK(flipbook_sheet_from_pixels(pixels.data(), 8, 6, &cells, sheet.place()));
    ASSERT_OK(flipbook_font_from_grid(sheet, "aé", nullptr, font.place()));
    ASSERT_OK(flipbook_font_load(nullptr, nullptr, built_in.place()));
    flipbook_font_info metrics{};
    EXPECT_TRUE(flipbook_font_describe(font, &metrics) == FLIPBOOK_OK && metrics.line_height == 6);

    const std::array<flipbook_text_run, 2> runs{{{"aé"}, {"a\na"}}};
    const flipbook_text_options spaced{.size = sizeof spaced, .line_spacing = 2};
    ASSERT_OK(flipbook_layout_create(font, runs.data(), 2, &spaced, layout.place()));
    flipbook_layout_info info{};
    flipbook_rect caret{};
    std::array<std::size_t, 3> offsets{};
    std::array<std::int64_t, 2> letters{};
    EXPECT_THAT(
        (std::array{flipbook_layout_describe(layout, &info), flipbook_layout_caret(layout, 3, &caret),
                    flipbook_layout_next(layout, 1, offsets.data()), flipbook_layout_previous(layout, 3, &offsets[1]),
                    flipbook_layout_caret_near(layout, {11, 1}, &offsets[2]),
                    flipbook_layout_letter_at(layout, {1, 9}, letters.data()),
                    flipbook_layout_letter_at(layout, {9, 9}, &letters[1])}),
        testing::Each(FLIPBOOK_OK));
    EXPECT_EQ(std::tuple(Vec2(info.size), info.lines, info.letters, caret.x), std::tuple(Vec2(12, 14), 2, 5, 8));
    EXPECT_THAT(offsets, ElementsAre(3, 1, 4));
    EXPECT_THAT(letters, ElementsAre(5, -1));

    flipbook_vec2 boxes{};
    flipbook_vec2 borrowed{};
    ASSERT_OK(flipbook_measure_text(font, "iiii", nullptr, &boxes));
    ASSERT_OK(flipbook_font_add_fallback(font, built_in));
    ASSERT_OK(flipbook_measure_text(font, "iiii", nullptr, &borrowed));
    EXPECT_NE(boxes.x, borrowed.x);
    EXPECT_NE(flipbook_font_from_memory("junk", 4, nullptr, font.place()), FLIPBOOK_OK);
}

TEST(CText, TypedCharactersBecomeUtf8) {
    for (const auto& [character, bytes] : {std::pair(0x41U, "A"),
                                           {0xE9, "\xC3\xA9"},
                                           {0x1F415, "\xF0\x9F\x90\x95"},
                                           {0xD800, "\xEF\xBF\xBD"},
                                           {0x110000, "\xEF\xBF\xBD"},
                                           {UINT32_MAX, "\xEF\xBF\xBD"}}) {
        std::array<char, 5> text{'x', 'x', 'x', 'x', 'x'};
        ASSERT_OK(flipbook_to_utf8(character, text.data()));
        EXPECT_STREQ(text.data(), bytes);
    }
}

} // namespace
} // namespace flipbook::test
