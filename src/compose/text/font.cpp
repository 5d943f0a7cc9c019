// The members of Font that set text.

#include "compose/pieces.hpp"
#include "compose/placer.hpp"
#include "compose/text/layout.hpp"

namespace flipbook {

using namespace detail;

namespace {

const TextLayout& layout_of(const FontData& font, std::string_view text, const TextStyle& style) {
    thread_local TextLayout layout;
    layout.lay_out(font, text, style);
    return layout;
}

/// The letters, their outlines or their shadows.
struct Coat {
    Playback Glyph::*look;
    Vec2 offset{};
};

void add_coat(SpriteList& list, const Sprite& like, const FontData& font, const TextLayout& layout,
              const TextStyle& style, const Coat& coat) {
    const Placer place(like);
    const float width = style.width && std::isfinite(*style.width) ? *style.width : layout.size().x;
    const float slack_before = style.align == Align::left ? 0 : style.align == Align::center ? 0.5F : 1;
    // On whole pixels of the font, or centred text would be blurred.
    Vec2 start = coat.offset - Vec2{std::floor(width * style.anchor.x), std::floor(layout.size().y * style.anchor.y)};
    const std::span<const TextLayout::Placed> glyphs = layout.glyphs();
    const std::span<Sprite> sprites = detail::Access::add_copies(list, like, glyphs.size());
    std::size_t index = 0;
    for (const TextLayout::Line& line : layout.lines()) {
        const float left = start.x + std::floor((width - line.width) * slack_before);
        for (; index < line.end; ++index) {
            sprites[index].playback = glyphs[index].glyph->*coat.look;
            sprites[index].position = place({left + glyphs[index].x, start.y});
        }
        start.y += static_cast<float>(font.line_height) + style.line_spacing;
    }
}

/// In one flat colour, whatever the glyphs' own, and fading with the letters.
Sprite filled_with(Sprite like, Color color) {
    like.tint = {255, 255, 255, multiply(color.a, like.tint.a)};
    like.flash = {color.r, color.g, color.b, 255};
    return like;
}

} // namespace

const Sheet& Font::sheet() const {
    return cell_->sheet();
}

int Font::line_height() const {
    return cell_->data().line_height;
}

int Font::baseline() const {
    return cell_->data().baseline;
}

bool Font::has(char32_t character) const {
    return cell_->data().all_glyphs.contains(character);
}

Vec2 Font::measure(std::string_view text, const TextStyle& style) const {
    return layout_of(cell_->data(), text, style).size();
}

void Font::add(SpriteList& list, const Sprite& like, std::string_view text, const TextStyle& style) const {
    const bool outlined = style.outline.a > 0;
    const bool shadowed = style.shadow.a > 0;
    if (outlined && !cell_->data().has_outlines) {
        fail(ErrorCode::invalid_argument, Access::data(sheet()).source,
             ": the style has an outline, but the font was made with an outline_width of 0");
    }
    const TextLayout& layout = layout_of(cell_->data(), text, style);
    const Pieces pieces(list, like, cell_);
    const Sprite& letters = pieces.like;
    const std::size_t first = list.size();
    if (shadowed) {
        add_coat(list, filled_with(letters, style.shadow), cell_->data(), layout, style,
                 {outlined ? &Glyph::outline : &Glyph::letter, style.shadow_offset});
    }
    if (outlined) {
        add_coat(list, filled_with(letters, style.outline), cell_->data(), layout, style, {&Glyph::outline});
    }
    add_coat(list, letters, cell_->data(), layout, style, {&Glyph::letter});
    // Sorted by their own y, shadows and lower outlines would come in front of the letters.
    if (shadowed || (outlined && (layout.lines().size() > 1 || letters.rotation != 0))) {
        list.sort_as_one(first, letters.position.y);
    }
}

} // namespace flipbook
