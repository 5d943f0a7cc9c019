#pragma once

#include "sheet/field.hpp"
#include "sheet/picture.hpp"

namespace flipbook::detail {

/// The sprites of a glyph, from front to back. A shadow is the letter again, or the silhouette if there is an outline.
enum class Coat : std::uint8_t {
    letter,
    /// It has a hole where the letter is opaque, so that it does not show through one that fades.
    outline,
    silhouette,
};

constexpr std::size_t coat_count = 3;

struct GlyphImage {
    Picture picture{};
    /// Where the picture's top left goes, in its texels from the pen.
    int left = 0;
    int top = 0;
    Field field = Field::none;
    /// An emoji, which keeps its colours whatever those of the text.
    bool is_colored = false;

    [[nodiscard]] bool has_ink() const { return !is_empty(picture.stored); }
    /// From the pen.
    [[nodiscard]] Rect ink() const {
        return {left + picture.stored.x, top + picture.stored.y, picture.stored.width, picture.stored.height};
    }
};

/// A glyph that is drawn over another, with its pen that many texels from the other's.
struct Cover {
    const GlyphImage* image;
    int x;
    int y;
};

/// An outline or a silhouette that is `width` texels wider than the letter on every side.
GlyphImage coated(const GlyphImage& letter, Coat coat, int width);
/// What to draw of a glyph so that it and its covers, all at that opacity, look like one picture that fades.
GlyphImage cut_by(const GlyphImage& behind, std::span<const Cover> covers, float opacity);

} // namespace flipbook::detail
