#include "compose/text/truetype/shaper.hpp"

#include "compose/text/characters.hpp"
#include "compose/text/truetype/contextual_glyphs.hpp"
#include "formats/image/decoders.hpp"

namespace flipbook::detail {
namespace {

/// Each pixel is the average of those that it covers, or when it is enlarged, of a box of one of them.
Image resized(const Image& from, Size size) {
    const auto taps = [](int to, int to_length, int from_length, auto visit) {
        const double step = static_cast<double>(from_length) / to_length;
        const double width = std::max(step, 1.0);
        const double low = (to + 0.5) * step - width / 2;
        for (auto at = static_cast<int>(std::floor(low)); at < low + width; ++at) {
            visit(std::clamp(at, 0, from_length - 1),
                  (std::min(low + width, at + 1.0) - std::max<double>(low, at)) / width);
        }
    };
    Image image(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            std::array<double, 4> sum{};
            taps(y, size.height, from.size.height, [&](int row, double down) {
                taps(x, size.width, from.size.width, [&](int column, double across) {
                    const Color pixel = from.at(column, row);
                    const double weight = down * across * pixel.a;
                    sum = {sum[0] + weight * pixel.r, sum[1] + weight * pixel.g, sum[2] + weight * pixel.b,
                           sum[3] + weight};
                });
            });
            const auto channel = [&](double value) { return static_cast<std::uint8_t>(std::lround(value)); };
            if (sum[3] > 0) {
                image.at(x, y) = {channel(sum[0] / sum[3]), channel(sum[1] / sum[3]), channel(sum[2] / sum[3]),
                                  channel(sum[3])};
            }
        }
    }
    return image;
}

} // namespace

Shaper::Shaper(std::span<const std::byte> bytes, int face, std::optional<int> weight, const std::string& language)
    : language_(hb_language_from_string(language.c_str(), -1)) {
    const HarfBuzz<hb_blob_t> blob(hb_blob_create(reinterpret_cast<const char*>(bytes.data()),
                                                  static_cast<unsigned>(bytes.size()), HB_MEMORY_MODE_READONLY, nullptr,
                                                  nullptr));
    const HarfBuzz<hb_face_t> own(hb_face_create(blob.get(), static_cast<unsigned>(face)));
    font_.reset(hb_font_create(own.get()));
    if (weight) {
        const hb_variation_t variation{HB_OT_TAG_VAR_AXIS_WEIGHT, static_cast<float>(*weight)};
        hb_font_set_variations(font_.get(), &variation, 1);
    }
}

std::uint32_t Shaper::glyph_of(char32_t character) const {
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(font_.get(), character, &glyph) != 0 ? glyph : 0;
}

void Shaper::set_size(int size, int steps_a_pixel) {
    size_ = size;
    step_ = 1 / static_cast<float>(steps_a_pixel);
    hb_font_set_scale(font_.get(), size * steps_a_pixel, size * steps_a_pixel);
}

hb_segment_properties_t Shaper::properties_for(std::uint32_t script, bool is_right_to_left) const {
    hb_segment_properties_t properties{};
    properties.direction = is_right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR;
    properties.script = hb_script_from_iso15924_tag(script);
    properties.language = language_;
    return properties;
}

