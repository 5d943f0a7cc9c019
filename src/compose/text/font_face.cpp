#include "compose/text/font_face.hpp"

namespace flipbook::detail {
namespace {

Sheet sheet_of_glyphs(Load& load, const Path& name, std::span<const DrawnGlyphImage> glyphs, const SheetData* made_of,
                      std::optional<Filter> filter) {
    SheetData frames = frames_for(glyphs, message(name), filter);
    const std::optional<Filter> chosen = frames.filter;
    load.finish(frames);
    frames.stamps = load.stamps();
    if (made_of != nullptr) {
        frames.take_origin_of(*made_of);
        frames.filter = chosen ? chosen : frames.filter;
    }
    const Sheet sheet = validated(std::move(frames), ErrorCode::broken_file);
    std::ranges::for_each(sheet.warnings(), log_warning);
    return sheet;
}

} // namespace

void draw_glyph(const Typeface& typeface, GlyphKey key, std::vector<DrawnGlyphImage>& drawn) {
    const GlyphImage letter = typeface.draw(key);
    const Coat wanted = key.coat;
    for (const Coat coat : {Coat::letter, Coat::outline, Coat::silhouette}) {
        if (coat == wanted || letter.field != Field::none) {
            key.coat = coat;
            drawn.push_back({key, coat == Coat::letter ? letter : coated(letter, coat, typeface.outline_texels())});
        }
    }
}

FontFace::FontFace(Load& load, const Path& name, std::unique_ptr<Typeface> typeface,
                   std::span<const DrawnGlyphImage> kept, const SheetData* made_of, FontOptions options)
    : typeface_(std::move(typeface)), options_(std::move(options)),
      own_strike_(typeface_->strike(static_cast<float>(typeface_->own_size()))),
      cache_(sheet_of_glyphs(load, name, kept, made_of, options_.filter), kept, options_.cache_bytes), ascii_(*this) {}

void FontFace::fetch(std::span<const GlyphKey> keys, SheetId font, ListNodes& holder,
                     std::span<const GlyphSprite*> sprites) {
    const auto draw = [&keys, this](std::size_t index, std::vector<DrawnGlyphImage>& drawn) {
        draw_glyph(*typeface_, keys[index], drawn);
    };
    cache_.fetch(keys, draw, font, holder, sprites);
}

} // namespace flipbook::detail
