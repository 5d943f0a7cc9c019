// Draws the manual's three pictures of text, with no window: text_charts FONT [FOLDER]

#include <flipbook/compose.hpp>
#include <flipbook/flipbook.hpp>
#include <flipbook/window.hpp>

#include <cstdio>

using namespace flipbook;

namespace {

constexpr Color night{36, 40, 52};
constexpr Color gold{255, 204, 92};
constexpr Color grey{160, 168, 184};

void save(const SpriteList& list, Size size, const std::filesystem::path& file) {
    Headless target({.size = size});
    Renderer renderer(target.loader());
    target.clear(night);
    renderer.draw(list, ortho(size), {});
    save_png(target.read(), file);
}

void chart_languages(const Font& font, const std::filesystem::path& file) {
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
    save(list, {880, 230}, file);
}

void chart_zoom(const std::filesystem::path& font_file, const std::filesystem::path& file) {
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
    save(list, {880, 230}, file);
}

void chart_layouts(const Font& font, const std::filesystem::path& file) {
    Headless target({.size = {1, 1}});
    Renderer renderer(target.loader());
    const Art button = renderer.load(Sheet::from_image(Image({20, 20}, {120, 220, 110})));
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
    save(list, {880, 170}, file);
}

} // namespace

int main(int count, char** words) {
    if (count < 2) {
        std::fputs("usage: text_charts FONT [FOLDER]\n", stderr);
        return 2;
    }
    const std::filesystem::path folder = count > 2 ? words[2] : ".";
    const Font font = Font::load(words[1], {.pixel_size = 24}).with_installed_fallbacks();
    chart_languages(font, folder / "languages.png");
    chart_zoom(words[1], folder / "text-zoom.png");
    chart_layouts(font, folder / "text-layouts.png");
}
