#pragma once

#include <hb-ot.h>
#include <hb.h>

#include <memory>
#include <string_view>

namespace flipbook::detail {

struct HarfBuzzRelease {
    void operator()(hb_blob_t* owned) const { hb_blob_destroy(owned); }
    void operator()(hb_buffer_t* owned) const { hb_buffer_destroy(owned); }
    void operator()(hb_face_t* owned) const { hb_face_destroy(owned); }
    void operator()(hb_font_t* owned) const { hb_font_destroy(owned); }
    void operator()(hb_set_t* owned) const { hb_set_destroy(owned); }
    void operator()(hb_shape_plan_t* owned) const { hb_shape_plan_destroy(owned); }
};

template <class Object> using HarfBuzz = std::unique_ptr<Object, HarfBuzzRelease>;

inline std::string_view bytes_in(const HarfBuzz<hb_blob_t>& blob) {
    unsigned length = 0;
    const char* const bytes = hb_blob_get_data(blob.get(), &length);
    return {bytes, length};
}

inline HarfBuzz<hb_blob_t> table_of(hb_face_t* face, const char* tag) {
    return HarfBuzz<hb_blob_t>(hb_face_reference_table(face, hb_tag_from_string(tag, -1)));
}

inline hb_feature_t turned_off(const char* feature) {
    return {hb_tag_from_string(feature, -1), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END};
}

inline bool has_table(hb_face_t* face, const char* tag) {
    return !bytes_in(table_of(face, tag)).empty();
}

/// As pictures, or as layers of flat colour.
inline bool has_color_glyphs(hb_face_t* face) {
    return hb_ot_color_has_png(face) != 0 || hb_ot_color_has_layers(face) != 0;
}

/// Its glyphs are all in a colour format that is not drawn, and their plain outlines are empty.
inline bool has_only_painted_glyphs(hb_face_t* face) {
    return has_table(face, "COLR") && !has_color_glyphs(face);
}

} // namespace flipbook::detail
