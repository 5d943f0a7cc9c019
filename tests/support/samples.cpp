#include "support/samples.hpp"

#include <gif_lib.h>

#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image_write.h>

namespace flipbook::test {
namespace {

/// Four pictures on a 3×1 canvas, with each kind of disposal.
std::string sample_gif() {
    std::string bytes;
    const auto write = [](GifFileType* gif, const GifByteType* data, int count) {
        static_cast<std::string*>(gif->UserData)->append(data, data + count);
        return count;
    };
    GifFileType* gif = EGifOpen(&bytes, write, nullptr);
    EGifSetGifVersion(gif, true);
    std::array<GifColorType, 4> colors{{{0, 0, 0}, {255, 0, 0}, {0, 255, 0}, {0, 0, 255}}};
    const ColorMapObject palette{4, 2, false, colors.data()};
    EGifPutScreenDesc(gif, 3, 1, 2, 0, &palette);
    const auto put = [&](int x, std::vector<GifPixelType> line, int disposal, int delay) {
        const GraphicsControlBlock control{disposal, false, delay, 0};
        std::array<GifByteType, 4> block{};
        EGifGCBToExtension(&control, block.data());
        EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, 4, block.data());
        EGifPutImageDesc(gif, x, 0, static_cast<int>(line.size()), 1, false, nullptr);
        EGifPutLine(gif, line.data(), static_cast<int>(line.size()));
    };
    put(0, {1, 1, 0}, DISPOSE_DO_NOT, 5);
    put(1, {2, 2}, DISPOSE_PREVIOUS, 0);
    put(0, {3}, DISPOSE_BACKGROUND, 20);
    put(2, {2}, DISPOSE_DO_NOT, 2);
    EGifCloseFile(gif, nullptr);
    return bytes;
}

std::string sample_aseprite() {
    return Ase({4, 3}, 32, 3)
        .palette({red, green}, false)
        .tileset({1, 1}, drawing({".", "r"}))
        .layer("group", {.type = 1})
        .layer("ink", {.depth = 1, .blend = 2})
        .layer("map", {.type = 2})
        .tag("walk", 0, 1, 2, 3)
        .slice("hit", 0, {1, 1, 2, 2}, 1, 1)
        .cel(1, drawing({"rg", "b."}), {.raw = true})
        .tiles(2, {2, 1}, {0, 1})
        .frame(50)
        .link(1, 0)
        .frame(70)
        .cel(1, drawing({"w"}))
        .bytes();
}

} // namespace

Image drawing(std::initializer_list<std::string_view> rows) {
    Image image;
    image.size = {static_cast<int>(rows.begin()->size()), static_cast<int>(rows.size())};
    for (const std::string_view row : rows) {
        for (const char letter : row) {
            image.pixels.push_back(
                std::array{clear, red, green, blue, white, black}.at(std::string_view(".rgbwk").find(letter)));
        }
    }
    return image;
}

std::string encoded(const Image& image, std::string_view format) {
    std::string bytes;
    const auto write = [](void* out, void* data, int count) {
        static_cast<std::string*>(out)->append(static_cast<char*>(data), count);
    };
    const auto [width, height] = image.size;
    if (format == "png") {
        stbi_write_png_to_func(write, &bytes, width, height, 4, image.pixels.data(), 0);
    } else if (format == "jpg") {
        stbi_write_jpg_to_func(write, &bytes, width, height, 4, image.pixels.data(), 95);
    } else {
        (format == "bmp" ? stbi_write_bmp_to_func : stbi_write_tga_to_func)(write, &bytes, width, height, 4,
                                                                            image.pixels.data());
    }
    return bytes;
}

// The ink upright; turned clockwise, as JSON and XML atlases store it; and turned the other way, as libGDX does.
Image sample_page() {
    return drawing({"rgb.wr.b.", "wk..kg.gk", ".....b.rw"});
}

Image sample_frame(int index) {
    return index == 0 ? drawing({"rgb", "wk."}) : drawing({".....", ".....", ".rgb.", ".wk..", ".....", "....."});
}