void Shaper::shape(const ShapingRun& run, std::vector<ShapedGlyph>& glyphs) {
    static const std::array no_ligatures{turned_off("liga"), turned_off("clig")};
    constexpr std::array<const char*, 2> shapers{"ot", nullptr};
    hb_buffer_t* const buffer = buffer_.get();
    hb_buffer_clear_contents(buffer);
    const hb_segment_properties_t properties = properties_for(run.script, run.is_right_to_left);
    hb_buffer_set_segment_properties(buffer, &properties);
    hb_buffer_add_codepoints(buffer, reinterpret_cast<const hb_codepoint_t*>(run.context.data()),
                             static_cast<int>(run.context.size()), static_cast<unsigned>(run.first),
                             static_cast<int>(run.letters.size()));
    unsigned count = 0;
    hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer, &count);
    for (unsigned i = 0; i < count; ++i) {
        infos[i].cluster = run.letters[i];
        // HarfBuzz would draw a box for a control character, but hides a word joiner.
        infos[i].codepoint = is_control(infos[i].codepoint) ? U'\u2060' : infos[i].codepoint;
    }
    hb_shape_full(font_.get(), buffer, no_ligatures.data(), run.has_ligatures ? 0 : 2, shapers.data());
    infos = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t* const positions = hb_buffer_get_glyph_positions(buffer, nullptr);
    for (unsigned i = 0; i < count && positions != nullptr; ++i) {
        glyphs.push_back(
            {.glyph = infos[i].codepoint,
             .letter = infos[i].cluster,
             .advance = static_cast<float>(positions[i].x_advance) * step_,
             .offset = Vec2{positions[i].x_offset, -static_cast<float>(positions[i].y_offset)} * step_,
             .depends_on_neighbour = (hb_glyph_info_get_glyph_flags(&infos[i]) & HB_GLYPH_FLAG_UNSAFE_TO_BREAK) != 0});
    }
}

Typeface::AsciiGlyphs Shaper::ascii_glyphs() {
    const HarfBuzz<hb_set_t> ascii(hb_set_create());
    for (char32_t character = U' '; character <= U'~'; ++character) {
        hb_set_add(ascii.get(), glyph_of(character));
    }
    const auto rules = contextual_glyphs(font_.get(), properties_for(HB_SCRIPT_LATIN, false), ascii.get());
    Typeface::AsciiGlyphs all{};
    for (char32_t character = U' '; rules && character <= U'~'; ++character) {
        const std::uint32_t glyph = glyph_of(character);
        const std::array<std::uint32_t, 1> letter{};
        std::vector<ShapedGlyph> alone;
        shape({{&character, 1}, 0, letter, HB_SCRIPT_LATIN}, alone);
        // A font's rules may pass over any other class.
        const bool is_letter = hb_ot_layout_get_glyph_class(face(), glyph) <= HB_OT_LAYOUT_GLYPH_CLASS_BASE_GLYPH;
        if (glyph != 0 && is_letter && alone.size() == 1 && alone[0].glyph == glyph && alone[0].offset == Vec2{}) {
            all[character] = {glyph, alone[0].advance, true, hb_set_has(rules->looked_at.get(), glyph) != 0,
                              hb_set_has(rules->changed.get(), glyph) != 0};
        }
    }
    return all;
}

std::optional<GlyphImage> Shaper::picture_of_glyph(std::uint32_t glyph) {
    constexpr int largest_picture = 2048;
    // This chooses the stored size. Shaping goes without it, since it would turn on a font's hints for positions.
    hb_font_set_ppem(font_.get(), static_cast<unsigned>(size_), static_cast<unsigned>(size_));
    const HarfBuzz<hb_blob_t> png(hb_ot_color_glyph_reference_png(font_.get(), glyph));
    hb_glyph_extents_t extents{};
    hb_font_get_glyph_extents(font_.get(), glyph, &extents);
    hb_font_set_ppem(font_.get(), 0, 0);
    const auto pixels = [&](double steps) {
        return static_cast<int>(std::lround(std::clamp(steps * step_, -4.0 * size_, 4.0 * size_)));
    };
    const Rect place{pixels(extents.x_bearing), -pixels(extents.y_bearing), pixels(extents.width),
                     -pixels(extents.height)};
    const std::optional<Size> stored = bytes_in(png).starts_with("\x89PNG") ? stb_size(bytes_in(png)) : std::nullopt;
    if (!stored || is_empty(place) || std::max(stored->width, stored->height) > largest_picture) {
        return std::nullopt;
    }
    std::string problem;
    const Image image = stb_decode(bytes_in(png), *stored, problem);
    if (!problem.empty() || image.pixels.empty()) {
        return std::nullopt;
    }
    return GlyphImage{trimmed(picture_of(resized(image, size_of(place)))), place.x, place.y, Field::none, true};
}

} // namespace flipbook::detail
