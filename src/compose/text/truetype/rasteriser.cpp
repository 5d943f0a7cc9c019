#include "compose/text/truetype/rasteriser.hpp"

#include FT_COLOR_H
#include FT_MULTIPLE_MASTERS_H
#include FT_OUTLINE_H
#include FT_TRUETYPE_TABLES_H

#include <cmath>

namespace flipbook::detail {
namespace {

/// FreeType's lengths are in these parts of a pixel.
constexpr FT_Pos one_pixel = 64;

int whole_pixels(FT_Pos length) {
    constexpr FT_Pos longest = 32'767 * one_pixel;
    return static_cast<int>((std::clamp(length, -longest, longest) + one_pixel / 2) >> 6);
}

/// Turns an outline into straight edges, with y pointing down.
class Flattener {
public:
    static constexpr std::size_t most_edges = 4096;

    static std::optional<std::vector<GlyphEdge>> edges_of(FT_Outline& outline) {
        using Point = const FT_Vector*;
        const FT_Outline_Funcs steps{
            [](Point to, void* self) {
                static_cast<Flattener*>(self)->pen_ = point_of(to);
                return 0;
            },
            [](Point to, void* self) { return static_cast<Flattener*>(self)->line_to(point_of(to)); },
            [](Point control, Point to, void* self) {
                auto& own = *static_cast<Flattener*>(self);
                const Vec2 pull = point_of(control) * 2;
                return own.curve_to((own.pen_ + pull) / 3, (point_of(to) + pull) / 3, point_of(to));
            },
            [](Point first, Point second, Point to, void* self) {
                return static_cast<Flattener*>(self)->curve_to(point_of(first), point_of(second), point_of(to));
            },
            0,
            0};
        Flattener flattener;
        flattener.edges_.reserve(most_edges);
        return FT_Outline_Decompose(&outline, &steps, &flattener) == 0 ? std::optional(std::move(flattener.edges_))
                                                                       : std::nullopt;
    }

private:
    static Vec2 point_of(const FT_Vector* point) { return Vec2{point->x, -point->y} / one_pixel; }

    /// Returns what FreeType takes for an error if there are too many.
    int line_to(Vec2 to) {
        if (edges_.size() == most_edges) {
            return 1;
        }
        if (to != pen_) {
            edges_.push_back({std::exchange(pen_, to), to});
        }
        return 0;
    }

    int curve_to(Vec2 first, Vec2 second, Vec2 to) {
        constexpr float most_error = 1.0F / 32;
        const Vec2 from = pen_;
        const Vec2 early = from - first * 2 + second;
        const Vec2 late = first - second * 2 + to;
        const float bend = std::max(std::hypot(early.x, early.y), std::hypot(late.x, late.y));
        const int count = 1 + static_cast<int>(std::sqrt(0.75F * bend / most_error));
        for (int i = 1; i < count; ++i) {
            const float t = static_cast<float>(i) / static_cast<float>(count);
            const float u = 1 - t;
            line_to(from * (u * u * u) + first * (3 * u * u * t) + second * (3 * u * t * t) + to * (t * t * t));
        }
        return line_to(to);
    }

