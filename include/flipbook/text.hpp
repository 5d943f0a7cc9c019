#pragma once

// Needs a library built with FLIPBOOK_READERS, as it is by default.

#include <flipbook/sprite_list.hpp>

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace flipbook {

namespace detail {
class FontChain;
} // namespace detail

/// How a font is made.
struct FontOptions {
    /// TrueType: the height of the em square in pixels, 1 to 1024.
    int pixel_size = 16;
    /// TrueType: characters to draw at once and keep, in UTF-8. Any other is drawn when a text first needs it.
    std::string characters{};
    /// How thick `TextStyle::outline` is, 0 to 16 pixels. With 0 there is no outline.
    int outline_width = 1;
    /// A grid: each glyph is as wide as its ink, and not as its cell.
    bool proportional = false;
    /// This, `read_file` and `root` are as in `SheetOptions`.
    Limits limits{};
    FileReader read_file{};
    std::filesystem::path root{};
    /// For its letters, in place of `DrawOptions::filter`. A font from a grid has its sheet's, unless this is given.
    std::optional<Filter> filter{};
    /// TrueType: its letters stay sharp at any scale and rotation, whatever the filter.
    bool distance_field = false;
    /// A variable font: from 1 to 1000, where 400 is regular and 700 is bold.
    int weight = 400;
    /// A collection: which of its fonts, from 0.
    int face = 0;
    /// TrueType: a tag such as "ja" or "sr", for a font whose letters differ between languages.
    std::string language{};
    /// Past this, the glyphs that have been unused for longest are dropped. Those that a list or a crowd holds stay.
    std::int64_t cache_bytes = std::int64_t{32} << 20;
};

/// How lines of text are lined up: on the `left`, in the `center` or on the `right`; or at the `start` or the `end`,
/// which in Arabic and Hebrew are the right and the left.
enum class Align : std::uint8_t { left, center, right, start, end };

/// Which way a paragraph runs: as its `first_letter` does, `left_to_right` or `right_to_left`.
enum class TextDirection : std::uint8_t { first_letter, left_to_right, right_to_left };

/// How text is set. Lengths are in the font's pixels, before the sprite's scale.
struct TextStyle {
    /// Lines are broken to fit this width.
    std::optional<float> width{};
    /// Within `width`, or else within the longest line.
    Align align = Align::start;
    /// The point of the text that sits on the sprite's position, as a fraction of its size.
    Vec2 anchor{};
    /// Added between lines, as `letter_spacing` is between letters.
    float line_spacing = 0;
    float letter_spacing = 0;
    /// The colours of an outline and of a `shadow`. Neither is drawn while it is transparent.
    Color outline{0, 0, 0, 0};
    Color shadow{0, 0, 0, 0};
    /// From the text to its shadow.
    Vec2 shadow_offset{1, 1};
    /// In pixels, up to 1024, in place of the font's own `size`. Other lengths stay as they are.
    int size = 0;
    /// If above 0, text past this many lines is cut off, and an ellipsis ends the last.
    int max_lines = 0;
    /// It orders the parts of a line that run different ways.
    TextDirection direction = TextDirection::first_letter;
};

/// A typeface, with any others that it falls back on. It is cheap to copy and safe on any thread, and frees and reloads
/// as `Art` does.
class FLIPBOOK_API Font {
public:
    /// A white pixel font for the languages that are written in Latin letters. Its capitals are 7 pixels high.
    static Font built_in(const FontOptions& options = {});
    /// A BMFont file; or with FLIPBOOK_FREETYPE, a TrueType or OpenType one.
    static Font load(const std::filesystem::path& path, const FontOptions& options = {});
    /// The pages of a BMFont come from `options.read_file`.
    static Font from_memory(std::span<const std::byte> bytes, const FontOptions& options = {});
    /// `characters` has one for each of the sheet's frames in turn, in UTF-8. Line breaks in it are passed over.
    static Font from_grid(const Sheet& sheet, std::string_view characters, const FontOptions& options = {});

    /// A font that takes from the other what this one lacks.
    [[nodiscard]] Font with_fallback(const Font& other) const;
    /// Likewise, after all others, from the fonts that are installed on the player's machine. They get this font's
    /// options. Without FLIPBOOK_FREETYPE it finds none.
    [[nodiscard]] Font with_installed_fallbacks() const;

    /// The glyphs that it was loaded with: all of a bitmap font's, and a TrueType font's `characters`.
    [[nodiscard]] const Sheet& sheet() const;
    /// In pixels: its `pixel_size`, the size that a BMFont states, or else its line height.
    [[nodiscard]] int size() const;
    /// From one line to the next, in pixels.
    [[nodiscard]] int line_height() const;
    /// From the top of a line.
    [[nodiscard]] int baseline() const;
    /// If neither it nor a fallback has the character, a box is drawn in its place.
    [[nodiscard]] bool has(char32_t character) const;
    /// The pixels of the glyphs that it has drawn on demand and still keeps, without its fallbacks'.
    [[nodiscard]] std::int64_t cached_bytes() const;

    /// The width of the longest line, and the height of all. Spaces at the very end of the text count.
    [[nodiscard]] Vec2 measure(std::string_view text, const TextStyle& style = {}) const;
    /// Adds a sprite for each glyph of UTF-8 text. The tint is the colour of the letters. `like.sheet` is not used.
    /// Text of over 16 MiB throws `over_limit`.
    void add(SpriteList& list, const Sprite& like, std::string_view text, const TextStyle& style = {}) const;

    // Declared so that a move copies too, and leaves no empty font behind.
    Font(const Font&) = default;
    Font& operator=(const Font&) = default;

private:
    friend struct detail::Access;
    explicit Font(std::shared_ptr<detail::FontChain> chain) : state_(std::move(chain)) {}
    std::shared_ptr<detail::FontChain> state_;
};

/// For the characters that GLFW, raylib and SFML report as they are typed. A number that is no character gives U+FFFD.
FLIPBOOK_API std::string to_utf8(char32_t character);

} // namespace flipbook
