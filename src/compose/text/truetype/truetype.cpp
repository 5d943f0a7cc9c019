#include "compose/text/truetype/truetype.hpp"

#include "compose/text/characters.hpp"
#include "compose/text/truetype/rasteriser.hpp"
#include "compose/text/truetype/shaper.hpp"
#include "formats/io/bytes.hpp"

#include <set>

namespace flipbook::detail {
namespace {

class TrueTypeface final : public Typeface {
public:
    TrueTypeface(Load& load, File file, const FontOptions& options)
        : file_(std::move(file)), rasteriser_(load, file_, options),
          unpacked_(file_.chars().starts_with("wOFF") ? rasteriser_.unpacked() : std::vector<std::byte>()),
          shaper_(unpacked_.empty() ? file_.bytes : unpacked_, options.face,
                  rasteriser_.has_weights() ? std::optional(options.weight) : std::nullopt, options.language),
          size_(options.pixel_size), outline_width_(options.outline_width),
          has_color_emoji_(has_color_glyphs(shaper_.face())) {
        // Distances at a smaller size would round the corners, and at a larger one waste room.
        constexpr int least_field_size = 64;
        constexpr int most_field_size = 256;
        if (has_only_painted_glyphs(shaper_.face())) {
            fail(ErrorCode::unsupported, file_.path,
                 ": its colours are in COLR version 1, which flipbook does not draw; use the font's CBDT or COLR "
                 "version 0 form");
        }
        const HarfBuzz<hb_set_t> characters(hb_set_create());
        hb_face_collect_unicodes(shaper_.face(), characters.get());
        if ((!rasteriser_.has_outlines() && !has_color_emoji_) || hb_set_is_empty(characters.get()) != 0) {
            fail(ErrorCode::unsupported, file_.path, ": the font has no outlines for Unicode characters");
        }
        if (options.distance_field && !metrics_at(size_).is_pixel_font) {
            if (options.outline_width > size_) {
                fail(ErrorCode::invalid_argument, file_.path,
                     ": in a distance field, outline_width must be at most pixel_size");
            }
            field_size_ = std::clamp(size_, least_field_size, most_field_size);
            field_outline_ = static_cast<float>(options.outline_width * field_size_) / static_cast<float>(size_);
        }
    }

    [[nodiscard]] bool has_fields() const { return field_size_ > 0; }
    /// The letters that the characters are drawn with when they stand alone, after the box for any that it lacks.
    [[nodiscard]] std::vector<GlyphKey> keys_for(std::u32string_view characters) const {
        const Strike own = strike(static_cast<float>(size_));
        const std::lock_guard lock(mutex_);
        std::vector<GlyphKey> keys{{0, own.size}};
        for (const char32_t character : std::set(characters.begin(), characters.end())) {
            const std::uint32_t glyph = shaper_.glyph_of(character);
            for (std::uint8_t phase = 0; glyph != 0 && phase < own.phases_for(character); ++phase) {
                keys.push_back({glyph, own.size, phase});
            }
        }
        return keys;
    }

    [[nodiscard]] int own_size() const override { return size_; }
    [[nodiscard]] int outline_texels() const override {
        return has_fields() ? static_cast<int>(std::ceil(std::min(field_outline_, 16.0F))) : outline_width_;
    }
    [[nodiscard]] bool is_scalable() const override { return true; }
    [[nodiscard]] bool may_kern() const override { return true; }
    [[nodiscard]] bool has_color_emoji() const override { return has_color_emoji_; }
    [[nodiscard]] bool has(char32_t character) const override {
        const std::lock_guard lock(mutex_);
        return shaper_.glyph_of(character) != 0;
    }

    [[nodiscard]] Strike strike(float wanted) const override {
        // Above this, a letter that is half a pixel out of place does not show.
        constexpr int largest_with_phases = 32;
        const std::lock_guard lock(mutex_);
        const int size = whole_size(wanted);
        const auto [line, is_pixel_font] = metrics_at(size);
        const int drawn_size = has_fields() ? field_size_ : size;
        return {.text_size = wanted,
                .size = static_cast<std::uint16_t>(drawn_size),
                .scale = static_cast<float>(size) / static_cast<float>(drawn_size),
                .line_height = static_cast<float>(line.height),
                .baseline = static_cast<float>(line.baseline),
                .rise = has_fields() ? 0 : static_cast<float>(line.baseline),
                .snaps = true,
                .phases = drawn_size > largest_with_phases || is_pixel_font ? 1 : Strike::most_phases};
    }

