#include "compose/text/text_sprites.hpp"

#include "compose/placer.hpp"
#include "compose/text/coats.hpp"

namespace flipbook::detail {
namespace {

class TextSprites {
public:
    TextSprites(SpriteList& list, const SetText& text, const TextStyle& style, std::size_t letters)
        : list_(list), text_(text), style_(style), passes_(style), letters_(letters) {
        glyphs_.reserve(text.glyphs.size());
        for (const SetText::Glyph& glyph : text.glyphs) {
            if (glyph.letter < letters) {
                glyphs_.push_back(&glyph);
            }
        }
        for (const SizedFace& used : text.faces) {
            Access::nodes(list).keep(used.font);
        }
    }

    void add(const Sprite& given) {
        const Pieces pieces(list_, given);
        const Sprite& like = pieces.like;
        const std::size_t first = list_.size();
        const float opacity = opacity_in(list_, like);
        const bool fades = opacity < 1 || std::ranges::any_of(glyphs_, [](auto* glyph) {
                               return glyph->color && glyph->color->a < 255;
                           });
        for (const CoatPass& pass : passes_.all()) {
            add_coat(like, pass, fades && pass.fill ? cut(pass, opacity) : sprites_of(pass.coat));
        }
        add_inline_sprites(like);
        const bool is_level = text_.sprites.empty() && std::ranges::all_of(glyphs_, [&](auto* glyph) {
                                  return glyph->position.y == glyphs_.front()->position.y;
                              });
        passes_.keep_order(list_, first, like, is_level);
    }

private:
    /// One for each glyph.
    using Sprites = std::vector<const GlyphSprite*>;

    /// Calls `fetch(used, first, count)` for each run of glyphs of one face.
    template <class Fetch> void for_each_face(Fetch fetch) const {
        for (std::size_t first = 0, end = 0; first < glyphs_.size(); first = end) {
            while (end < glyphs_.size() && glyphs_[end]->face == glyphs_[first]->face) {
                ++end;
            }
            fetch(text_.faces[glyphs_[first]->face], first, end - first);
        }
    }

    [[nodiscard]] std::vector<GlyphKey> keys_of(Coat coat) const {
        std::vector<GlyphKey> keys(glyphs_.size());
        for (std::size_t i = 0; i < keys.size(); ++i) {
            keys[i] = glyphs_[i]->key;
            keys[i].coat = coat;
        }
        return keys;
    }

    const Sprites& sprites_of(Coat coat) {
        Sprites& sprites = coats_[static_cast<std::size_t>(coat)];
        if (sprites.size() != glyphs_.size()) {
            sprites.resize(glyphs_.size());
            const std::vector<GlyphKey> keys = keys_of(coat);
            for_each_face([&](const SizedFace& used, std::size_t first, std::size_t count) {
                used.face->fetch(std::span(keys).subspan(first, count), used.font->id(), Access::nodes(list_),
                                 std::span(sprites).subspan(first, count));
            });
        }
        return sprites;
    }

    /// Finds what is drawn over the solid shape of a glyph's outline or shadow. Returns a hash of those.
    std::uint64_t find_covers(std::size_t index, const CoatPass& pass, std::vector<Cover>& covers) const {
        constexpr std::size_t neighbours = 4;
        const Coat solid = solid_coat_of(pass);
        const SetText::Glyph& own = *glyphs_[index];
        const GlyphImage& behind = coats_[static_cast<std::size_t>(solid)][index]->image;
        const float scale = text_.faces[own.face].strike.scale;
        std::uint64_t hash = 1;
        covers.clear();
        const auto consider = [&](std::size_t other, Coat coat, Vec2 offset) {
            const SetText::Glyph& glyph = *glyphs_[other];
            const GlyphImage& image = coats_[static_cast<std::size_t>(coat)][other]->image;
            const Vec2 apart = (glyph.position + offset - own.position - pass.offset) / scale;
            if (glyph.face != own.face || (image.field == Field::none) != (behind.field == Field::none) ||
                !(std::abs(apart.x) + std::abs(apart.y) < 1e6F)) {
                return;
            }
            const Cover cover{&image, static_cast<int>(std::lround(apart.x)), static_cast<int>(std::lround(apart.y))};
            const Rect ink = image.ink();
            if (!is_empty(intersection(behind.ink(), {ink.x + cover.x, ink.y + cover.y, ink.width, ink.height}))) {
                covers.push_back(cover);
                const std::uint64_t place =
                    std::uint64_t{static_cast<std::uint32_t>(cover.x)} << 32 | static_cast<std::uint32_t>(cover.y);
                hash = mixed_into(mixed_into(mixed_into(hash, glyph.key.hash()), place), static_cast<unsigned>(coat));
            }
        };
        const Coat in_front =
            pass.coat == Coat::silhouette && style_.outline.a == 255 ? Coat::silhouette : Coat::letter;
        for (std::size_t other = index - std::min(index, neighbours);
             other < std::min(index + neighbours + 1, glyphs_.size()); ++other) {
            consider(other, in_front, {});
            if (other > index && pass.fill->a == 255) {
                consider(other, solid, pass.offset);
            }
        }
        return hash;
    }

