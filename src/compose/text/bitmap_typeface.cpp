#include "compose/text/bitmap_typeface.hpp"

#include "compose/text/characters.hpp"
#include "compose/text/unicode.hpp"

namespace flipbook::detail {

GlyphImage hollow_box(int baseline) {
    const int height = std::clamp(baseline * 7 / 8, 3, largest_text_size);
    const int stroke = std::max(height / 12, 1);
    Image image({std::max(height * 5 / 7, 3), height}, {255, 255, 255, 255});
    for (int y = stroke; y < height - stroke; ++y) {
        std::fill_n(&image.at(stroke, y), image.size.width - 2 * stroke, transparent);
    }
    return {picture_of(std::move(image)), 0, std::clamp(baseline - height, -32'767, 32'767)};
}

BitmapTypeface::BitmapTypeface(FontSource source, int outline_width)
    : size_(source.size > 0 ? source.size : source.line_height), line_height_(source.line_height),
      baseline_(source.baseline), outline_width_(outline_width) {
    const auto add = [&](const SourceGlyph& given) {
        glyphs_.push_back({{trimmed(given.picture), given.x, given.y}, given.advance});
    };
    add(source.missing.value_or(SourceGlyph{}));
    if (Glyph& box = glyphs_[missing]; !box.image.has_ink()) {
        box.image = hollow_box(baseline_);
        box.advance = box.image.picture.size.width + std::max(box.image.picture.size.height / 12, 1);
    }
    add({});
    source.glyphs.try_emplace(U' ', SourceGlyph{.advance = std::max(line_height_ / 3, 1)});
    for (const auto& [character, glyph] : source.glyphs) {
        // Old pixel fonts keep signs of their own among the control characters, so those are kept too.
        if (character != U'\r' && character != soft_hyphen) {
            by_character_[character] = static_cast<std::uint32_t>(glyphs_.size());
            add(glyph);
        }
    }
    by_character_.try_emplace(U'\u00A0', by_character_.at(U' '));
    for (const auto& [pair, amount] : source.kerning) {
        if (has(pair.first) && has(pair.second)) {
            kerning_[std::uint64_t{glyph_of(pair.first)} << 32 | glyph_of(pair.second)] =
                std::clamp(amount, -32'767, 32'767);
        }
    }
}

std::vector<DrawnGlyphImage> BitmapTypeface::all_glyphs() const {
    std::vector<DrawnGlyphImage> all;
    for (std::uint32_t glyph = 0; glyph < glyphs_.size(); ++glyph) {
        all.push_back({{glyph}, glyphs_[glyph].image});
    }
    return all;
}

Strike BitmapTypeface::strike(float size) const {
    const float scale = size / static_cast<float>(size_);
    const float baseline = static_cast<float>(baseline_) * scale;
    return {size, 0, scale, static_cast<float>(line_height_) * scale, baseline, baseline};
}

std::uint32_t BitmapTypeface::glyph_of(char32_t character) const {
    if (const auto found = by_character_.find(character); found != by_character_.end()) {
        return found->second;
    }
    return is_invisible(character) || is_space(character) ? blank : is_hyphen(character) ? glyph_of(U'-') : missing;
}

int BitmapTypeface::kerning(std::uint32_t first, std::uint32_t second) const {
    const auto found = kerning_.find(std::uint64_t{first} << 32 | second);
    return found != kerning_.end() ? found->second : 0;
}

int BitmapTypeface::width_of_space(char32_t character) const {
    const auto width_of = [&](char32_t like) { return glyphs_[glyph_of(has(like) ? like : U' ')].advance; };
    switch (character) {
    case U'\u2001':
    case U'\u2003':
    case U'\u3000':
        return size_;
    case U'\u2000':
    case U'\u2002':
        return (size_ + 1) / 2;
    case U'\u2007':
        return width_of(U'0');
    case U'\u2008':
        return width_of(U'.');
    case U'\u2004':
    case U'\u2005':
    case U'\u1680':
        return width_of(U' ');
    default:
        return (width_of(U' ') + 1) / 2;
    }
}

void BitmapTypeface::shape(const ShapingRun& run, std::vector<ShapedGlyph>& glyphs) const {
    const float scale = run.size / static_cast<float>(size_);
    const std::size_t first_glyph = glyphs.size();
    std::u32string composed;
    for (std::size_t at = 0, end = 0; at < run.letters.size(); at = end) {
        while (end < run.letters.size() && run.letters[end] == run.letters[at]) {
            ++end;
        }
        for (const char32_t character : compose(run.context.substr(run.first + at, end - at), composed)) {
            const bool is_mirrored = run.is_right_to_left && has(mirrored(character));
            const std::uint32_t glyph = glyph_of(is_mirrored ? mirrored(character) : character);
            if (glyph != blank || is_space(character)) {
                const int advance = glyph == blank ? width_of_space(character) : glyphs_[glyph].advance;
                const int lead = glyphs.size() > first_glyph ? kerning(glyphs.back().glyph, glyph) : 0;
                glyphs.push_back({.glyph = glyph,
                                  .letter = run.letters[at],
                                  .advance = static_cast<float>(advance) * scale,
                                  .lead = static_cast<float>(lead) * scale});
            }
        }
    }
    if (run.is_right_to_left) {
        std::ranges::reverse(std::span(glyphs).subspan(first_glyph));
    }
}

Typeface::AsciiGlyphs BitmapTypeface::ascii_glyphs() const {
    AsciiGlyphs all{};
    for (char32_t character = U' '; character <= U'~'; ++character) {
        const std::uint32_t glyph = glyph_of(character);
        all[character] = {glyph, static_cast<float>(glyphs_[glyph].advance), glyph != missing};
    }
    return all;
}

} // namespace flipbook::detail
