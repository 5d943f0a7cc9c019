#pragma once

#include "compose/text/layout/set_text.hpp"

namespace flipbook::detail {

/// The quick way to set printable ASCII: lines that need no breaking, and in a bitmap font plain words too. It gives
/// what `set_text` would, from a font's `AsciiTables`, and keeps its memory from one text to the next.
class Label {
public:
    /// Returns false if the text needs `set_text`.
    [[nodiscard]] bool set(FontFace& face, std::string_view text, const TextStyle& style);

    [[nodiscard]] Vec2 size() const { return {std::max(size_.x, full_width_), size_.y}; }
    /// With the font and the style that it was set in. Its coats must not fade.
    void add(SpriteList& list, const Sprite& like, const std::shared_ptr<FontCell>& font, const TextStyle& style) const;

private:
    struct Placed {
        /// In `AsciiTables::Sprites`.
        std::uint32_t sprite;
        /// From the start of its line.
        float x;
    };
    struct Line {
        /// The index after that of its last glyph.
        std::size_t end;
        float width;
        float top;
    };

    static constexpr std::size_t not_set = SIZE_MAX;

    /// Adds a line. Returns how many characters it took, or `not_set` if they need `set_text`.
    template <bool is_bitmap>
    [[nodiscard]] std::size_t set_line(FontFace& face, std::string_view paragraph, const TextStyle& style);

    std::vector<Placed> placed_;
    std::vector<Line> lines_;
    Vec2 size_;
    /// Of the last line, with its spaces.
    float full_width_ = 0;
};

} // namespace flipbook::detail