Sheet load_bytes(const std::string& name, const std::string& bytes, SheetOptions options, const Files& others) {
    static const std::string page = encoded(sample_page());
    options.read_file = [&](const std::filesystem::path& path) -> std::optional<std::vector<std::byte>> {
        const auto other = others.find(path.string());
        const std::string* found = path == name            ? &bytes
                                   : other != others.end() ? &other->second
                                   : path == "page.png"    ? &page
                                                           : nullptr;
        if (found == nullptr) {
            return std::nullopt;
        }
        const auto view = std::as_bytes(std::span(*found));
        return std::vector(view.begin(), view.end());
    };
    return Sheet::load(name, options);
}

const Files& samples() {
    static const Files files{
        {"still.png", encoded(sample_page())},
        {"still.bmp", encoded(sample_page(), "bmp")},
        {"still.tga", encoded(sample_page(), "tga")},
        {"still.jpg", encoded(Image({8, 8}, red), "jpg")},
        {"moving.gif", sample_gif()},
        {"layers.aseprite", sample_aseprite()},
        {"hash.json", R"({"frames": {
"run_1.png": {"frame": {"x": 0, "y": 0, "w": 3, "h": 2}, "pivot": {"x": 0, "y": 1}},
"run_2.png": {"frame": {"x": 4, "y": 0, "w": 3, "h": 2}, "rotated": true, "trimmed": true,
  "spriteSourceSize": {"x": 1, "y": 2, "w": 3, "h": 2}, "sourceSize": {"w": 5, "h": 6}}},
"animations": {"run": ["run_1.png", "run_2.png"]},
"meta": {"image": "page.png", "size": {"w": 9, "h": 3}}})"},
        {"phaser.json", R"({"textures": [
{"image": "page.png", "frames": [{"filename": "run_1", "frame": {"x": 0, "y": 0, "w": 3, "h": 2}}]},
{"image": "page.png", "frames": [{"filename": "run_2", "frame": {"x": 4, "y": 0, "w": 3, "h": 2}, "rotated": true,
  "spriteSourceSize": {"x": 1, "y": 2, "w": 3, "h": 2}, "sourceSize": {"w": 5, "h": 6}}]}]})"},
        {"aseprite.json", R"({"frames": [
{"filename": "a 0.ase", "frame": {"x": 0, "y": 0, "w": 3, "h": 2}, "duration": 40},
{"filename": "a 1.ase", "frame": {"x": 0, "y": 0, "w": 3, "h": 2}, "duration": 250,
  "spriteSourceSize": {"x": 1, "y": 2, "w": 3, "h": 2}, "sourceSize": {"w": 5, "h": 6}}],
"meta": {"image": "page.png",
"frameTags": [{"name": "run", "from": 0, "to": 1, "direction": "pingpong_reverse", "repeat": "3"}],
"slices": [{"name": "hit",
  "keys": [{"frame": 1, "bounds": {"x": 1, "y": 2, "w": 3, "h": 2}, "pivot": {"x": 2, "y": 1}}]}]}})"},
        {"starling.xml", R"(<?xml version="1.0"?>
<TextureAtlas imagePath="page.png">
<SubTexture name="run0001" x="0" y="0" width="3" height="2"/>
<SubTexture name="run0002" x="4" y="0" width="2" height="3" rotated="true"
  frameX="-1" frameY="-2" frameWidth="5" frameHeight="6"/>
</TextureAtlas>)"},
        {"old.atlas",
         "\npage.png\nsize: 9, 3\nformat: RGBA8888\nrun\n  rotate: false\n  xy: 0, 0\n  size: 3, 2\n  index: 1\n"
         "run\n  rotate: true\n  xy: 7, 0\n  size: 3, 2\n  orig: 5, 6\n  offset: 1, 2\n  index: 2\n"},
        {"new.atlas", "page.png\nsize:9,3\nrun\nindex:1\nbounds:0,0,3,2\n\npage.png\nsize:9,3\nrun\nindex:2\nbounds:7,"
                      "0,3,2\noffsets:1,2,5,6\nrotate:90\n"},
        {"page.flipbook", R"({"flipbook": {"version": 1, "image": "page.png", "grid": {"columns": 3}, "fps": 12,
"frames": [{"index": 1, "name": "b", "pivot": [1, 2], "boxes": [{"name": "hit", "rect": [0, 0, 2, 2]}]}],
"clips": [{"name": "run", "row": 0, "durations": [10, "1/15", 30], "markers": [{"name": "step", "frame": 1}]}]}})"},
    };
    return files;
}

} // namespace flipbook::test
