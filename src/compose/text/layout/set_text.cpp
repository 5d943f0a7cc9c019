// Breaks paragraphs into lines, and places their letters.

#include "compose/text/characters.hpp"
#include "compose/text/layout/letters.hpp"
#include "compose/text/unicode.hpp"

namespace flipbook::detail {
namespace {

/// The room that an inline sprite takes, and where in that its pivot is.
struct SpriteBox {
    Vec2 size;
    Vec2 pivot;
};

SpriteBox box_of(const Sprite& sprite) {
    const std::shared_ptr<ArtCell> art = ArtCell::find(sprite.sheet);
    if (!art) {
        fail(ErrorCode::invalid_argument,
             "a sprite in a text must show `Art` that is alive: make it with `Art::sprite`");
    }
    const Pose pose = art->sheet().pose(sprite.playback, {});
    const Size frame = art->sheet().frames()[static_cast<std::size_t>(pose.frame)].size;
    const Vec2 from{-pose.pivot.x * sprite.scale.x, -pose.pivot.y * sprite.scale.y};
    const Vec2 size{static_cast<float>(frame.width) * sprite.scale.x,
                    static_cast<float>(frame.height) * sprite.scale.y};
    return {{std::abs(size.x), std::abs(size.y)}, {-from.x - std::min(size.x, 0.0F), -from.y - std::min(size.y, 0.0F)}};
}

class Typesetter {
public:
    Typesetter(std::string_view text, std::span<const TextSpan> spans, const TextStyle& style)
        : spans_(spans), style_(style), letters_(text, spans, style, set_.faces), text_size_(text.size()) {}

    SetText set() && {
        do {
            set_paragraph(letters_.read_paragraph());
        } while (!letters_.is_at_end() && !is_full_);
        align();
        return std::move(set_);
    }

private:
    /// What `align` needs of a line. The indices are those after its last glyph and its last sprite.
    struct LineEnd {
        std::size_t glyph;
        std::size_t sprite;
        float width;
        bool is_right_to_left;
    };

    void set_paragraph(std::span<Letter> paragraph) {
        for (Letter& letter : paragraph) {
            if (letter.kind == Letter::Kind::sprite) {
                letter.advance = box_of(*spans_[letter.span].sprite).size.x;
                letter.spacing = style_.letter_spacing;
            }
        }
        set_.glyphs.reserve(set_.lines.empty() ? paragraph.size() : 0);
        set_.letters.reserve(set_.lines.empty() ? paragraph.size() : 0);
        const bool wraps = style_.width && fitting(paragraph, 0) < paragraph.size();
        if (wraps) {
            letters_.find_breaks();
        }
        for (std::span<Letter> rest = paragraph; !rest.empty();) {
            const std::size_t count = wraps ? line_length(rest) : rest.size();
            const bool is_all = count == rest.size();
            // A line break at the very end hides nothing.
            const bool has_more = !is_all || (!letters_.is_at_end() && !ends_text(rest.back()));
            if (std::ssize(set_.lines) + 1 == style_.max_lines && !(is_all && letters_.is_at_end())) {
                add_last_line(rest, has_more);
                return;
            }
            const std::span<Letter> line = rest.first(count);
            const bool was_broken = rest.size() < paragraph.size() && line.front().depends_on_neighbour;
            if (was_broken || (!is_all && (rest[count].depends_on_neighbour || rest[count].is_tied))) {
                letters_.shape(line);
            }
            add_line(line,
                     !is_all && is_soft_hyphen(line.back()) ? std::optional(hyphen_after(line.back())) : std::nullopt);
            rest = rest.subspan(count);
        }
    }

    [[nodiscard]] bool ends_text(const Letter& line_break) const {
        return line_break.offset + line_break.character_count == text_size_;
    }
    [[nodiscard]] bool is_soft_hyphen(const Letter& letter) const {
        return letters_.characters_of(letter).front() == soft_hyphen;
    }
    Letter hyphen_after(const Letter& letter) { return letters_.mark_after(letter, U"-", U"-"); }

    /// Moves the pen to the letter's start, and returns its end. A tab gets its width here.
    double step_onto(Letter& letter, bool starts_line, double& pen) {
        constexpr double spaces_a_tab = 4;
        if (letter.kind == Letter::Kind::tab) {
            const SizedFace& used = set_.faces[letter.face];
            const double space = double{used.face->ascii().characters()[' '].advance};
            const double own = space > 0 ? space : used.face->own_strike().text_size / 4;
            const double stop = spaces_a_tab * own * used.strike.text_size / used.face->own_strike().text_size;
            letter.advance = static_cast<float>((std::floor(pen / stop) + 1) * stop - pen);
        }
        pen += starts_line ? 0 : letter.lead;
        return pen + letter.advance;
    }

