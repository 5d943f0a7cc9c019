#include "compose/text/layout/letters.hpp"

#include "compose/text/characters.hpp"
#include "compose/text/font_chain.hpp"
#include "compose/text/unicode.hpp"

namespace flipbook::detail {
namespace {

// The libraries take quadratic time on some texts, such as a heap of accents or of open brackets. So they are given
// pieces of no more than about this many characters.
constexpr std::uint32_t longest_letter = 32;
constexpr std::size_t longest_piece = 2048;

constexpr char32_t object_replacement = U'\uFFFC';

/// The first of these, up to a space if there are too many.
std::span<Letter> first_piece(std::span<Letter> letters) {
    const std::size_t past = letters.front().first_character + longest_piece;
    const auto most = static_cast<std::size_t>(std::ranges::lower_bound(letters, past, {}, &Letter::first_character) -
                                               letters.begin());
    std::size_t end = most;
    while (most < letters.size() && end > most / 2 && letters[end - 1].kind != Letter::Kind::space) {
        --end;
    }
    return letters.first(end);
}

Letter::Kind kind_of(char32_t character, const TextSpan& span) {
    using enum Letter::Kind;
    if (span.sprite || character == U'\t' || ends_paragraph(character)) {
        return span.sprite ? sprite : character == U'\t' ? tab : paragraph_end;
    }
    if (character > U' ' && character <= U'~') {
        return visible;
    }
    if (is_space(character)) {
        return is_no_break_space(character) ? visible : space;
    }
    const Typeface& typeface = span.fonts->main_face().typeface();
    return is_invisible(character) && (typeface.is_scalable() || !typeface.has(character)) ? invisible : visible;
}

} // namespace

Letters::Letters(std::string_view text, std::span<const TextSpan> spans, const TextStyle& style,
                 std::vector<SizedFace>& faces)
    : text_(text), spans_(spans), style_(style), faces_(faces) {
    constexpr std::size_t usual_most = 256;
    characters_.reserve(std::min(text.size(), usual_most) + 1);
    letters_.reserve(characters_.capacity());
    glyphs_.reserve(characters_.capacity());
}

std::u32string_view Letters::characters_of(std::span<const Letter> letters) const {
    const std::size_t first = letters.front().first_character;
    return std::u32string_view(characters_)
        .substr(first, letters.back().first_character + letters.back().character_count - first);
}

void Letters::cut_into_letters() {
    LetterBreaks breaks;
    while (letters_.empty() || letters_.back().kind != Letter::Kind::paragraph_end) {
        const std::uint32_t span_before = span_;
        while (span_ + 1 < spans_.size() && offset_ >= spans_[span_].end) {
            ++span_;
        }
        const TextSpan& span = spans_[span_];
        is_at_end_ = offset_ == text_.size();
        const auto [character, bytes] = is_at_end_    ? DecodedCharacter{U'\n', 0}
                                        : span.sprite ? DecodedCharacter{object_replacement, 1}
                                                      : first_character(text_.substr(offset_, span.end - offset_));
        const Letter::Kind kind = is_at_end_ ? Letter::Kind::paragraph_end : kind_of(character, span);
        if (letters_.empty() || breaks.is_between(characters_.back(), character) || span_ != span_before ||
            is_at_end_ || letters_.back().character_count == longest_letter) {
            letters_.push_back(
                {static_cast<std::uint32_t>(offset_), static_cast<std::uint32_t>(characters_.size()), 0, span_, kind});
        } else if (kind == Letter::Kind::paragraph_end || kind == Letter::Kind::visible) {
            letters_.back().kind = kind;
        }
        ++letters_.back().character_count;
        characters_ += character;
        offset_ += bytes;
    }
}

void Letters::choose_levels() {
    TextDirection direction = style_.direction;
    std::vector<std::uint8_t> levels;
    for (std::span<Letter> rest = letters_; !rest.empty();) {
        const std::span<Letter> piece = first_piece(rest);
        const std::u32string_view characters = characters_of(piece);
        levels.resize(characters.size());
        paragraph_level_ = find_levels(characters, direction, levels);
        direction = paragraph_level_ == 1 ? TextDirection::right_to_left : TextDirection::left_to_right;
        for (Letter& letter : piece) {
            letter.level = levels[letter.first_character - piece.front().first_character];
        }
        rest = rest.subspan(piece.size());
    }
}

void Letters::choose_scripts() {
    // Spaces, digits and signs go with the letters before them, or at the start with those after.
    std::uint32_t script = 0;
    for (Letter& letter : letters_) {
        letter.script = script_of(characters_[letter.first_character]);
        script = script != 0 ? script : letter.script;
    }
    const std::uint32_t latin = script_of(U'a');
    script = script != 0 ? script : latin;
    for (Letter& letter : letters_) {
        script = letter.script = letter.script != 0 ? letter.script : script;
    }
}

std::uint32_t Letters::index_of(const std::shared_ptr<FontCell>& font, float size) {
    const auto is_it = [&](const SizedFace& used) { return used.font == font && used.strike.text_size == size; };
    if (last_face_ >= faces_.size() || !is_it(faces_[last_face_])) {
        last_face_ = static_cast<std::uint32_t>(std::ranges::find_if(faces_, is_it) - faces_.begin());
    }
    if (last_face_ == faces_.size()) {
        const std::shared_ptr<FontFace>& face = font->data().face;
        const bool is_own = size == face->own_strike().text_size;
        faces_.push_back({font, face, is_own ? face->own_strike() : face->typeface().strike(size)});
    }
    return last_face_;
}

std::uint32_t Letters::main_face_of(std::uint32_t span) {
    const FontChain& fonts = *spans_[span].fonts;
    const int size = spans_[span].size;
    return index_of(fonts.fonts().front(),
                    size > 0 ? static_cast<float>(size) : fonts.main_face().own_strike().text_size);
}

std::uint32_t Letters::face_for(const Letter& letter) {
    FontChain& fonts = *spans_[letter.span].fonts;
    const std::uint32_t main = main_face_of(letter.span);
    if (!letter.is_shaped() || (fonts.fonts().size() == 1 && !fonts.ends_with_installed())) {
        return main;
    }
    const std::u32string_view characters = characters_of(letter);
    const std::shared_ptr<FontCell>* font = fonts.font_with(characters);
    font = font == nullptr && characters.size() > 1 ? fonts.font_with(characters.substr(0, 1)) : font;
    if (font == nullptr || font == fonts.fonts().data()) {
        return main;
    }
    // A bitmap font keeps its size beside the main one's.
    const float size = faces_[main].strike.text_size;
    const FontFace& face = *(*font)->data().face;
    return index_of(*font, face.typeface().is_scalable()
                               ? std::min<float>(size, largest_text_size)
                               : face.own_strike().text_size * (size / fonts.main_face().own_strike().text_size));
}

std::span<Letter> Letters::read_paragraph() {
    characters_.clear();
    letters_.clear();
    glyphs_.clear();
    cut_into_letters();
    choose_levels();
    choose_scripts();
    for (std::size_t i = 0; i < letters_.size(); ++i) {
        // A joiner or a mark of direction must not part a word.
        const bool follows =
            i > 0 && letters_[i].kind == Letter::Kind::invisible && letters_[i].span == letters_[i - 1].span;
        letters_[i].face = follows ? letters_[i - 1].face : face_for(letters_[i]);
    }
    shape(letters_);
    return letters_;
}

void Letters::find_breaks() {
    for (std::span<Letter> rest = letters_; !rest.empty();) {
        const std::span<Letter> piece = first_piece(rest);
        // The letter before the piece decides whether a line may start with it.
        const std::size_t before = rest.size() < letters_.size() ? 1 : 0;
        const std::span<Letter> seen(piece.data() - before, piece.size() + before);
        auto letter = seen.begin();
        for (const std::size_t at : find_line_breaks(characters_of(seen))) {
            const std::size_t character = seen.front().first_character + at;
            letter =
                std::find_if(letter, seen.end(), [&](const Letter& own) { return own.first_character >= character; });
            if (letter != seen.end() && letter->first_character == character) {
                letter->may_start_line = true;
            }
        }
        rest = rest.subspan(piece.size());
    }
}

void Letters::shape(std::span<Letter> letters) {
    const std::u32string_view context = letters.empty() ? std::u32string_view() : characters_of(letters);
    for (std::span<Letter> rest = letters; !rest.empty();) {
        const Letter& first = rest.front();
        const std::span<Letter> piece = rest.first(std::min(rest.size(), longest_piece + 1));
        const auto end = std::find_if(piece.begin() + 1, piece.end(), [&](const Letter& other) {
            return !first.is_shaped() || !other.is_shaped() || other.face != first.face || other.level != first.level ||
                   other.script != first.script;
        });
        const std::span<Letter> run = first_piece({piece.begin(), end});
        if (first.is_shaped()) {
            shape_run(run, context, first.first_character - letters.front().first_character);
        }
        rest = rest.subspan(run.size());
    }
}

void Letters::shape_run(std::span<Letter> run, std::u32string_view context, std::size_t first) {
    letter_numbers_.clear();
    for (std::uint32_t number = 0; number < run.size(); ++number) {
        letter_numbers_.insert(letter_numbers_.end(), run[number].character_count, number);
    }
    const SizedFace& used = faces_[run.front().face];
    const std::size_t first_glyph = glyphs_.size();
    used.face->typeface().shape({context, first, letter_numbers_, run.front().script, run.front().is_right_to_left(),
                                 style_.letter_spacing == 0, used.strike.text_size},
                                glyphs_);
    share_out(run, first_glyph);
}

void Letters::share_out(std::span<Letter> run, std::size_t first_glyph) {
    for (Letter& letter : run) {
        letter.is_tied = letter.depends_on_neighbour = false;
        letter.lead = letter.advance = letter.spacing = 0;
        letter.glyph_count = 0;
    }
    for (std::size_t i = first_glyph; i < glyphs_.size(); ++i) {
        ShapedGlyph& glyph = glyphs_[i];
        Letter& letter = run[glyph.letter];
        if (letter.glyph_count == 0) {
            letter.first_glyph = static_cast<std::uint32_t>(i);
            letter.lead = glyph.lead;
        }
        letter.glyph_count = static_cast<std::uint32_t>(i + 1) - letter.first_glyph;
        letter.depends_on_neighbour = letter.depends_on_neighbour || glyph.depends_on_neighbour;
        glyph.offset.x += letter.advance;
        letter.advance += glyph.advance;
    }
    // The letters of a ligature get equal parts of it, so that a caret can stand between them.
    for (std::size_t first = 0, end = 1; first < run.size(); first = end++) {
        for (std::size_t next = end; next < run.size() && run[next].glyph_count == 0; ++next) {
            end = run[next].kind == Letter::Kind::visible ? next + 1 : end;
        }
        Letter& head = run[first];
        const float whole = head.advance;
        for (std::size_t i = first; i < end; ++i) {
            run[i].is_tied = i > first;
            run[i].advance = whole / static_cast<float>(end - first);
        }
        for (std::size_t i = 0; head.is_right_to_left() && i < head.glyph_count; ++i) {
            glyphs_[head.first_glyph + i].offset.x -= whole - head.advance;
        }
        if (style_.letter_spacing != 0 && head.kind != Letter::Kind::invisible &&
            !is_cursive(characters_[head.first_character])) {
            run[end - 1].spacing = style_.letter_spacing;
        }
    }
}

Letter Letters::mark_after(const Letter& letter, std::u32string_view spelling, std::u32string_view plain_spelling) {
    const std::u32string_view chosen =
        spans_[letter.span].fonts->main_face().typeface().has(spelling[0]) ? spelling : plain_spelling;
    Letter mark{letter.offset, static_cast<std::uint32_t>(characters_.size()),
                static_cast<std::uint32_t>(chosen.size()), letter.span};
    characters_ += chosen;
    mark.level = letter.level;
    mark.script = script_of(U'a');
    mark.face = face_for(mark);
    shape({&mark, 1});
    return mark;
}

} // namespace flipbook::detail
