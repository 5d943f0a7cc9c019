#include "formats/fonts/font_source.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H

namespace flipbook::detail {
namespace {

/// FreeType can only be asked pair by pair, which takes quadratic time.
constexpr std::size_t most_kerned = 1024;

/// FreeType's lengths are in 64ths.
int whole_pixels(FT_Pos length) {
    constexpr FT_Pos longest = 32'767L * 64;
    return static_cast<int>((std::clamp(length, -longest, longest) + 32) >> 6);
}

class Typeface {
public:
    Typeface(Load& load, const File& file, int pixel_size) : load_(load), path_(file.path) {
        FT_Library library = nullptr;
        check(FT_Init_FreeType(&library), "FreeType cannot start");
        library_.reset(library);
        check(FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(file.bytes.data()),
                                 static_cast<FT_Long>(file.bytes.size()), 0, &face_),
              "the font is cut short or damaged");
        if (!FT_IS_SCALABLE(face_) || face_->charmap == nullptr) {
            fail(ErrorCode::unsupported, path_, ": the font has no outlines for Unicode characters");
        }
        check(FT_Set_Pixel_Sizes(face_, 0, static_cast<FT_UInt>(pixel_size)), "the font cannot be set to this size");
    }

    [[nodiscard]] int baseline() const { return whole_pixels(face_->size->metrics.ascender); }
    [[nodiscard]] int line_height() const { return std::max(whole_pixels(face_->size->metrics.height), 1); }
    /// 0 if the font lacks it.
    [[nodiscard]] FT_UInt index_of(char32_t character) const { return FT_Get_Char_Index(face_, character); }
    [[nodiscard]] bool has_kerning() const { return FT_HAS_KERNING(face_); }
    [[nodiscard]] int kerning(FT_UInt first, FT_UInt second) const {
        FT_Vector shift{};
        // The default mode shrinks the kerning of small sizes.
        return FT_Get_Kerning(face_, first, second, FT_KERNING_UNFITTED, &shift) == 0 ? whole_pixels(shift.x) : 0;
    }

    SourceGlyph render(FT_UInt index) {
        check(FT_Load_Glyph(face_, index, FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT), "a glyph is damaged");
        FT_GlyphSlot slot = face_->glyph;
        const auto size = [&] {
            return Size{static_cast<int>(slot->bitmap.width), static_cast<int>(slot->bitmap.rows)};
        };
        load_.count_frames(path_, 1, {std::max(size().width, 1), std::max(size().height, 1)});
        check(FT_Render_Glyph(slot, FT_RENDER_MODE_LIGHT), "a glyph is damaged");
        Image image(size());
        for (int y = 0; y < image.size.height; ++y) {
            for (int x = 0; x < image.size.width; ++x) {
                image.at(x, y) = {255, 255, 255, slot->bitmap.buffer[y * slot->bitmap.pitch + x]};
            }
        }
        return {picture_of(std::move(image)), slot->bitmap_left, baseline() - slot->bitmap_top,
                whole_pixels(slot->advance.x)};
    }

private:
    void check(FT_Error error, const char* meaning) const {
        if (FT_ERROR_BASE(error) == FT_Err_Out_Of_Memory) {
            throw std::bad_alloc();
        }
        if (error != 0) {
            broken(path_, meaning, " (FreeType error ", error, ")");
        }
    }

    Load& load_;
    const Path& path_;
    /// It owns the face.
    std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> library_{nullptr, FT_Done_FreeType};
    FT_Face face_ = nullptr;
};

} // namespace

FontSource read_truetype(Load& load, const File& file, int pixel_size, std::u32string_view characters) {
    Typeface face(load, file, pixel_size);
    FontSource font{.line_height = face.line_height(), .baseline = face.baseline(), .missing = face.render(0)};
    std::vector<std::pair<char32_t, FT_UInt>> kerned;
    for (const char32_t character : characters) {
        if (const FT_UInt index = face.index_of(character); index != 0) {
            font.glyphs[character] = face.render(index);
            if (face.has_kerning() && kerned.size() < most_kerned) {
                kerned.emplace_back(character, index);
            }
        }
    }
    for (const auto& first : kerned) {
        for (const auto& second : kerned) {
            if (const int shift = face.kerning(first.second, second.second); shift != 0) {
                font.kerning[{first.first, second.first}] = shift;
            }
        }
    }
    return font;
}

} // namespace flipbook::detail
