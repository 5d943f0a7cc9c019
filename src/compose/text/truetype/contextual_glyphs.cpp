#include "compose/text/truetype/contextual_glyphs.hpp"

#include "formats/io/bytes.hpp"

#include <array>

namespace flipbook::detail {
namespace {

/// Whether a lookup of the GPOS table only moves single glyphs, kerns pairs or places marks. HarfBuzz does not say.
bool is_pairwise(std::string_view table, unsigned index) {
    enum Type : std::uint8_t { single = 1, pair, cursive, first_mark, last_mark = 6, extension = 9 };
    constexpr unsigned ignores_letters = 2;
    const auto word = [&](std::size_t at) { return std::size_t{big_endian_at(table, at, 2)}; };
    const std::size_t lookup = word(8) + word(word(8) + 2 + 2 * std::size_t{index});
    for (std::size_t i = 0; i < word(lookup + 4); ++i) {
        std::size_t part = lookup + word(lookup + 6 + 2 * i);
        std::size_t type = word(lookup);
        if (type == extension) {
            type = word(part + 2);
            part += big_endian_at(table, part + 4);
        }
        // A pair that gives its second glyph a value keeps that glyph out of the next pair.
        const bool kerns = type == pair && word(part + 6) == 0 && (word(lookup + 2) & ignores_letters) == 0;
        if (type != single && !kerns && (type < first_mark || type > last_mark)) {
            return false;
        }
    }
    return true;
}

/// Whether a lookup of the GSUB table can change text that has only these glyphs. Many need an accent as well.
bool can_substitute(hb_face_t* face, unsigned lookup, const hb_set_t* glyphs, const hb_set_t* outputs) {
    const auto grows = [&](hb_codepoint_t without) {
        const HarfBuzz<hb_set_t> reached(hb_set_copy(glyphs));
        hb_set_del(reached.get(), without);
        const unsigned before = hb_set_get_population(reached.get());
        hb_ot_layout_lookup_substitute_closure(face, lookup, reached.get());
        return hb_set_get_population(reached.get()) > before;
    };
    // It may turn one of the glyphs into another of them.
    for (hb_codepoint_t glyph = HB_SET_VALUE_INVALID; hb_set_next(glyphs, &glyph) != 0;) {
        if (hb_set_has(outputs, glyph) != 0 && grows(glyph)) {
            return true;
        }
    }
    return grows(HB_SET_VALUE_INVALID);
}

} // namespace

std::optional<ContextualGlyphs> contextual_glyphs(hb_font_t* font, const hb_segment_properties_t& text,
                                                  const hb_set_t* glyphs) {
    // A damaged font may list any number, each of any size.
    constexpr unsigned most_lookups = 512;
    hb_face_t* const face = hb_font_get_face(font);
    const HarfBuzz<hb_blob_t> old_kerning = table_of(face, "kern");
    if (has_table(face, "morx") || has_table(face, "mort") || has_table(face, "kerx") || has_table(face, "trak") ||
        big_endian_at(bytes_in(old_kerning), 0, 2) != 0) {
        return std::nullopt;
    }
    unsigned axes = 0;
    const int* const coordinates = hb_font_get_var_coords_normalized(font, &axes);
    const std::array<const char*, 2> shapers{"ot", nullptr};
    // These apply only round a fraction slash, which is not ASCII.
    const std::array fractions{turned_off("frac"), turned_off("numr"), turned_off("dnom")};
    const HarfBuzz<hb_shape_plan_t> plan(hb_shape_plan_create_cached2(
        face, &text, fractions.data(), static_cast<unsigned>(fractions.size()), coordinates, axes, shapers.data()));
    const HarfBuzz<hb_blob_t> positioning = table_of(face, "GPOS");
    ContextualGlyphs contextual;
    for (const hb_tag_t table : {HB_OT_TAG_GSUB, HB_OT_TAG_GPOS}) {
        const HarfBuzz<hb_set_t> lookups(hb_set_create());
        hb_ot_shape_plan_collect_lookups(plan.get(), table, lookups.get());
        if (hb_set_get_population(lookups.get()) > most_lookups) {
            return std::nullopt;
        }
        for (hb_codepoint_t lookup = HB_SET_VALUE_INVALID; hb_set_next(lookups.get(), &lookup) != 0;) {
            if (table == HB_OT_TAG_GPOS && is_pairwise(bytes_in(positioning), lookup)) {
                continue;
            }
            const HarfBuzz<hb_set_t> input(hb_set_create());
            const HarfBuzz<hb_set_t> around(hb_set_create());
            const HarfBuzz<hb_set_t> output(hb_set_create());
            hb_ot_layout_lookup_collect_glyphs(face, table, lookup, around.get(), input.get(), around.get(),
                                               output.get());
            hb_set_intersect(input.get(), glyphs);
            if (hb_set_is_empty(input.get()) == 0 &&
                (table == HB_OT_TAG_GPOS || can_substitute(face, lookup, glyphs, output.get()))) {
                hb_set_union(contextual.changed.get(), input.get());
                hb_set_union(contextual.looked_at.get(), input.get());
                hb_set_union(contextual.looked_at.get(), around.get());
            }
        }
    }
    return contextual;
}

} // namespace flipbook::detail
