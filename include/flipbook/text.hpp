#pragma once

// Needs a library built with FLIPBOOK_READERS, as it is by default.

#include <flipbook/sprite_list.hpp>

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace flipbook {

namespace detail {
struct FontData;
template <class Data> class Reloadable;
} // namespace detail

/// How a font is made.
struct FontOptions {
    /// TrueType: the height of the em square in pixels, 1 to 1024.
    int pixel_size = 16;
    /// TrueType: the characters to keep, in UTF-8. If empty: Latin, Greek, Cyrillic and common signs.
    std::string characters{};
    /// How thick `TextStyle::outline` is, 0 to 16 pixels. With 0 the sheet is half the size, and there is no outline.
    int outline_width = 1;
    /// A grid: each glyph is as wide as its ink, and not as its cell.
    bool proportional = false;
    /// This, `read_file` and `root` are as in `SheetOptions`.
    Limits limits{};
    FileReader read_file{};
    std::filesystem::path root{};
    /// For its letters, in place of `DrawOptions::filter`. A font from a grid has its sheet's, unless this is given.
    std::optional<Filter> filter{};
};

/// How lines of text are lined up: on the `left`, in the `center` or on the `right`.
enum class Align : std::uint8_t { left, center, right };

/// How text is set. Lengths are in the font's pixels, before the sprite's scale.
struct TextStyle {
    /// Lines are broken to fit this width.
    std::optional<float> width{};
    /// Within `width`, or else within the longest line.
    Align align = Align::left;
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
};

/// Glyphs as the frames of a sheet. It is cheap to copy and safe on any thread, and frees and reloads as `Art` does.
class FLIPBOOK_API Font {
public:
    /// A white pixel font for the languages that are written in Latin letters. Its capitals are 7 pixels high.
    static Font built_in(const FontOptions& options = {});
    /// A BMFont file, text or XML; or with FLIPBOOK_FREETYPE, a TrueType or OpenType one.
    static Font load(const std::filesystem::path& path, const FontOptions& options = {});
    /// The pages of a BMFont come from `options.read_file`.
    static Font from_memory(std::span<const std::byte> bytes, const FontOptions& options = {});
    /// `characters` has one for each of the sheet's frames in turn, in UTF-8. Line breaks in it are passed over.
    static Font from_grid(const Sheet& sheet, std::string_view characters, const FontOptions& options = {});

    /// The glyphs.
    [[nodiscard]] const Sheet& sheet() const;
    /// From one line to the next, in pixels.
    [[nodiscard]] int line_height() const;
    /// From the top of a line.
    [[nodiscard]] int baseline() const;
    /// If not, a box is drawn in its place.
    [[nodiscard]] bool has(char32_t character) const;

    /// The width of the longest line, and the height of all.
    [[nodiscard]] Vec2 measure(std::string_view text, const TextStyle& style = {}) const;
    /// Adds a sprite for each glyph of UTF-8 text. The tint is the colour of the letters. `like.sheet` is not used.
    void add(SpriteList& list, const Sprite& like, std::string_view text, const TextStyle& style = {}) const;

    // Declared so that a move copies too, and leaves no empty font behind.
    Font(const Font&) = default;
    Font& operator=(const Font&) = default;

private:
    using Cell = detail::Reloadable<detail::FontData>;
    explicit Font(std::shared_ptr<Cell> cell) : cell_(std::move(cell)) {}
    std::shared_ptr<Cell> cell_;
};

} // namespace flipbook
