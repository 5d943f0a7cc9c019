#pragma once

// One small font as BMFont text, XML and binary. The fuzzer starts from them too.

#include "support/samples.hpp"

#include <flipbook/text.hpp>

#include <fstream>

#ifndef FLIPBOOK_TEST_FONTS
#define FLIPBOOK_TEST_FONTS "/usr/share/fonts/truetype"
#endif

namespace flipbook::test {

constexpr const char* truetype_sample = FLIPBOOK_TEST_FONTS "/dejavu/DejaVuSans.ttf";
constexpr const char* chinese_sample = FLIPBOOK_TEST_FONTS "/wqy/wqy-microhei.ttc";
constexpr const char* emoji_sample = FLIPBOOK_TEST_FONTS "/noto/NotoColorEmoji.ttf";
constexpr const char* variable_sample = FLIPBOOK_TEST_FONTS "/inter-vf/Inter-roman.var.ttf";

inline std::string noto(const std::string& family) {
    return FLIPBOOK_TEST_FONTS "/noto/Noto" + family + "-Regular.ttf";
}

inline std::string bytes_of_file(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

inline Image font_page() {
    return drawing({"ww.w.ww", "w..ww.w"});
}

constexpr const char* bmfont_text = R"(info face="Tiny Face" size=4 charset="" padding=0,0,0,0
common lineHeight=4 base=3 scaleW=7 scaleH=2 pages=1 packed=0
page id=0 file="tiny page.png"
chars count=4
char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=2 page=0 chnl=15 letter=" "
char id=34 letter=""" x=5 y=0 width=2 height=1 xoffset=0 yoffset=0 xadvance=3 page=0
char id=65 x=0 y=0 width=2 height=2 xoffset=0 yoffset=1 xadvance=3 page=0 chnl=15
char id=233 x=3 y=0 width=2 height=2 xoffset=1 yoffset=2 xadvance=4 page=0 chnl=15
kernings count=1
kerning first=65 second=233 amount=-1
)";

constexpr const char* bmfont_xml = R"(<?xml version="1.0"?>
<font>
  <info face="Tiny Face" size="4"/>
  <common lineHeight="4" base="3" pages="1" packed="0"/>
  <chars count="4">
    <char id="32" x="0" y="0" width="0" height="0" xoffset="0" yoffset="0" xadvance="2" page="0"/>
    <char id="34" x="5" y="0" width="2" height="1" xoffset="0" yoffset="0" xadvance="3" page="0"/>
    <char id="65" x="0" y="0" width="2" height="2" xoffset="0" yoffset="1" xadvance="3" page="0"/>
    <char id="233" x="3" y="0" width="2" height="2" xoffset="1" yoffset="2" xadvance="4" page="0"/>
  </chars>
  <pages><page id="0" file="tiny page.png"/></pages>
  <kernings><kerning first="65" second="233" amount="-1"/></kernings>
</font>
)";

inline std::string bmfont_binary() {
    const auto record = [](std::initializer_list<std::pair<int, int>> fields) {
        std::string bytes;
        for (const auto& [value, length] : fields) {
            for (int i = 0; i < length; ++i) {
                bytes += static_cast<char>(value >> 8 * i);
            }
        }
        return bytes;
    };
    const auto block = [&](int kind, const std::string& bytes) {
        return record({{kind, 1}, {static_cast<int>(bytes.size()), 4}}) + bytes;
    };
    const auto glyph = [&](int id, int x, Size size, int left, int top, int advance) {
        return record({{id, 4},
                       {x, 2},
                       {0, 2},
                       {size.width, 2},
                       {size.height, 2},
                       {left, 2},
                       {top, 2},
                       {advance, 2},
                       {0, 1},
                       {15, 1}});
    };
    return "BMF\3" + block(1, record({{-4, 2}, {0, 4}, {0, 4}, {0, 4}}) + "Tiny Face" + '\0') +
           block(2, record({{4, 2}, {3, 2}, {7, 2}, {2, 2}, {1, 2}, {0, 1}, {0, 4}})) +
           block(3, std::string("tiny page.png") + '\0') +
           block(4, glyph(32, 0, {}, 0, 0, 2) + glyph(34, 5, {2, 1}, 0, 0, 3) + glyph(65, 0, {2, 2}, 0, 1, 3) +
                        glyph(233, 3, {2, 2}, 1, 2, 4)) +
           block(5, record({{65, 4}, {233, 4}, {-1, 2}}));
}

/// Loads `bytes` as tiny.fnt.
inline Font load_font(const std::string& bytes, FontOptions options = {}, const Image& page = font_page()) {
    const Files files{{"tiny.fnt", bytes}, {"tiny page.png", encoded(page)}};
    options.read_file = [&](const std::filesystem::path& path) -> std::optional<std::vector<std::byte>> {
        const std::u8string name = path.generic_u8string();
        const auto found = files.find({name.begin(), name.end()});
        if (found == files.end()) {
            return std::nullopt;
        }
        const auto view = std::as_bytes(std::span(found->second));
        return std::vector(view.begin(), view.end());
    };
    return Font::load("tiny.fnt", options);
}

} // namespace flipbook::test