    Vec2 pen_;
    std::vector<GlyphEdge> edges_;
};

Image image_of(const FT_Bitmap& bitmap, bool as_pixels) {
    Image image({static_cast<int>(bitmap.width), static_cast<int>(bitmap.rows)});
    for (int y = 0; y < image.size.height; ++y) {
        const unsigned char* from = bitmap.buffer + std::ptrdiff_t{y} * bitmap.pitch;
        for (int x = 0; x < image.size.width; ++x) {
            if (bitmap.pixel_mode == FT_PIXEL_MODE_BGRA) {
                image.at(x, y) = straightened({from[2], from[1], from[0], from[3]});
                from += 4;
            } else {
                const std::uint8_t cover = *from++;
                image.at(x, y) = {255, 255, 255,
                                  !as_pixels    ? cover
                                  : cover < 128 ? std::uint8_t{0}
                                                : std::uint8_t{255}};
            }
        }
    }
    return image;
}

} // namespace

Rasteriser::Rasteriser(Load& load, const File& file, const FontOptions& options) {
    const auto check = [&](FT_Error error, const char* meaning) {
        if (FT_ERROR_BASE(error) == FT_Err_Out_Of_Memory) {
            throw std::bad_alloc();
        }
        if (error != 0) {
            broken(file.path, meaning, " (FreeType error ", error, ")");
        }
    };
    const auto open = [&](FT_Long index) {
        check(FT_New_Memory_Face(library_.get(), reinterpret_cast<const FT_Byte*>(file.bytes.data()),
                                 static_cast<FT_Long>(file.bytes.size()), index, &face_),
              "the font is cut short or damaged");
    };
    FT_Library library = nullptr;
    check(FT_Init_FreeType(&library), "FreeType cannot start");
    library_.reset(library);
    open(0);
    if (options.face < 0 || options.face >= face_->num_faces) {
        fail(ErrorCode::not_found, file.path, ": there is no face ", options.face, "; they run from 0 to ",
             face_->num_faces - 1);
    }
    if (options.face > 0) {
        FT_Done_Face(face_);
        open(options.face);
    }
    choose_weight(options.weight);
    if (!has_weights_ && options.weight != FontOptions().weight) {
        load.warn(file.path, "it is not a variable font, so it cannot take the weight ", options.weight);
    }
}

void Rasteriser::choose_weight(int weight) {
    constexpr FT_Fixed one = 0x10000;
    FT_MM_Var* variation = nullptr;
    if (FT_Get_MM_Var(face_, &variation) != 0) {
        return;
    }
    const auto release = [&](FT_MM_Var* owned) { FT_Done_MM_Var(library_.get(), owned); };
    const std::unique_ptr<FT_MM_Var, decltype(release)> owner(variation, release);
    std::vector<FT_Fixed> coordinates;
    for (const FT_Var_Axis& axis : std::span(variation->axis, variation->num_axis)) {
        // Apple's first variable fonts count their weights from 1.
        const bool is_weight = axis.tag == FT_MAKE_TAG('w', 'g', 'h', 't') && axis.maximum >= 100 * one;
        coordinates.push_back(is_weight ? std::max(std::min(weight * one, axis.maximum), axis.minimum) : axis.def);
        has_weights_ = has_weights_ || is_weight;
    }
    FT_Set_Var_Design_Coordinates(face_, static_cast<FT_UInt>(coordinates.size()), coordinates.data());
}

std::vector<std::byte> Rasteriser::unpacked() const {
    FT_ULong length = 0;
    FT_Load_Sfnt_Table(face_, 0, 0, nullptr, &length);
    std::vector<std::byte> bytes(length);
    FT_Load_Sfnt_Table(face_, 0, 0, reinterpret_cast<FT_Byte*>(bytes.data()), &length);
    return bytes;
}

bool Rasteriser::set_size(int size) {
    if (size != size_) {
        size_ = has_outlines() && FT_Set_Pixel_Sizes(face_, 0, static_cast<FT_UInt>(size)) == 0 ? size : 0;
    }
    return size == size_;
}

Rasteriser::LineMetrics Rasteriser::line_metrics(int size) {
    if (!set_size(size)) {
        return {size + size / 5, size};
    }
    return {std::max(whole_pixels(face_->size->metrics.height), 1), whole_pixels(face_->size->metrics.ascender)};
}

bool Rasteriser::load_outline(std::uint32_t glyph, int size, FT_Int32 flags) {
    if (!set_size(size) || FT_Load_Glyph(face_, glyph, flags | FT_LOAD_NO_BITMAP) != 0 ||
        face_->glyph->format != FT_GLYPH_FORMAT_OUTLINE) {
        return false;
    }
    // The widest real glyphs, which are whole Arabic phrases, take about ten ems.
    const FT_Pos farthest = std::min(16 * size + 16, 4096) * one_pixel;
    FT_BBox box{};
    FT_Outline_Get_CBox(&face_->glyph->outline, &box);
    return std::max(box.xMax, box.yMax) <= farthest && std::min(box.xMin, box.yMin) >= -farthest;
}

bool Rasteriser::is_pixel_font_at(int size) {
    const auto is_whole = [](float at) { return std::abs(at - std::round(at)) <= 0.1F; };
    const auto is_on_grid = [&](const GlyphEdge& edge) {
        return is_whole(edge.from.x) && is_whole(edge.from.y) &&
               std::min(std::abs(edge.to.x - edge.from.x), std::abs(edge.to.y - edge.from.y)) <= 0.1F;
    };
    bool has_any = false;
    // Any other font has curves or slopes in these.
    for (const char32_t character : std::u32string_view(U"2aSR\u3042\u6C38\uC774")) {
        const std::uint32_t glyph = glyph_of(character);
        const auto edges = glyph != 0 ? edges_of(glyph, size) : std::nullopt;
        if (edges && !std::ranges::all_of(*edges, is_on_grid)) {
            return false;
        }
        has_any = has_any || (edges && !edges->empty());
    }
    return has_any;
}

std::optional<GlyphImage> Rasteriser::draw(std::uint32_t glyph, int size, float shift, bool as_pixels) {
    FT_UInt layer = 0;
    FT_UInt color = 0;
    FT_LayerIterator layers{};
    const bool is_colored = FT_Get_Color_Glyph_Layer(face_, glyph, &layer, &color, &layers) != 0;
    for (bool more = is_colored; more; more = FT_Get_Color_Glyph_Layer(face_, glyph, &layer, &color, &layers) != 0) {
        if (!load_outline(layer, size, FT_LOAD_NO_HINTING)) {
            return std::nullopt;
        }
    }
    const FT_Int32 hinting = as_pixels || is_colored ? FT_LOAD_NO_HINTING : FT_LOAD_TARGET_LIGHT;
    if (!load_outline(glyph, size, hinting | (is_colored ? FT_LOAD_COLOR : 0))) {
        return std::nullopt;
    }
    FT_GlyphSlot slot = face_->glyph;
    FT_Outline_Translate(&slot->outline, std::lround(shift * one_pixel), 0);
    if (FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) != 0) {
        return std::nullopt;
    }
    return GlyphImage{trimmed(picture_of(image_of(slot->bitmap, as_pixels))), slot->bitmap_left, -slot->bitmap_top,
                      Field::none, slot->bitmap.pixel_mode == FT_PIXEL_MODE_BGRA};
}

std::optional<std::vector<GlyphEdge>> Rasteriser::edges_of(std::uint32_t glyph, int size) {
    return load_outline(glyph, size, FT_LOAD_NO_HINTING) ? Flattener::edges_of(face_->glyph->outline) : std::nullopt;
}

} // namespace flipbook::detail
