#include "apps/demo/town/art.hpp"

#include "apps/demo/town/game.hpp"
#include "apps/shell/open_sheet.hpp"
#include "apps/shell/text.hpp"

#include <cmath>

namespace flipbook::app::town {
namespace {

constexpr Vec2 foot{0.5, 1};

Sheet picture(std::string_view name, const SheetOptions& options = {}) {
    return art_sheet(fmt::format("town/{}.png", name), options);
}

/// Each list holds colours as 0xRRGGBB, and they are swapped in turn.
PaletteId palette_of(Renderer& renderer, std::vector<int> from, std::vector<int> to) {
    const auto color = [](int rgb) {
        return Color{static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
                     static_cast<std::uint8_t>(rgb)};
    };
    std::vector<ColorSwap> swaps(to.size());
    std::transform(to.begin(), to.end(), from.begin(), swaps.begin(), [&](int wanted, int drawn) {
        return ColorSwap{color(drawn), color(wanted)};
    });
    return renderer.add_palette(swaps);
}

std::vector<PaletteId> coat_palettes(Renderer& renderer) {
    // The coat, its shade and its patches.
    constexpr std::array<std::array<int, 3>, 11> furs{{{0xd9934a, 0xa8652f, 0xfff0d4},
                                                       {0xf7f3ec, 0x4a4252, 0xffffff},
                                                       {0x544c60, 0x3d3648, 0xd9a066},
                                                       {0x8a5638, 0x5f3828, 0xe8c49c},
                                                       {0xf2cf8a, 0xd9a55a, 0xfff6dd},
                                                       {0x9aa3b5, 0x666e85, 0xffffff},
                                                       {0xc4623a, 0x8f3f2e, 0xc4623a},
                                                       {0xf7f3ec, 0xb9773f, 0xf7f3ec},
                                                       {0x544c60, 0x3d3648, 0xffffff},
                                                       {0xe8d8c4, 0xbfa690, 0xfffaf0},
                                                       {0xb98f5e, 0x4a4252, 0xe8c49c}}};
    std::vector<PaletteId> palettes;
    for (const int collar : {0xe0434f, 0x4a7fe0, 0x3fc1a0, 0xb565e0}) {
        for (const std::array<int, 3>& fur : furs) {
            palettes.push_back(
                palette_of(renderer, {0xd9934a, 0xa8652f, 0xfff0d4, 0xe0434f}, {fur[0], fur[1], fur[2], collar}));
        }
    }
    return palettes;
}

std::vector<std::array<PaletteId, 2>> roof_palettes(Renderer& renderer) {
    constexpr std::array<std::array<int, 3>, 4> tiles{{{0x4f7fb5, 0x3a578c, 0x74a6d1},
                                                       {0xc8553f, 0x963a3c, 0xe47c55},
                                                       {0x4a9c88, 0x336f6b, 0x74c2a0},
                                                       {0x9a62a8, 0x6f4585, 0xbf86c2}}};
    const std::vector drawn{0xc8553f, 0x963a3c, 0xe47c55, 0x8fc4dd};
    std::vector<std::array<PaletteId, 2>> palettes(tiles.size());
    std::transform(tiles.begin(), tiles.end(), palettes.begin(), [&](const std::array<int, 3>& roof) {
        return std::array{palette_of(renderer, drawn, {roof[0], roof[1], roof[2]}),
                          palette_of(renderer, drawn, {roof[0], roof[1], roof[2], 0xffe27a})};
    });
    return palettes;
}

/// Rows take the clips' names in turn, and start again if there are fewer rows.
Sheet with_views(const Sheet& sheet) {
    std::vector<Clip> clips;
    for (const char* name : {"down", "side", "up", "carry-down", "carry-side", "carry-up"}) {
        clips.push_back(sheet.clips()[clips.size() % static_cast<std::size_t>(sheet.grid().rows)]);
        clips.back().name = name;
    }
    return sheet.with_clips(std::move(clips));
}

Sheet person_sheet() {
    const Sheet sheet = with_views(picture("person", {.grid = {18, 26}, .fps = 8, .anchor = foot}));
    std::vector<Frame> frames = sheet.frames();
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const int head = i % 2 == 0 ? 4 : 3;
        frames[i].boxes = {{"head", {9, head, 0, 0}}};
        for (int bone = 0; bone < most_bones_carried; ++bone) {
            frames[i].boxes.push_back({message("load ", bone), {9 + bone % 2, head - 5 - 4 * bone, 0, 0}});
        }
    }
    return sheet.with_frames(std::move(frames));
}

Sheet disc_sheet() {
    constexpr int side = 128;
    Image image({side, side});
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const Vec2 from_middle = Vec2{x, y} - Vec2{side - 1, side - 1} / 2;
            image.at(x, y) =
                Color{255, 255, 255}.with_opacity((side + 1) / 2.0F - std::hypot(from_middle.x, from_middle.y));
        }
    }
    return Sheet::from_image(std::move(image), {.filter = Filter::linear});
}

} // namespace

TownArt::TownArt(Renderer& renderer, const Sheet& dog_sheet)
    : font(Font::built_in({.distance_field = true}).with_installed_fallbacks()),
      panel(picture("panel"), {.borders = Borders{6, 6, 6, 6}}), bone(renderer.load(picture("bone"))),
      heart(renderer.load(picture("heart"))), blob(renderer.load(picture("blob"))),
      glow(renderer.load(picture("glow"))), ripple(renderer.load(picture("ripple", {.grid = {24, 8}, .fps = 4}))),
      disc(renderer.load(disc_sheet())), dog(renderer.load(dog_sheet)),
      dog_scale(std::min(
          22 / static_cast<float>(std::max(dog_sheet.frames()[0].size.width, dog_sheet.frames()[0].size.height)),
          1.0F)),
      person(renderer.load(person_sheet())), coats(coat_palettes(renderer)), roofs(roof_palettes(renderer)),
      autumn(palette_of(renderer, {0x2f6b47, 0x458f4b, 0x6db457}, {0xa8502f, 0xd98236, 0xf2b54a})),
      blossom(palette_of(renderer, {0x2f6b47, 0x458f4b, 0x6db457}, {0xb85c8a, 0xe88fb0, 0xffc6d6})),
      shopkeeper(palette_of(renderer, {0x6b3f2a, 0x4a7fe0, 0x3a5cb0}, {0xd9d4e0, 0xfff6ea, 0xe0434f})) {
    outfit.push_back({renderer.load(with_views(picture("hat", {.grid = {18, 8}}))), "head"});
    for (int index = 0; index < most_bones_carried; ++index) {
        outfit.push_back({bone, message("load ", index)});
    }
}

} // namespace flipbook::app::town
