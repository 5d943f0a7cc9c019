#include "compose/text/label.hpp"

#include "compose/placer.hpp"
#include "compose/text/coats.hpp"

namespace flipbook::detail {
namespace {

bool has_only_kerned_context(AsciiTables& tables, std::string_view line) {
    const Typeface::AsciiGlyphs& characters = tables.characters();
    const auto at = [&](std::size_t index) { return characters[static_cast<unsigned char>(line[index])]; };
    for (std::size_t end = 0; end < line.size(); ++end) {
        if (at(end).may_change) {
            std::size_t first = end;
            while (first > 0 && at(first - 1).is_contextual) {
                --first;
            }
            while (end < line.size() && at(end).is_contextual) {
                ++end;
            }
            if (!tables.is_only_kerned(line.substr(first, end - first))) {
                return false;
            }
        }
    }
    return true;
}

bool is_in_a_word(char character) {
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
           (character >= '0' && character <= '9');
}

/// Where the word that holds `at` starts, after a space. Nothing if it takes Unicode's rules to tell where it may
/// break.
std::optional<std::size_t> start_of_word(std::string_view text, std::size_t at) {
    constexpr std::string_view stops = ".,!?:;'";
    while (at > 0 && stops.find(text[at]) != std::string_view::npos) {
        --at;
    }
    while (at > 0 && is_in_a_word(text[at]) && (is_in_a_word(text[at - 1]) || text[at - 1] == '\'')) {
        at -= text[at - 1] == '\'' && at > 1 ? 2 : 1;
    }
    const std::size_t before =
        at > 0 && text[at - 1] == ' ' ? text.find_last_not_of(' ', at - 1) : std::string_view::npos;
    const bool is_plain = before != std::string_view::npos && is_in_a_word(text[at]) &&
                          (is_in_a_word(text[before]) || stops.find(text[before]) != std::string_view::npos);
    return is_plain ? std::optional(at) : std::nullopt;
}

} // namespace

template <bool is_bitmap>
std::size_t Label::set_line(FontFace& face, std::string_view paragraph, const TextStyle& style) {
    AsciiTables& tables = face.ascii();
    const Typeface::AsciiGlyphs& characters = tables.characters();
    const Strike strike = face.own_strike();
    const double spacing = style.letter_spacing;
    const double room = room_in(style);
    const std::size_t first = lines_.empty() ? 0 : lines_.back().end;
    Placed* const placed = &placed_[first];
    double pen = 0;
    double width = 0;
    const bool has_kerning = tables.has_kerning();
    bool has_context = false;
    std::size_t count = 0;
    for (; count < paragraph.size(); ++count) {
        const auto code = static_cast<unsigned char>(paragraph[count]);
        if (code >= AsciiTables::count || !characters[code].is_plain) {
            return not_set;
        }
        const Typeface::AsciiGlyph& character = characters[code];
        if (has_kerning && count > 0) {
            pen += tables.kerning(static_cast<unsigned char>(paragraph[count - 1]), code);
        }
        const Strike::Spot spot =
            is_bitmap ? Strike::Spot{static_cast<float>(pen), 0} : strike.spot_for(pen, strike.phases);
        placed[count] = {std::uint32_t{code} * Strike::most_phases + spot.phase, spot.x};
        has_context = has_context || (!is_bitmap && character.may_change);
        const double advance = character.advance;
        if (code != ' ') {
            width = pen + advance;
            if (width > room) {
                break;
            }
        }
        pen += advance + spacing;
    }
    if (count < paragraph.size()) {
        count = is_bitmap ? start_of_word(paragraph, count).value_or(0) : 0;
        if (count == 0) {
            return not_set;
        }
        const std::size_t last = paragraph.find_last_not_of(' ', count - 1);
        width = double{placed[last].x} + characters[static_cast<unsigned char>(paragraph[last])].advance;
    }
    if constexpr (!is_bitmap) {
        // A shaper gives the kerning with a last space to the letter before it.
        const std::size_t last = paragraph.find_last_not_of(' ');
        const bool kerns_at_end = last != std::string_view::npos && last + 1 < count &&
                                  tables.kerning(static_cast<unsigned char>(paragraph[last]), ' ') != 0;
        // A pair that must be shaped has made the pen infinite.
        if (!std::isfinite(pen) || kerns_at_end || (has_context && !has_only_kerned_context(tables, paragraph))) {
            return not_set;
        }
    }
    Line& line = lines_.emplace_back();
    line.end = first + count;
    line.width = static_cast<float>(width);
    size_.x = std::max(size_.x, line.width);
    full_width_ = count > 0 ? std::min(static_cast<float>(pen - spacing), style.width.value_or(HUGE_VALF)) : 0;
    return count;
}

bool Label::set(FontFace& face, std::string_view text, const TextStyle& style) {
    // A longer text is rare, and its room would be kept for good.
    constexpr std::size_t longest = 16'384;
    const Strike& strike = face.own_strike();
    if (text.size() > longest || (style.size != 0 && static_cast<float>(style.size) != strike.text_size) ||
        style.direction == TextDirection::right_to_left) {
        return false;
    }
    placed_.resize(std::max(placed_.size(), text.size() + 1));
    lines_.clear();
    size_ = {};
    double top = 0;
    for (std::size_t first = 0, end = text.find('\n'); first <= text.size();) {
        const std::string_view rest = text.substr(first, end - first);
        const std::size_t count = strike.snaps ? set_line<false>(face, rest, style) : set_line<true>(face, rest, style);
        if (count == not_set) {
            return false;
        }
        lines_.back().top = static_cast<float>(top);
        top += double{strike.line_height} + style.line_spacing;
        first += count;
        end = count == rest.size() ? text.find('\n', ++first) : end;
    }
    size_.y = lines_.back().top + strike.line_height;
    return style.max_lines <= 0 || std::ssize(lines_) <= style.max_lines;
}

void Label::add(SpriteList& list, const Sprite& like, const std::shared_ptr<FontCell>& font,
                const TextStyle& style) const {
    FontFace& face = *font->data().face;
    const Strike& strike = face.own_strike();
    const Pieces pieces(list, like, font);
    const Placer place(pieces.like);
    const TextBox box(style, size_);
    const CoatPasses passes(style);
    const std::size_t first = list.size();
    for (const CoatPass& pass : passes.all()) {
        const AsciiTables::Sprites& art = face.ascii().sprites(pass.coat, font->id());
        for (const std::shared_ptr<ArtCell>& page : art.holder.art) {
            Access::nodes(list).keep(page);
        }
        Sprite pattern = pieces.like;
        pattern.scale *= strike.scale;
        pass.paint(pattern, pieces.like.tint);
        const Placed* placed = placed_.data();
        const std::span<Sprite> sprites = Access::add_copies(list, pattern, lines_.back().end);
        Sprite* sprite = sprites.data();
        for (const Line& line : lines_) {
            const float left = box.left_of(line.width, false);
            const float y = line.top + strike.baseline - strike.rise + box.top() + pass.offset.y;
            const float shift = pass.offset.x;
            for (const Placed* const end = placed_.data() + line.end; placed != end; ++placed) {
                if (const GlyphSprite* const glyph = art.all[placed->sprite]) {
                    sprite->sheet = glyph->sheet;
                    sprite->playback = glyph->playback;
                    sprite->position = place({placed->x + left + shift, y});
                    ++sprite;
                }
            }
        }
        Access::drop_last(list, sprites.size() - static_cast<std::size_t>(sprite - sprites.data()));
    }
    passes.keep_order(list, first, pieces.like, lines_.size() == 1);
}

} // namespace flipbook::detail
