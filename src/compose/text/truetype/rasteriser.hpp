#pragma once

#include "compose/text/truetype/distance_field.hpp"
#include "formats/io/load.hpp"

#include <flipbook/text.hpp>

#include <ft2build.h>
#include FT_FREETYPE_H

namespace flipbook::detail {

/// FreeType's view of a font. Images have their pen on the baseline. It is for one thread at a time.
class Rasteriser {
public:
    struct LineMetrics {
        int height;
        int baseline;
    };

    /// The file must outlive it.
    Rasteriser(Load& load, const File& file, const FontOptions& options);

    /// What a WOFF file holds.
    [[nodiscard]] std::vector<std::byte> unpacked() const;
    [[nodiscard]] bool has_outlines() const { return FT_IS_SCALABLE(face_); }
    [[nodiscard]] bool has_weights() const { return has_weights_; }
    /// 0 if it lacks the character.
    [[nodiscard]] std::uint32_t glyph_of(char32_t character) const { return FT_Get_Char_Index(face_, character); }

    [[nodiscard]] LineMetrics line_metrics(int size);
    /// Whether at that size its letters are made of whole pixels.
    [[nodiscard]] bool is_pixel_font_at(int size);

    /// These two give nothing for a glyph that is damaged. `shift` is a fraction of a pixel.
    [[nodiscard]] std::optional<GlyphImage> draw(std::uint32_t glyph, int size, float shift, bool as_pixels);
    [[nodiscard]] std::optional<std::vector<GlyphEdge>> edges_of(std::uint32_t glyph, int size);

private:
    void choose_weight(int weight);
    bool set_size(int size);
    bool load_outline(std::uint32_t glyph, int size, FT_Int32 flags);

    /// It owns the face.
    std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> library_{nullptr, FT_Done_FreeType};
    FT_Face face_ = nullptr;
    int size_ = 0;
    bool has_weights_ = false;
};

} // namespace flipbook::detail
