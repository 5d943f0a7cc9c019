// The members of Font that make one.

#include "compose/text/built_in_font.hpp"
#include "compose/text/characters.hpp"
#include "compose/text/font_data.hpp"
#include "sheet/art_cell.hpp"

#include <set>

namespace flipbook {

using namespace detail;

namespace {

template <class Read> FontData font_from(const Path& name, const FontOptions& options, Read read) {
    constexpr int widest_outline = 16;
    if (options.outline_width < 0 || options.outline_width > widest_outline) {
        fail(ErrorCode::invalid_argument, name, ": outline_width must be 0 to ", widest_outline, ", not ",
             options.outline_width);
    }
    try {
        const SheetOptions reading{.limits = options.limits, .read_file = options.read_file, .root = options.root};
        Load load(reading);
        load.add_given(name);
        FontSource source = read(load);
        return {load, name, std::move(source), options};
    } catch (const std::bad_alloc&) {
        fail(ErrorCode::over_limit, name, ": ran out of memory while loading it");
    }
}

bool is_truetype(std::string_view bytes) {
    using namespace std::string_view_literals;
    constexpr std::array signatures{"\0\1\0\0"sv, "OTTO"sv, "true"sv, "ttcf"sv, "wOFF"sv};
    return std::find(signatures.begin(), signatures.end(), bytes.substr(0, 4)) != signatures.end();
}

[[maybe_unused]] std::u32string wanted_characters(const FontOptions& options) {
    std::vector<std::int32_t> room;
    const std::span<const std::int32_t> given = characters_of(options.characters, room);
    std::set<char32_t> wanted(given.begin(), given.end());
    // Latin, Greek, Cyrillic, punctuation, currencies and arrows.
    constexpr std::array<std::pair<char32_t, char32_t>, 9> usual{{{0x21, 0x7E},
                                                                  {0xA0, 0x17F},
                                                                  {0x218, 0x21B},
                                                                  {0x384, 0x3CE},
                                                                  {0x400, 0x45F},
                                                                  {0x490, 0x491},
                                                                  {0x2010, 0x203A},
                                                                  {0x20AC, 0x20AC},
                                                                  {0x2190, 0x2193}}};
    for (const auto& [first, last] : usual) {
        for (char32_t character = first; given.empty() && character <= last; ++character) {
            wanted.insert(character);
        }
    }
    wanted.insert(U' ');
    return {wanted.begin(), wanted.end()};
}

FontSource read_font(Load& load, const File& file, const FontOptions& options) {
    constexpr int largest_size = 1024;
    if (!is_truetype(file.chars())) {
        return read_bmfont(load, file);
    }
    if (options.pixel_size < 1 || options.pixel_size > largest_size) {
        fail(ErrorCode::invalid_argument, file.path, ": pixel_size must be 1 to ", largest_size, ", not ",
             options.pixel_size);
    }
#ifdef FLIPBOOK_FREETYPE
    return read_truetype(load, file, options.pixel_size, wanted_characters(options));
#else
    fail(ErrorCode::unsupported, file.path,
         ": this is a TrueType or OpenType font, and flipbook was built without FLIPBOOK_FREETYPE");
#endif
}

FontSource read_grid(const SheetData& sheet, std::string_view text, bool proportional) {
    std::vector<std::int32_t> room;
    FontSource font;
    font.made_of = &sheet;
    std::size_t frame = 0;
    std::map<int, int> glyphs_by_bottom;
    for (const std::int32_t character : characters_of(text, room)) {
        if (character == '\n' || character == '\r') {
            continue;
        }
        if (frame == sheet.frames.size()) {
            fail(ErrorCode::invalid_argument, sheet.source, ": there are more characters than its ", frame, " frames");
        }
        const Picture& picture = sheet.pictures[frame++];
        const Rect ink = picture.stored;
        const int own_width = is_empty(ink) ? (picture.size.width + 1) / 2 : ink.width + 1;
        // The first of two counts, so that spaces can stand for cells that are not used.
        font.glyphs.try_emplace(
            static_cast<char32_t>(character),
            SourceGlyph{picture, proportional ? -ink.x : 0, 0, proportional ? own_width : picture.size.width});
        font.line_height = std::max(font.line_height, picture.size.height);
        glyphs_by_bottom[ink.y + ink.height] += is_empty(ink) ? 0 : 1;
    }
    if (frame == 0) {
        fail(ErrorCode::invalid_argument, sheet.source, ": a font needs at least one character");
    }
    // Most glyphs stand on the baseline.
    const auto fewer = [](const auto& a, const auto& b) { return a.second < b.second; };
    font.baseline = std::max_element(glyphs_by_bottom.begin(), glyphs_by_bottom.end(), fewer)->first;
    return font;
}

FontData font_of_file(const Path& path, const FontOptions& options) {
    return font_from(path, options, [&](Load& load) { return read_font(load, load.read(path), options); });
}

FontData font_of_grid(const Sheet& sheet, std::string_view characters, const FontOptions& options) {
    const SheetData& data = Access::data(sheet);
    return font_from(path_from(data.source), options,
                     [&](Load& /*load*/) { return read_grid(data, characters, options.proportional); });
}

} // namespace

Font Font::built_in(const FontOptions& options) {
    return Font(Cell::make(font_from("(built-in font)", options, [](Load& /*load*/) { return built_in_font(); }),
                           std::identity()));
}

Font Font::load(const std::filesystem::path& path, const FontOptions& options) {
    FontOptions same = options;
    same.root = anchored(options.root);
    return Font(Cell::make(font_of_file(path, options), [again = anchored(path), same](const FontData& /*old*/) {
        return font_of_file(again, same);
    }));
}

Font Font::from_memory(std::span<const std::byte> bytes, const FontOptions& options) {
    const Path name = "(memory)";
    const auto read = [&](Load& load) {
        load.keep_off_disk();
        load.count_file(name, std::ssize(bytes));
        return read_font(load, {name, {bytes.begin(), bytes.end()}}, options);
    };
    return Font(Cell::make(font_from(name, options, read), std::identity()));
}

Font Font::from_grid(const Sheet& sheet, std::string_view characters, const FontOptions& options) {
    return Font(Cell::make(font_of_grid(sheet, characters, options),
                           [sheet, options, kept = std::string(characters)](const FontData& /*old*/) {
                               return font_of_grid(reloaded(sheet), kept, options);
                           }));
}

} // namespace flipbook
