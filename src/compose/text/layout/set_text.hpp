#pragma once

#include "compose/text/font_face.hpp"

namespace flipbook::detail {

class FontChain;

/// A `TextRun`, but for its text.
struct TextSpan {
    /// The offset after its last byte.
    std::size_t end = 0;
    FontChain* fonts = nullptr;
    /// 0 for the font's own.
    int size = 0;
    std::optional<Color> color{};
    /// If there is one, the span is one byte long.
    std::optional<Sprite> sprite{};
};

/// A font at one size.
struct SizedFace {
    std::shared_ptr<FontCell> font;
    std::shared_ptr<FontFace> face;
    Strike strike;
};

/// Where everything in a text goes, from the position of its sprite.
struct SetText {
    struct Glyph {
        /// Of the pen of its image.
        Vec2 position;
        GlyphKey key;
        std::uint32_t face;
        std::uint32_t letter;
        std::optional<Color> color;
    };
    struct InlineSprite {
        Sprite sprite;
        std::uint32_t letter;
    };
    struct Letter {
        std::uint32_t offset;
        float left;
        float width;
        bool is_right_to_left;

        [[nodiscard]] float caret() const { return is_right_to_left ? left + width : left; }
    };
    struct Line {
        std::size_t first_letter;
        float top;
        float height;
    };

    /// Whether a font has been reloaded since.
    [[nodiscard]] bool is_outdated() const {
        return std::ranges::any_of(faces, [](const SizedFace& used) { return used.font->data().face != used.face; });
    }

    std::vector<SizedFace> faces;
    /// Line by line, from left to right.
    std::vector<Glyph> glyphs;
    std::vector<InlineSprite> sprites;
    /// In the order of the text. One more, of no width, stands for its end.
    std::vector<Letter> letters;
    std::vector<Line> lines;
    Vec2 size;
    bool is_cut = false;
};

/// Throws unless a text of that length can be set in that style.
void require_usable(std::size_t bytes, const TextStyle& style);
/// There is at least one span, and the last ends with the text.
SetText set_text(std::string_view text, std::span<const TextSpan> spans, const TextStyle& style);

/// Puts lines where a style's width, alignment and anchor say. It keeps to whole pixels, or centred text would blur.
class TextBox {
public:
    TextBox(const TextStyle& style, Vec2 size)
        : align_(style.align), width_(style.width && std::isfinite(*style.width) ? *style.width : size.x),
          corner_(-std::floor(width_ * style.anchor.x), -std::floor(size.y * style.anchor.y)) {}

    [[nodiscard]] float top() const { return corner_.y; }
    [[nodiscard]] float left_of(float line_width, bool is_right_to_left) const {
        const bool is_right = align_ == Align::right || align_ == (is_right_to_left ? Align::start : Align::end);
        return corner_.x + std::floor((width_ - line_width) * (is_right ? 1 : align_ == Align::center ? 0.5F : 0));
    }

private:
    Align align_;
    float width_;
    Vec2 corner_;
};

/// How far a line may reach. Text fits the width that it was measured as.
inline double room_in(const TextStyle& style) {
    return style.width.value_or(HUGE_VALF) + 1.0 / 256;
}

} // namespace flipbook::detail
