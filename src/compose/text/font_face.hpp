#pragma once

#include "compose/text/ascii_tables.hpp"
#include "formats/io/load.hpp"

#include <flipbook/text.hpp>

namespace flipbook::detail {

/// A font file as it was at one load: its typeface, and what has been drawn from that.
class FontFace {
public:
    /// `kept` are the glyphs of its own sheet. `made_of` is the sheet that those are frames of, or null.
    FontFace(Load& load, const Path& name, std::unique_ptr<Typeface> typeface, std::span<const DrawnGlyphImage> kept,
             const SheetData* made_of, FontOptions options);

    [[nodiscard]] const Typeface& typeface() const { return *typeface_; }
    [[nodiscard]] const FontOptions& options() const { return options_; }
    [[nodiscard]] const Strike& own_strike() const { return own_strike_; }
    [[nodiscard]] GlyphCache& cache() { return cache_; }
    [[nodiscard]] AsciiTables& ascii() { return ascii_; }

    /// As `GlyphCache::fetch`, for keys with no covers.
    void fetch(std::span<const GlyphKey> keys, SheetId font, ListNodes& holder, std::span<const GlyphSprite*> sprites);

private:
    std::unique_ptr<Typeface> typeface_;
    FontOptions options_;
    Strike own_strike_;
    GlyphCache cache_;
    AsciiTables ascii_;
};

/// Appends the key's image. A distance field brings its other coats, which are then the same texels on the GPU.
void draw_glyph(const Typeface& typeface, GlyphKey key, std::vector<DrawnGlyphImage>& drawn);

struct LoadedFont {
    std::shared_ptr<FontFace> face;

    [[nodiscard]] const Sheet& sheet() const { return face->cache().sheet(); }
};

using FontCell = Reloadable<LoadedFont>;

} // namespace flipbook::detail
