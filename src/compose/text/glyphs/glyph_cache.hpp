#pragma once

#include "base/list_nodes.hpp"
#include "compose/text/glyphs/glyph_image.hpp"
#include "sheet/art_cell.hpp"

#include <list>
#include <mutex>
#include <unordered_map>

namespace flipbook::detail {

struct GlyphKey {
    std::uint32_t glyph = 0;
    /// As `Strike::size`.
    std::uint16_t size = 0;
    /// How many steps of its strike it is moved to the right.
    std::uint8_t phase = 0;
    Coat coat = Coat::letter;
    /// If it is cut by covers, a hash of those.
    std::uint64_t covers = 0;

    [[nodiscard]] std::uint64_t hash() const;
    bool operator==(const GlyphKey&) const = default;
};

/// A step of a hash of several numbers.
constexpr std::uint64_t mixed_into(std::uint64_t hash, std::uint64_t number) {
    const std::uint64_t product = (hash ^ number) * 0x9E3779B97F4A7C15;
    return product ^ product >> 29;
}

/// A glyph as a frame of some art, with the pen as its pivot.
struct GlyphSprite {
    SheetId sheet{};
    Playback playback{};
    GlyphImage image{};
};

struct DrawnGlyphImage {
    GlyphKey key;
    GlyphImage image;
};

/// A sheet with a frame for each of these that has ink, in turn.
SheetData frames_for(std::span<const DrawnGlyphImage> glyphs, std::string source, std::optional<Filter> filter);

/// A font's glyphs as art. Those that are first needed together become a page, which is art of its own and never
/// changes. So whatever keeps art alive, sends it, frees it or restores it does the same for glyphs.
class GlyphCache {
public:
    /// Appends the image for the key at that index, and any others that come with it.
    using Draw = std::function<void(std::size_t index, std::vector<DrawnGlyphImage>& drawn)>;

    /// The sheet is from `frames_for`. Its glyphs are the font's own art, and are never dropped.
    GlyphCache(const Sheet& own, std::span<const DrawnGlyphImage> glyphs, std::int64_t most_bytes);

    /// Gives `sprites` one for each key. They are valid while `holder` keeps its art. `font` is the art of `sheet()`.
    void fetch(std::span<const GlyphKey> keys, const Draw& draw, SheetId font, ListNodes& holder,
               std::span<const GlyphSprite*> sprites);

    [[nodiscard]] const Sheet& sheet() const { return own_; }
    [[nodiscard]] std::int64_t bytes();

private:
    struct Page {
        /// Null if none of its glyphs has ink.
        std::shared_ptr<ArtCell> art;
        std::vector<GlyphKey> keys;
        std::int64_t bytes = 0;
        std::uint64_t last_fetch = 0;
    };
    struct Entry {
        GlyphSprite sprite;
        /// Null in the font's own sheet.
        Page* page;
    };
    struct Hash {
        std::size_t operator()(const GlyphKey& key) const { return static_cast<std::size_t>(key.hash()); }
    };

    void enter(std::span<const DrawnGlyphImage> glyphs, const Sheet* sheet, Page* page);
    void add_page(std::vector<DrawnGlyphImage>& glyphs, SheetId font);
    void draw_missing(std::span<const GlyphKey> keys, const Draw& draw, SheetId font);
    void drop_unused();

    std::mutex mutex_;
    Sheet own_;
    std::unordered_map<GlyphKey, Entry, Hash> entries_;
    std::list<Page> pages_;
    std::int64_t most_bytes_;
    std::int64_t bytes_ = 0;
    std::uint64_t fetches_ = 0;
};

} // namespace flipbook::detail
