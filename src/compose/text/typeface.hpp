#pragma once

#include "compose/text/characters.hpp"
#include "compose/text/glyphs/glyph_cache.hpp"

#include <cmath>

namespace flipbook::detail {

constexpr int largest_text_size = 1024;

/// How a typeface is drawn at one size. Lengths are in the text's pixels.
struct Strike {
    static constexpr int most_phases = 4;

    /// The size that it is shaped at.
    float text_size = 0;
    /// The size that its images are drawn at, and what they are then scaled by.
    std::uint16_t size = 0;
    float scale = 1;
    float line_height = 0;
    float baseline = 0;
    /// How far above the baseline the pen of its images is.
    float rise = 0;
    /// Whether glyphs are put on whole texels.
    bool snaps = false;
    /// A glyph has an image for each of this many steps within a texel.
    int phases = 1;

    struct Spot {
        float x;
        std::uint8_t phase;
    };

    /// Ideographs and emoji are many, and their places matter less, so they have only one image.
    [[nodiscard]] int phases_for(char32_t character) const { return phases > 1 && !is_wide(character) ? phases : 1; }
    [[nodiscard]] Spot spot_for(double pen, int steps_a_texel) const {
        if (!snaps) {
            return {static_cast<float>(pen), 0};
        }
        // Truncating is quicker than `floor`, so the number is first made positive.
        constexpr std::int64_t ahead = std::int64_t{1} << 40;
        const double exact = std::clamp(pen * (static_cast<double>(steps_a_texel) / scale), -1e12, 1e12);
        const std::int64_t steps = static_cast<std::int64_t>(exact + (ahead + 0.5)) - ahead;
        const std::int64_t texels = steps_a_texel == 1 ? steps : steps >> 2;
        return {static_cast<float>(texels) * scale, static_cast<std::uint8_t>(steps & (steps_a_texel - 1))};
    }
};

/// Characters of one script and direction.
struct ShapingRun {
    /// With some of those round them, which decide how letters join.
    std::u32string_view context;
    std::size_t first = 0;
    /// For each character from `first`, the number of its letter.
    std::span<const std::uint32_t> letters;
    /// As `script_of`.
    std::uint32_t script = 0;
    bool is_right_to_left = false;
    bool has_ligatures = true;
    float size = 0;
};

struct ShapedGlyph {
    std::uint32_t glyph = 0;
    /// The first of the letters that it stands for.
    std::uint32_t letter = 0;
    float advance = 0;
    Vec2 offset{};
    /// Kerning that goes before it, unless it starts a line.
    float lead = 0;
    /// If a line is broken before it, both sides must be shaped again.
    bool depends_on_neighbour = false;
};

/// The glyphs of one font file. Every call is safe on any thread.
class Typeface {
public:
    /// What `shape` would give for a character of printable ASCII, if it is set alone at the typeface's own size.
    struct AsciiGlyph {
        std::uint32_t glyph = 0;
        float advance = 0;
        /// If not, any text that has it must be shaped.
        bool is_plain = false;
        /// Some rule of the font may look at it, and some may change it.
        bool is_contextual = false;
        bool may_change = false;
    };
    using AsciiGlyphs = std::array<AsciiGlyph, 128>;

    Typeface() = default;
    Typeface(const Typeface&) = delete;
    Typeface& operator=(const Typeface&) = delete;
    virtual ~Typeface() = default;

    [[nodiscard]] virtual int own_size() const = 0;
    /// How much wider than an image its outline is.
    [[nodiscard]] virtual int outline_texels() const = 0;
    /// Whether it can be drawn at any size. A bitmap font can only be scaled.
    [[nodiscard]] virtual bool is_scalable() const = 0;
    [[nodiscard]] virtual bool may_kern() const = 0;
    [[nodiscard]] virtual bool has_color_emoji() const = 0;
    [[nodiscard]] virtual bool has(char32_t character) const = 0;
    [[nodiscard]] virtual Strike strike(float size) const = 0;
    /// Appends the glyphs, from left to right.
    virtual void shape(const ShapingRun& run, std::vector<ShapedGlyph>& glyphs) const = 0;
    /// The letter, whatever the key's coat. A glyph that is damaged is a box.
    [[nodiscard]] virtual GlyphImage draw(const GlyphKey& key) const = 0;

    [[nodiscard]] virtual AsciiGlyphs ascii_glyphs() const = 0;
};

/// What stands for a character that a font lacks. Its pen is at the top of the line.
GlyphImage hollow_box(int baseline);

} // namespace flipbook::detail