    void shape(const ShapingRun& run, std::vector<ShapedGlyph>& glyphs) const override {
        const std::lock_guard lock(mutex_);
        choose_size(whole_size(run.size));
        shaper_.shape(run, glyphs);
    }

    [[nodiscard]] GlyphImage draw(const GlyphKey& key) const override {
        std::unique_lock lock(mutex_);
        const int baseline = metrics_at(key.size).line.baseline;
        std::optional<GlyphImage> image = draw_on_baseline(key);
        const bool is_first_damage = !image && key.glyph != 0 && !std::exchange(has_warned_, true);
        lock.unlock();
        if (is_first_damage) {
            log_warning(
                message(file_.path, ": glyph ", key.glyph, " is damaged; a box is drawn for it, and for any others"));
        }
        // Some fonts leave their own box empty, which would hide what is missing.
        if (!image || (key.glyph == 0 && !image->has_ink())) {
            const int height = key.size * 3 / 4;
            image = hollow_box(height);
            image->top -= height;
        }
        image->top += has_fields() ? 0 : baseline;
        return *image;
    }

    [[nodiscard]] AsciiGlyphs ascii_glyphs() const override {
        const std::lock_guard lock(mutex_);
        choose_size(size_);
        // A label's letters all take its colour.
        return has_color_emoji_ ? AsciiGlyphs{} : shaper_.ascii_glyphs();
    }

private:
    struct SizeMetrics {
        Rasteriser::LineMetrics line;
        bool is_pixel_font;
    };

    static int whole_size(float size) { return std::clamp(static_cast<int>(std::lround(size)), 1, largest_text_size); }

    const SizeMetrics& metrics_at(int size) const {
        auto found = sizes_.find(size);
        if (found == sizes_.end()) {
            found =
                sizes_.emplace(size, SizeMetrics{rasteriser_.line_metrics(size), rasteriser_.is_pixel_font_at(size)})
                    .first;
        }
        return found->second;
    }

    void choose_size(int size) const { shaper_.set_size(size, metrics_at(size).is_pixel_font ? 1 : 64); }

    std::optional<GlyphImage> draw_on_baseline(const GlyphKey& key) const {
        if (has_color_emoji_) {
            choose_size(key.size);
            if (std::optional<GlyphImage> picture = shaper_.picture_of_glyph(key.glyph)) {
                return picture;
            }
        }
        if (!rasteriser_.has_outlines()) {
            return GlyphImage{};
        }
        if (has_fields() && hb_ot_color_glyph_get_layers(shaper_.face(), key.glyph, 0, nullptr, nullptr) == 0) {
            const auto edges = rasteriser_.edges_of(key.glyph, key.size);
            return edges ? std::optional(distance_field(*edges, field_outline_)) : std::nullopt;
        }
        return rasteriser_.draw(key.glyph, key.size, static_cast<float>(key.phase) / Strike::most_phases,
                                metrics_at(key.size).is_pixel_font);
    }

    File file_;
    mutable std::mutex mutex_;
    mutable Rasteriser rasteriser_;
    std::vector<std::byte> unpacked_;
    mutable Shaper shaper_;
    int size_;
    int outline_width_;
    bool has_color_emoji_;
    /// The em of its distance fields, or 0; and the width of an outline there.
    int field_size_ = 0;
    float field_outline_ = 0;
    mutable std::map<int, SizeMetrics> sizes_;
    mutable bool has_warned_ = false;
};

} // namespace

std::shared_ptr<FontFace> read_truetype(Load& load, File file, const FontOptions& given) {
    const Path name = file.path;
    if (file.chars().starts_with("wOFF")) {
        load.count_file(name, big_endian_at(file.chars(), 16));
    }
    auto typeface = std::make_unique<TrueTypeface>(load, std::move(file), given);
    FontOptions options = given;
    if (options.distance_field) {
        // For what has no distances: emoji, and a pixel font.
        options.filter = typeface->has_fields() ? Filter::smooth : Filter::pixel_art;
    }
    std::vector<DrawnGlyphImage> kept;
    for (const GlyphKey& key : typeface->keys_for(characters_of(options.characters))) {
        draw_glyph(*typeface, key, kept);
        const Size size = kept.back().image.picture.size;
        load.count_frames(name, key.phase == 0 ? 1 : 0, {std::max(size.width, 1), std::max(size.height, 1)});
    }
    return std::make_shared<FontFace>(load, name, std::move(typeface), kept, nullptr, options);
}

} // namespace flipbook::detail