    static Coat solid_coat_of(const CoatPass& pass) {
        return pass.coat == Coat::outline ? Coat::silhouette : pass.coat;
    }

    /// In text that fades, each outline and shadow leaves out what is drawn over it, or it would show through.
    const Sprites& cut(const CoatPass& pass, float opacity) {
        // Only soft edges depend on it, so two steps are enough.
        const bool is_faint = opacity < 0.75F;
        sprites_of(Coat::letter);
        const Sprites& solid = sprites_of(solid_coat_of(pass));
        std::vector<GlyphKey> keys = keys_of(solid_coat_of(pass));
        std::vector<Cover> covers;
        for (std::size_t i = 0; i < keys.size(); ++i) {
            keys[i].covers = mixed_into(find_covers(i, pass, covers), is_faint ? 1 : 0) | 1;
        }
        cut_.resize(keys.size());
        for_each_face([&](const SizedFace& used, std::size_t first, std::size_t count) {
            const auto draw = [&](std::size_t index, std::vector<DrawnGlyphImage>& drawn) {
                find_covers(first + index, pass, covers);
                drawn.push_back(
                    {keys[first + index], cut_by(solid[first + index]->image, covers, is_faint ? 0.5F : 0.875F)});
            };
            used.face->cache().fetch(std::span(keys).subspan(first, count), draw, used.font->id(), Access::nodes(list_),
                                     std::span(cut_).subspan(first, count));
        });
        return cut_;
    }

    void add_coat(const Sprite& like, const CoatPass& pass, const Sprites& sprites) {
        const Placer place(like);
        for (std::size_t i = 0; i < glyphs_.size(); ++i) {
            const SetText::Glyph& glyph = *glyphs_[i];
            const GlyphSprite& art = *sprites[i];
            if (!art.image.has_ink()) {
                continue;
            }
            list_.add(like);
            Sprite& sprite = list_.sprites().back();
            sprite.sheet = art.sheet;
            sprite.playback = art.playback;
            sprite.position = place(glyph.position + pass.offset);
            sprite.scale = like.scale * text_.faces[glyph.face].strike.scale;
            const Color color = art.image.is_colored ? Color{255, 255, 255} : glyph.color.value_or(like.tint);
            pass.paint(sprite,
                       {color.r, color.g, color.b, glyph.color ? multiply(glyph.color->a, like.tint.a) : like.tint.a});
        }
    }

    void add_inline_sprites(const Sprite& like) {
        const Placer place(like);
        for (const auto& [own, letter] : text_.sprites) {
            const std::shared_ptr<ArtCell> art = letter < letters_ ? ArtCell::find(own.sheet) : nullptr;
            if (art) {
                Access::nodes(list_).keep(art);
                Sprite sprite = own;
                sprite.position = place(own.position);
                sprite.scale = product(own.scale, like.scale);
                sprite.rotation = like.rotation + (like.scale.x * like.scale.y < 0 ? -own.rotation : own.rotation);
                sprite.tint.a = multiply(own.tint.a, like.tint.a);
                sprite.layer = like.layer;
                sprite.visible = own.visible && like.visible;
                list_.add(sprite);
            }
        }
    }

    SpriteList& list_;
    const SetText& text_;
    const TextStyle& style_;
    CoatPasses passes_;
    std::size_t letters_;
    std::vector<const SetText::Glyph*> glyphs_;
    std::array<Sprites, coat_count> coats_;
    Sprites cut_;
};

} // namespace

void add_text(SpriteList& list, const Sprite& like, const SetText& text, const TextStyle& style, std::size_t letters) {
    TextSprites(list, text, style, letters).add(like);
}

} // namespace flipbook::detail
