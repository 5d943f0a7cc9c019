#pragma once

// One small font as BMFont text and XML. The fuzzer starts from them too.

#include "support/samples.hpp"

#include <flipbook/text.hpp>

namespace flipbook::test {

constexpr const char* truetype_sample = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";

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
