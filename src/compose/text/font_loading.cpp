// The members of Font that make one.

#include "compose/text/bitmap_typeface.hpp"
#include "compose/text/built_in_font.hpp"
#include "compose/text/characters.hpp"
#include "compose/text/font_chain.hpp"
#include "compose/text/truetype/truetype.hpp"

namespace flipbook {

using namespace detail;

namespace {

void require_range(const Path& name, const char* option, std::int64_t value, std::int64_t least, std::int64_t most) {
    if (value < least || value > most) {
        fail(ErrorCode::invalid_argument, name, ": ", option, " must be ", least, " to ", most, ", not ", value);
    }
}

template <class Read> LoadedFont font_from(const Path& name, const FontOptions& options, Read read) {
    require_range(name, "outline_width", options.outline_width, 0, 16);
    require_range(name, "weight", options.weight, 1, 1000);
    require_range(name, "cache_bytes", options.cache_bytes, 0, INT64_MAX);
    try {
        const SheetOptions reading{.limits = options.limits, .read_file = options.read_file, .root = options.root};
        Load load(reading);
        load.add_given(name);
        return {read(load)};
    } catch (const std::bad_alloc&) {
        fail(ErrorCode::over_limit, name, ": ran out of memory while loading it");
    }
}

std::shared_ptr<FontFace> bitmap_face(Load& load, const Path& name, FontSource source, const FontOptions& options) {
    const SheetData* const made_of = source.made_of;
    auto typeface = std::make_unique<BitmapTypeface>(std::move(source), options.outline_width);
    const std::vector<DrawnGlyphImage> glyphs = typeface->all_glyphs();
    return std::make_shared<FontFace>(load, name, std::move(typeface), glyphs, made_of, options);
}

bool is_truetype(std::string_view bytes) {
    using namespace std::string_view_literals;
    constexpr std::array signatures{"\0\1\0\0"sv, "OTTO"sv, "true"sv, "ttcf"sv, "wOFF"sv};
    return std::find(signatures.begin(), signatures.end(), bytes.substr(0, 4)) != signatures.end();
}

std::shared_ptr<FontFace> read_font(Load& load, File file, const FontOptions& options) {
    if (!is_truetype(file.chars())) {
        return bitmap_face(load, file.path, read_bmfont(load, file), options);
    }
    require_range(file.path, "pixel_size", options.pixel_size, 1, largest_text_size);
#ifdef FLIPBOOK_FREETYPE
    return read_truetype(load, std::move(file), options);
#else
    fail(ErrorCode::unsupported, file.path,
         ": this is a TrueType or OpenType font, and flipbook was built without FLIPBOOK_FREETYPE");
#endif
}

FontSource read_grid(const SheetData& sheet, std::string_view text, bool proportional) {
    FontSource font;
    font.made_of = &sheet;
    std::size_t frame = 0;
    std::map<int, int> glyphs_by_bottom;
    for (const char32_t character : characters_of(text)) {
        if (character == '\n' || character == '\r') {
            continue;
        }
        if (frame == sheet.frames.size()) {
            fail(ErrorCode::invalid_argument, sheet.source, ": there are more characters than its ",
                 counted(frame, "frame"));
        }
        const Picture& picture = sheet.pictures[frame++];
        const Rect ink = picture.stored;
        const int own_width = is_empty(ink) ? (picture.size.width + 1) / 2 : ink.width + 1;
        // The first of two counts, so that spaces can stand for cells that are not used.
        font.glyphs.try_emplace(character, SourceGlyph{picture, proportional ? -ink.x : 0, 0,
                                                       proportional ? own_width : picture.size.width});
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

LoadedFont font_of_file(const Path& path, const FontOptions& options) {
    return font_from(path, options, [&](Load& load) { return read_font(load, load.read(path), options); });
}

LoadedFont font_of_grid(const Sheet& sheet, std::string_view characters, const FontOptions& options) {
    const SheetData& data = Access::data(sheet);
    const Path name = path_from(data.source);
    return font_from(name, options, [&](Load& load) {
        return bitmap_face(load, name, read_grid(data, characters, options.proportional), options);
    });
}

std::shared_ptr<FontChain> chain_of(LoadedFont font, FontCell::Make make_again = std::identity()) {
    return std::make_shared<FontChain>(std::vector{FontCell::make(std::move(font), std::move(make_again))}, false);
}

} // namespace

Font Font::built_in(const FontOptions& options) {
    const Path name = "(built-in font)";
    return Font(chain_of(
        font_from(name, options, [&](Load& load) { return bitmap_face(load, name, built_in_font(), options); })));
}

Font Font::load(const std::filesystem::path& path, const FontOptions& options) {
    FontOptions same = options;
    same.root = anchored(options.root);
    return Font(chain_of(font_of_file(path, options), [again = anchored(path), same](const LoadedFont& /*old*/) {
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
    return Font(chain_of(font_from(name, options, read)));
}

Font Font::from_grid(const Sheet& sheet, std::string_view characters, const FontOptions& options) {
    return Font(chain_of(font_of_grid(sheet, characters, options),
                         [sheet, options, kept = std::string(characters)](const LoadedFont& /*old*/) {
                             return font_of_grid(reloaded(sheet), kept, options);
                         }));
}

} // namespace flipbook
