#pragma once

#include "formats/io/load.hpp"

#include <map>

namespace flipbook::detail {

struct SourceGlyph {
    Picture picture{};
    /// Where the picture's top left goes, from the pen at the top of the line.
    int x = 0;
    int y = 0;
    int advance = 0;
};

/// A bitmap font as any of its readers gives it.
struct FontSource {
    int line_height = 0;
    int baseline = 0;
    /// Of its em, or 0 if it does not say.
    int size = 0;
    std::map<char32_t, SourceGlyph> glyphs{};
    /// What the font itself shows for a character that it lacks.
    std::optional<SourceGlyph> missing{};
    std::map<std::pair<char32_t, char32_t>, int> kerning{};
    /// If its glyphs are the frames of a sheet.
    const SheetData* made_of = nullptr;
};

FontSource read_bmfont(Load& load, const File& file);

} // namespace flipbook::detail
