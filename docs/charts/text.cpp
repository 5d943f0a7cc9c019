#include "charts.hpp"

namespace flipbook::charts {
namespace {

void save_list(Studio& studio, const char* name, const SpriteList& list, Size size) {
    studio.save(name, size, [&] { studio.renderer.draw(list, ortho(size), {}); });
}

void chart_languages(Studio& studio, const Font& font) {
    const std::array lines{"The office dog waves. 🐕",
                           "Con chó của Nguyễn vẫy đuôi.",
                           "Собака машет хвостом.",
                           "الكلب يهز ذيله 3 مرات.",
                           "הכלב (Rex) מכשכש בזנב.",
                           "कुत्ता पूँछ हिलाता है।",
                           "நாய் வாலை ஆட்டுகிறது.",
                           "สุนัขกระดิกหาง",
                           "小狗摇着尾巴。犬が尻尾を振る。",
                           "개가 꼬리를 흔든다. 👩‍🚀 🇧🇷 👍🏽"};
    SpriteList list;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const std::size_t column = i / 5;
        font.add(list, {.position = {20 + 440 * column, 16 + 42 * (i % 5)}}, lines.at(i), {.width = 400});
    }
    save_list(studio, "languages.png", list, {880, 230});
}

void chart_zoom(Studio& studio, const std::filesystem::path& font_file) {
    SpriteList list;
    for (const bool distance_field : {false, true}) {
        const Font font = Font::load(font_file, {.filter = Filter::smooth, .distance_field = distance_field});
        const float left = distance_field ? 460 : 20;
        const TextStyle style{.outline = {190, 56, 72}, .shadow = {0, 0, 0}};
        font.add(list, {.position = {left, 12}, .tint = grey}, distance_field ? "A distance field" : "Plain glyphs");
        font.add(list, {.position = {left, 70}, .scale = {8, 8}, .rotation = -0.15F, .tint = gold}, "Woof!", style);
        font.add(list, {.position = {left + 240, 180}, .scale = {2, 2}, .tint = gold.with_opacity(0.5F)}, "fading",
                 style);
    }
    save_list(studio, "text-zoom.png", list, {880, 230});
}

void chart_layouts(Studio& studio, const Font& font) {
    const Art button = studio.renderer.load(Sheet::from_image(Image({20, 20}, {120, 220, 110})));
    SpriteList list;
    const std::vector<TextRun> runs{{.text = "Press ", .sprite = button.sprite()},
                                    {" to feed "},
                                    {.text = "Biscuit", .color = gold, .size = 36},
                                    {" a "},
                                    {.text = "bone", .size = 22, .font = Font::built_in()}};
    TextLayout(font, runs).add(list, {.position = {20, 10}});

    const TextLayout name(font, "Ana مريم ");
    name.add(list, {.position = {20, 70}});
    const FloatRect caret = name.caret(2);
    add_rectangle(list, {.position = Vec2{20 + caret.x, 70 + caret.y}, .tint = gold}, {2, caret.height});

    const char* const speech = "The river is only knee deep, and you can jump the fences.";
    font.add(list, {.position = {20, 120}, .tint = grey}, speech, {.width = 300, .max_lines = 1});
    TextLayout(font, speech, {.width = 300, .align = Align::center}).add(list, {.position = {560, 60}}, 44);
    save_list(studio, "text-layouts.png", list, {880, 170});
}

void chart_styles(Studio& studio, const Font& font) {
    const auto shoot = [&](const char* caption, const Font& own, float scale, TextStyle style) {
        style.width = 190 / scale;
        style.anchor = {0.5, 0.5};
        own.add(studio.list, {.position = Studio::middle, .scale = {scale, scale}}, "Mind the dog, and shut the gate.",
                style);
        studio.shoot_list(caption);
    };
    shoot("the built-in font", studio.font, 2, {});
    shoot("centred", font, 1, {.align = Align::center});
    shoot("outlined", font, 1, {.outline = {190, 56, 72}});
    shoot("with a shadow", font, 1, {.shadow = {0, 0, 0}, .shadow_offset = {2, 2}});
    studio.save_row("text-styles.png");
}

} // namespace

void chart_text(Studio& studio, const std::filesystem::path& font_file) {
    const Font font = Font::load(font_file, {.pixel_size = 24}).with_installed_fallbacks();
    chart_languages(studio, font);
    chart_zoom(studio, font_file);
    chart_layouts(studio, font);
    chart_styles(studio, font);
}

} // namespace flipbook::charts
