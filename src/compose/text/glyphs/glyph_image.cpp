#include "compose/text/glyphs/glyph_image.hpp"

#include <cmath>

namespace flipbook::detail {
namespace {

/// In white, and `width` wider on every side.
Image thickened(const Picture& picture, int width) {
    const Rect ink = picture.stored;
    Image image({ink.width + 2 * width, ink.height + 2 * width});
    for (int down = -width; down <= width; ++down) {
        // A disc that is half a pixel larger than it says, so that a width of 1 fills the corners.
        const int reach = static_cast<int>(std::sqrt((width + 0.5) * (width + 0.5) - down * down));
        for (int y = 0; y < ink.height; ++y) {
            for (int across = -reach; across <= reach; ++across) {
                Color* to = &image.at(width + across, width + y + down);
                for (const Color pixel : picture.row(y)) {
                    *to = {255, 255, 255, std::max(to->a, pixel.a)};
                    ++to;
                }
            }
        }
    }
    return image;
}

/// Where an outline can be left out with no change to opaque text. Under a soft letter that is a texel short of its
/// opaque part, so that a filter which mixes the two finds no gap.
GlyphImage hole_under(const GlyphImage& letter) {
    const Rect ink = letter.picture.stored;
    Image hole(size_of(ink));
    bool is_soft = false;
    for (int y = 0; y < ink.height; ++y) {
        for (int x = 0; x < ink.width; ++x) {
            const std::uint8_t own = letter.picture.row(y)[x].a;
            is_soft = is_soft || (own > 0 && own < 255);
            bool is_deep = own == 255;
            for (int near = 0; is_deep && near < 9; ++near) {
                is_deep = letter.picture.at(ink.x + x + near % 3 - 1, ink.y + y + near / 3 - 1).a == 255;
            }
            hole.at(x, y).a = is_deep ? 255 : 0;
        }
    }
    return is_soft ? GlyphImage{picture_of(std::move(hole)), letter.ink().x, letter.ink().y} : letter;
}

/// The channel that holds the shape that an image draws.
std::uint8_t Color::*shape_channel(Field field) {
    return field == Field::none ? &Color::a : field == Field::red ? &Color::r : &Color::g;
}

/// Calls `visit(pixel, covering)` for each pixel of `image`, which lies at `place`, under a cover's ink.
template <class Visit> void for_each_covered(Image& image, Rect place, const Cover& cover, Visit visit) {
    Rect ink = cover.image->ink();
    ink.x += cover.x;
    ink.y += cover.y;
    const Rect both = intersection(place, ink);
    const auto channel = shape_channel(cover.image->field);
    for (int y = both.y; y < both.y + both.height; ++y) {
        const std::span<const Color> row = cover.image->picture.row(y - ink.y);
        for (int x = both.x; x < both.x + both.width; ++x) {
            visit(image.at(x - place.x, y - place.y), row[x - ink.x].*channel);
        }
    }
}

} // namespace

GlyphImage coated(const GlyphImage& letter, Coat coat, int width) {
    if (!letter.has_ink() || width == 0) {
        return {};
    }
    if (letter.field != Field::none) {
        GlyphImage same = letter;
        same.field = coat == Coat::outline ? Field::green_behind_blue : Field::green;
        return same;
    }
    GlyphImage solid{picture_of(thickened(letter.picture, width)), letter.ink().x - width, letter.ink().y - width};
    if (coat == Coat::silhouette) {
        return solid;
    }
    const GlyphImage hole = hole_under(letter);
    const Cover own{&hole, 0, 0};
    return cut_by(solid, {&own, 1}, 1);
}

GlyphImage cut_by(const GlyphImage& behind, std::span<const Cover> covers, float opacity) {
    const Rect place = behind.ink();
    const bool is_field = behind.field != Field::none;
    const auto channel = shape_channel(behind.field);
    Image image(size_of(place));
    for (int y = 0; y < place.height; ++y) {
        std::ranges::transform(behind.picture.row(y), &image.at(0, y), [&](Color pixel) {
            return is_field ? Color{0, pixel.*channel, 0, field_alpha} : Color{255, 255, 255, pixel.a};
        });
    }
    const auto join_distances = [](Color& pixel, std::uint8_t covering) { pixel.b = std::max(pixel.b, covering); };
    // The same sum as in shaders/lib/fields.glsl, which knows the opacity only when it draws.
    const auto thin_out = [&](Color& pixel, std::uint8_t covering) {
        const float covered = static_cast<float>(covering) / 255;
        const float kept = covering == 255 ? 0 : (1 - covered) / (1 - opacity * covered);
        pixel.a = static_cast<std::uint8_t>(std::lround(static_cast<float>(pixel.a) * kept));
    };
    for (const Cover& cover : covers) {
        is_field ? for_each_covered(image, place, cover, join_distances)
                 : for_each_covered(image, place, cover, thin_out);
    }
    return {trimmed(picture_of(std::move(image))), place.x, place.y, is_field ? Field::green_behind_blue : Field::none};
}

} // namespace flipbook::detail