    /// How many of the letters fit on a line, with room for a mark after them.
    std::size_t fitting(std::span<Letter> letters, float mark) {
        double pen = 0;
        for (std::size_t i = 0; i < letters.size(); ++i) {
            const double end = step_onto(letters[i], i == 0, pen);
            if (!letters[i].hangs() && end + mark > room_in(style_)) {
                return i;
            }
            pen = end + letters[i].spacing;
        }
        return letters.size();
    }

    std::size_t line_length(std::span<Letter> letters) {
        const auto takes_room = [](const Letter& letter) { return !letter.hangs(); };
        const std::size_t fit = fitting(letters, 0);
        const auto begun = static_cast<std::size_t>(std::ranges::find_if(letters, takes_room) - letters.begin());
        if (fit == letters.size()) {
            return fit;
        }
        std::optional<std::size_t> fit_with_hyphen;
        for (std::size_t end = fit; end > begun; --end) {
            const bool needs_hyphen = is_soft_hyphen(letters[end - 1]);
            if (needs_hyphen && !fit_with_hyphen) {
                fit_with_hyphen = fitting(letters, hyphen_after(letters[end - 1]).advance);
            }
            if (letters[end].may_start_line && (!needs_hyphen || end <= fit_with_hyphen)) {
                return end;
            }
        }
        // A word that is wider than the line is broken where it must be, but not inside a ligature.
        std::size_t end = fit;
        while (end > begun && letters[end].is_tied) {
            --end;
        }
        if (end == begun) {
            for (++end; end < letters.size() && (letters[end].is_tied || letters[end].hangs());) {
                ++end;
            }
        }
        return end;
    }

    /// The one at `max_lines`, if the text does not end in it.
    void add_last_line(std::span<Letter> rest, bool has_more) {
        is_full_ = true;
        set_.is_cut = has_more;
        if (!has_more) {
            letters_.shape(rest);
            add_line(rest, {});
            return;
        }
        std::size_t count = std::min(fitting(rest, 0), rest.size() - 1);
        Letter ellipsis = letters_.mark_after(rest[count > 0 ? count - 1 : 0], U"\u2026", U"...");
        ellipsis.level = letters_.paragraph_level();
        count = std::min(count, fitting(rest, ellipsis.advance + style_.letter_spacing));
        while (count > 0 && (rest[count].is_tied || rest[count - 1].hangs())) {
            --count;
        }
        rest[count] = {.offset = rest[count].offset,
                       .first_character = rest[count].first_character,
                       .span = ellipsis.span,
                       .kind = Letter::Kind::paragraph_end};
        letters_.shape(rest.first(count));
        add_line(rest.first(count + 1), ellipsis);
    }

    /// Returns its baseline.
    float open_line(std::span<const Letter> line) {
        float above = -HUGE_VALF;
        float below = -HUGE_VALF;
        for (std::size_t i = 0; i < line.size(); ++i) {
            if (i > 0 && line[i].span == line[i - 1].span) {
                continue;
            }
            const Strike& strike = set_.faces[letters_.main_face_of(line[i].span)].strike;
            const bool is_sprite = line[i].kind == Letter::Kind::sprite;
            const float height = is_sprite ? box_of(*spans_[line[i].span].sprite).size.y : strike.line_height;
            const float rise = strike.baseline + std::ceil((height - strike.line_height) / 2);
            above = std::max({above, rise, strike.baseline});
            below = std::max({below, height - rise, strike.line_height - strike.baseline});
        }
        const auto top = static_cast<float>(next_top_);
        set_.lines.push_back({set_.letters.size(), top, above + below});
        set_.size.y = top + (above + below);
        next_top_ += double{above + below} + style_.line_spacing;
        return top + above;
    }

