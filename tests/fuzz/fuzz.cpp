// One target for all readers. FLIPBOOK_FUZZ_SAMPLE names the sample to start from, and so the format to keep to.

#include "formats/io/sniff.hpp"
#include "render/atlas/sheet_store.hpp"
#include "support/font_samples.hpp"
#include "support/level_samples.hpp"

#include <flipbook/text_layout.hpp>

#include <cstdlib>
#include <fstream>

namespace flipbook::test {
namespace {

std::optional<detail::Format> wanted;
bool wants_fonts = false;
bool wants_levels = false;
/// A .meta file finds its image by its own name.
std::string input_name = "input";

detail::Format format_of(std::string_view bytes) {
    const auto view = std::as_bytes(std::span(bytes));
    return detail::sniff({"input", {view.begin(), view.end()}});
}

void use(const Sheet& sheet) {
    static_cast<void>(sheet.image(static_cast<int>(sheet.frames().size()) - 1));
    for (std::size_t clip = 0; clip < std::min<std::size_t>(sheet.clips().size(), 8); ++clip) {
        const Playback playback = sheet.play(clip, {});
        static_cast<void>(sheet.events(playback, {}, sheet.duration(playback)).next());
        static_cast<void>(sheet.frames().at(sheet.pose(playback, std::chrono::hours(1000)).frame));
    }
    const auto granted = [](auto /*size*/) { return true; };
    detail::SheetStore({1024, 16}, 1 << 20, true, {granted, granted}).add(sheet);
}

/// The input is both the font and a text to set in it.
void use_as_font(const std::string& bytes) {
    const Font font = load_font(bytes, {.limits = {.image_side = 512, .decoded_bytes = 1 << 18, .frames = 200},
                                        .distance_field = bytes.size() % 2 == 1,
                                        .cache_bytes = 1 << 16});
    SpriteList list;
    const TextStyle style{.width = static_cast<float>(bytes.size() % 50),
                          .align = Align::center,
                          .outline = black,
                          .max_lines = static_cast<int>(bytes.size() % 7)};
    const TextLayout layout(font, "\u1740\u1741\u1752 " + bytes.substr(0, 2000), style);
    layout.add(list, {.tint = white.with_opacity(bytes.size() % 3 == 0 ? 0.5F : 1)});
    static_cast<void>(layout.caret(layout.previous(layout.caret_near({9, 9}))));
    font.add(list, {}, "A label, 12");
    use(font.sheet());
}

/// The input may be a tileset, a template or a level file that another sample names.
void use_as_level(const std::string& bytes) {
    const std::string top = input_name.starts_with("sets/") ? "map.tmx"
                            : input_name == "cave.ldtkl"    ? "world.ldtk"
                                                            : input_name;
    const LevelOptions options{.level = input_name == "cave.ldtkl" ? "Cave" : "",
                               .most_cells = 1 << 16,
                               .limits = {.image_side = 512, .decoded_bytes = 1 << 18, .frames = 200}};
    Level level = load_level(top, level_samples().at(top), options, {{input_name, bytes}});
    SpriteList list;
    level.add(list, {{16, 16}, {3, 3}});
    for (std::size_t layer = 0; layer < level.layers().size(); ++layer) {
        static_cast<void>(level.shapes(layer, level.cell_at(layer, {1, 1})));
    }
    for (const LevelObject& object : level.objects()) {
        static_cast<void>(level.shapes(object));
    }
    use(level.sheet());
    level.set_tile(level.layers().size() / 2, {}, LevelTile{.flip_diagonal = true});
}

} // namespace
} // namespace flipbook::test

/// Writes the sample into the corpus, which is the last argument.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** words) {
    using namespace flipbook::test;
    if (const char* name = std::getenv("FLIPBOOK_FUZZ_SAMPLE")) {
        const Files fonts{{"text.fnt", bmfont_text},
                          {"xml.fnt", bmfont_xml},
                          {"binary.fnt", bmfont_binary()},
                          {"shaped.ttf", bytes_of_file(noto("SansBuhid"))}};
        wants_fonts = fonts.contains(name);
        wants_levels = level_samples().contains(name);
        const std::string& sample = (wants_fonts ? fonts : wants_levels ? level_samples() : samples()).at(name);
        wanted = wants_fonts || wants_levels ? std::nullopt : std::optional(format_of(sample));
        input_name = name;
        std::ofstream(std::filesystem::path((*words)[*count - 1]) / "sample", std::ios::binary) << sample;
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    using namespace flipbook::test;
    const std::string bytes(data, size);
    try {
        if (wants_fonts) {
            use_as_font(bytes);
        } else if (wants_levels) {
            use_as_level(bytes);
        } else if (!wanted || format_of(bytes) == wanted) {
            use(load_bytes(
                input_name, bytes,
                {.guess_grid = size % 4 == 0, .limits = {.image_side = 512, .decoded_bytes = 1 << 18, .frames = 200}}));
        }
    } catch (const flipbook::Error&) { // A refusal is a right answer; any other exception is not.
    }
    return 0;
}
