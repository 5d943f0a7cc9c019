#pragma once

#include "compose/pieces.hpp"
#include "compose/text/font_face.hpp"

namespace flipbook::detail {

/// One pass over a text's glyphs: for its shadows, its outlines or its letters.
struct CoatPass {
    Coat coat = Coat::letter;
    Vec2 offset{};
    /// Nothing for the letters.
    std::optional<Color> fill{};

    /// A filled coat is one flat colour, whatever the glyphs' own, and fades with the letters.
    void paint(Sprite& sprite, Color letter) const {
        sprite.tint = fill ? Color{255, 255, 255, multiply(fill->a, letter.a)} : letter;
        if (fill) {
            sprite.flash = {fill->r, fill->g, fill->b, 255};
        }
    }
};

/// The passes that a style asks for, from back to front.
class CoatPasses {
public:
    explicit CoatPasses(const TextStyle& style) : is_outlined_(style.outline.a > 0), is_shadowed_(style.shadow.a > 0) {
        if (is_shadowed_) {
            passes_[count_++] = {is_outlined_ ? Coat::silhouette : Coat::letter, style.shadow_offset, style.shadow};
        }
        if (is_outlined_) {
            passes_[count_++] = {Coat::outline, {}, style.outline};
        }
        passes_[count_++] = {};
    }

    [[nodiscard]] std::span<const CoatPass> all() const { return std::span(passes_).first(count_); }

    /// Sorted by their own y, shadows and lower outlines would come in front of the letters.
    void keep_order(SpriteList& list, std::size_t first, const Sprite& like, bool is_level) const {
        if (is_shadowed_ || (is_outlined_ && (!is_level || like.rotation != 0))) {
            list.sort_as_one(first, like.position.y);
        }
    }

private:
    bool is_outlined_;
    bool is_shadowed_;
    std::array<CoatPass, coat_count> passes_{};
    std::size_t count_ = 0;
};

inline void require_outline_for(const TextStyle& style, FontFace& face) {
    if (style.outline.a > 0 && face.options().outline_width == 0) {
        fail(ErrorCode::invalid_argument, Access::data(face.cache().sheet()).source,
             ": the style has an outline, but the font was made with an outline_width of 0");
    }
}

/// From 0 to 1, with that of the list's open groups.
inline float opacity_in(SpriteList& list, const Sprite& like) {
    const ListNodes& nodes = Access::nodes(list);
    return static_cast<float>(like.tint.a) / 255 *
           (nodes.open_group != no_node ? nodes.groups[nodes.open_group].opacity : 1);
}

} // namespace flipbook::detail
