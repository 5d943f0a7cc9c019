#include "compose/text/font_data.hpp"

#include "compose/text/characters.hpp"

#include <cmath>

namespace flipbook::detail {
namespace {

constexpr Color white_ink{255, 255, 255, 255};

SourceGlyph hollow_box(const FontSource& font) {
    const int height = std::clamp(font.baseline * 7 / 8, 3, 1024);
    const int stroke = std::max(height / 12, 1);
    Image image({std::max(height * 5 / 7, 3), height}, white_ink);
    for (int y = stroke; y < height - stroke; ++y) {
        std::fill_n(&image.at(stroke, y), image.size.width - 2 * stroke, transparent);
    }
    const int advance = image.size.width + stroke;
    return {picture_of(std::move(image)), 0, std::clamp(font.baseline - height, -32'767, 32'767), advance};
}

/// In white, and `width` wider on every side.
Picture thickened(const Picture& picture, int width) {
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
    return picture_of(std::move(image));
}

/// A frame's edge is drawn hard, so a clear margin lets a filter soften the glyph's.
void add_glyph_frame(SheetData& sheet, const Picture& picture, Vec2 corner) {
    const Rect ink = picture.stored;
    sheet.add_frame("", part_of(picture, {ink.x - 1, ink.y - 1, ink.width + 2, ink.height + 2})).pivot =
        Vec2{1 - ink.x, 1 - ink.y} - corner;
}

} // namespace

FontData::FontData(Load& load, const Path& name, FontSource source, const FontOptions& options)
    : line_height(source.line_height), baseline(source.baseline), has_outlines(options.outline_width > 0) {
    const int outline_width = options.outline_width;
    if (!source.missing || is_empty(trimmed(source.missing->picture).stored)) {
        source.missing = hollow_box(source);
    }
    source.glyphs.try_emplace(U' ', SourceGlyph{.advance = std::max(line_height / 3, 1)});
    source.glyphs.try_emplace(U'\u00A0', source.glyphs[U' ']);
    SheetData frames;
    frames.source = message(name);
    const auto add = [&](const SourceGlyph& given) {
        const Picture picture = trimmed(given.picture);
        const bool has_ink = !is_empty(picture.stored);
        glyphs.push_back({.advance = static_cast<float>(given.advance), .has_ink = has_ink});
        if (has_ink) {
            add_glyph_frame(frames, picture, {given.x, given.y});
        }
        if (has_ink && has_outlines) {
            const Rect ink = picture.stored;
            load.count_pixels(name, area({ink.width + 2 * outline_width, ink.height + 2 * outline_width}));
            add_glyph_frame(frames, thickened(picture, outline_width),
                            {given.x + ink.x - outline_width, given.y + ink.y - outline_width});
        }
    };
    add(*source.missing);
    add({});
    for (const auto& [character, glyph] : source.glyphs) {
        // Old pixel fonts keep signs of their own among the control characters, so those are kept too.
        if (character != U'\r' && character != U'\u00AD') {
            all_glyphs[character] = static_cast<std::uint32_t>(glyphs.size());
            add(glyph);
        }
    }
    frames.clips = {{"glyphs", {0}}};
    load.finish(frames);
    frames.stamps = load.stamps();
    if (source.made_of != nullptr) {
        frames.take_origin_of(*source.made_of);
    }
    frames.filter = options.filter ? options.filter : frames.filter;
    glyph_sheet = validated(std::move(frames), ErrorCode::broken_file);
    std::for_each(sheet().warnings().begin(), sheet().warnings().end(), log_warning);
    int frame = 0;
    for (Glyph& glyph : glyphs) {
        if (glyph.has_ink) {
            glyph.letter = sheet().hold(frame++);
            glyph.outline = has_outlines ? sheet().hold(frame++) : glyph.letter;
        }
    }
    for (char32_t character = 0; character < common; ++character) {
        common_glyphs[character] = rare_glyph_of(character);
    }
    take_kerning(source);
}

void FontData::take_kerning(const FontSource& source) {
    for (const auto& [pair, amount] : source.kerning) {
        const auto first = all_glyphs.find(pair.first);
        const auto second = all_glyphs.find(pair.second);
        if (first == all_glyphs.end() || second == all_glyphs.end()) {
            continue;
        }
        const auto shift = static_cast<std::int16_t>(std::clamp(amount, -32'767, 32'767));
        glyphs[first->second].kerns = true;
        common_kerning.resize(std::size_t{common} * common);
        if (first->second < common && second->second < common) {
            common_kerning[first->second * common + second->second] = shift;
        } else {
            rare_kerning[std::uint64_t{first->second} << 32 | second->second] = shift;
        }
    }
}

std::uint32_t FontData::rare_glyph_of(char32_t character) const {
    const auto found = all_glyphs.find(character);
    return found != all_glyphs.end() ? found->second : is_invisible(character) ? invisible : missing;
}

float FontData::rare_kerning_of(std::uint32_t first, std::uint32_t second) const {
    const auto found = rare_kerning.find(std::uint64_t{first} << 32 | second);
    return found != rare_kerning.end() ? static_cast<float>(found->second) : 0;
}

} // namespace flipbook::detail