    void add_line(std::span<Letter> line, const std::optional<Letter>& mark) {
        const float baseline = open_line(line);
        const std::size_t first_letter = set_.letters.size();
        std::size_t shown = line.size();
        while (shown > 0 && line[shown - 1].hangs()) {
            --shown;
        }
        // The mark goes before what hangs. That runs the way of the paragraph, as UAX 9 says.
        pieces_.assign(line.begin(), line.end());
        pieces_.insert(pieces_.begin() + static_cast<std::ptrdiff_t>(shown), mark ? 1 : 0, mark.value_or(Letter{}));
        const std::size_t first_hanging = shown + (mark ? 1 : 0);
        double pen = 0;
        double width = 0;
        levels_.clear();
        for (std::size_t i = 0; i < pieces_.size(); ++i) {
            Letter& letter = pieces_[i];
            letter.level = i >= first_hanging ? letters_.paragraph_level() : letter.level;
            letter.lead = i == 0 ? 0 : letter.lead;
            levels_.push_back(letter.level);
            const double end = step_onto(letter, false, pen);
            width = i < first_hanging ? end : width;
            pen = end + letter.spacing;
            const bool counts = letter.kind != Letter::Kind::paragraph_end && letter.kind != Letter::Kind::invisible;
            full_width_ = counts ? end : i == 0 ? 0 : full_width_;
        }
        const bool is_right_to_left = letters_.paragraph_level() == 1;
        order_.resize(pieces_.size());
        find_visual_order(levels_, order_);
        set_.letters.resize(first_letter + line.size());
        pen = is_right_to_left ? width - pen : 0;
        for (const std::int32_t piece : order_) {
            const auto i = static_cast<std::size_t>(piece);
            const Letter& letter = pieces_[i];
            const bool is_mark = mark && i == shown;
            // A mark shows with the letter before it.
            const std::size_t number = first_letter + (mark && i >= shown ? std::max<std::size_t>(i, 1) - 1 : i);
            pen += letter.is_right_to_left() ? letter.spacing : letter.lead;
            place(letter, static_cast<std::uint32_t>(number), pen, baseline);
            if (!is_mark) {
                set_.letters[number] = {letter.offset, static_cast<float>(pen), letter.advance,
                                        letter.is_right_to_left()};
            }
            pen += double{letter.advance} + (letter.is_right_to_left() ? letter.lead : letter.spacing);
        }
        set_.size.x = std::max(set_.size.x, static_cast<float>(width));
        ends_.push_back({set_.glyphs.size(), set_.sprites.size(), static_cast<float>(width), is_right_to_left});
    }

    void place(const Letter& letter, std::uint32_t number, double pen, float baseline) {
        const Strike& strike = set_.faces[letter.face].strike;
        const TextSpan& span = spans_[letter.span];
        if (letter.kind == Letter::Kind::sprite) {
            const SpriteBox box = box_of(*span.sprite);
            const float rise = strike.baseline + std::ceil((box.size.y - strike.line_height) / 2);
            Sprite& sprite = set_.sprites.emplace_back(SetText::InlineSprite{*span.sprite, number}).sprite;
            sprite.position += Vec2{std::round(pen), baseline - rise} + box.pivot;
        }
        for (const ShapedGlyph& glyph : letters_.glyphs_of(letter)) {
            const Strike::Spot across =
                strike.spot_for(pen + glyph.offset.x, strike.phases_for(letters_.characters_of(letter).front()));
            const float down = strike.spot_for(glyph.offset.y, 1).x;
            set_.glyphs.push_back({{across.x, baseline - strike.rise + down},
                                   {glyph.glyph, strike.size, across.phase},
                                   letter.face,
                                   number,
                                   span.color});
        }
    }

    void align() {
        const TextBox box(style_, set_.size);
        LineEnd before{};
        for (std::size_t index = 0; index < ends_.size(); ++index) {
            const LineEnd& end = ends_[index];
            const Vec2 shift{box.left_of(end.width, end.is_right_to_left), box.top()};
            for (std::size_t i = before.glyph; i < end.glyph; ++i) {
                set_.glyphs[i].position += shift;
            }
            for (std::size_t i = before.sprite; i < end.sprite; ++i) {
                set_.sprites[i].sprite.position += shift;
            }
            const std::size_t last =
                index + 1 < ends_.size() ? set_.lines[index + 1].first_letter : set_.letters.size();
            for (std::size_t i = set_.lines[index].first_letter; i < last; ++i) {
                set_.letters[i].left += shift.x;
            }
            set_.lines[index].top += shift.y;
            before = end;
        }
        set_.size.x =
            std::max(set_.size.x, std::min(static_cast<float>(full_width_), style_.width.value_or(HUGE_VALF)));
    }

    std::span<const TextSpan> spans_;
    const TextStyle& style_;
    SetText set_;
    Letters letters_;
    std::size_t text_size_;
    std::vector<LineEnd> ends_;
    double next_top_ = 0;
    /// Of the last line so far, with its spaces.
    double full_width_ = 0;
    bool is_full_ = false;
    // Kept from line to line for their memory.
    std::vector<Letter> pieces_;
    std::vector<std::uint8_t> levels_;
    std::vector<std::int32_t> order_;
};

} // namespace

void require_usable(std::size_t bytes, const TextStyle& style) {
    constexpr std::size_t most_bytes = 16 << 20;
    if (bytes > most_bytes) {
        fail(ErrorCode::over_limit, "a text has ", bytes, " bytes, and the limit is ", most_bytes);
    }
    if (!std::isfinite(style.letter_spacing + style.line_spacing)) {
        fail(ErrorCode::invalid_argument, "a text's letter_spacing and line_spacing must be finite");
    }
}

SetText set_text(std::string_view text, std::span<const TextSpan> spans, const TextStyle& style) {
    for (const TextSpan& span : spans) {
        if (span.size < 0 || span.size > largest_text_size) {
            fail(ErrorCode::invalid_argument, "a text's size must be 0 to ", largest_text_size, ", not ", span.size);
        }
    }
    return Typesetter(text, spans, style).set();
}

} // namespace flipbook::detail
