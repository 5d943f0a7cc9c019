#pragma once

#include "compose/text/layout/set_text.hpp"

namespace flipbook::detail {

/// What a reader takes for one character.
struct Letter {
    enum class Kind : std::uint8_t { visible, space, tab, invisible, sprite, paragraph_end };

    std::uint32_t offset = 0;
    std::uint32_t first_character = 0;
    std::uint32_t character_count = 0;
    std::uint32_t span = 0;
    Kind kind = Kind::visible;
    std::uint8_t level = 0;
    bool may_start_line = false;
    std::uint32_t script = 0;
    std::uint32_t face = 0;

    // What shaping gives.
    /// It shares the glyphs of the letter before, as in a ligature.
    bool is_tied = false;
    bool depends_on_neighbour = false;
    /// Room before it, its own width, and room after it.
    float lead = 0;
    float advance = 0;
    float spacing = 0;
    /// The offsets of its glyphs count from its left edge.
    std::uint32_t first_glyph = 0;
    std::uint32_t glyph_count = 0;

    /// At the end of a line, it takes no room.
    [[nodiscard]] bool hangs() const { return kind != Kind::visible && kind != Kind::sprite; }
    [[nodiscard]] bool is_shaped() const { return kind <= Kind::invisible && kind != Kind::tab; }
    [[nodiscard]] bool is_right_to_left() const { return level % 2 == 1; }
};

/// Cuts a text into letters, and finds the direction, the script, the font and the glyphs of each.
class Letters {
public:
    /// `faces` gains those that are used.
    Letters(std::string_view text, std::span<const TextSpan> spans, const TextStyle& style,
            std::vector<SizedFace>& faces);

    /// Reads and shapes the next paragraph, which ends with a `paragraph_end`, as the last one does too. What was given
    /// for the one before is no longer valid.
    std::span<Letter> read_paragraph();
    [[nodiscard]] bool is_at_end() const { return is_at_end_; }
    [[nodiscard]] std::uint8_t paragraph_level() const { return paragraph_level_; }

    /// Sets `may_start_line` in the paragraph.
    void find_breaks();
    /// Shapes them as if they stood alone.
    void shape(std::span<Letter> letters);
    /// A shaped hyphen or ellipsis to follow a letter. It is the first of the spellings that the fonts have.
    Letter mark_after(const Letter& letter, std::u32string_view spelling, std::u32string_view plain_spelling);

    [[nodiscard]] std::u32string_view characters_of(const Letter& letter) const {
        return std::u32string_view(characters_).substr(letter.first_character, letter.character_count);
    }
    [[nodiscard]] std::span<const ShapedGlyph> glyphs_of(const Letter& letter) const {
        return std::span(glyphs_).subspan(letter.first_glyph, letter.glyph_count);
    }
    /// The first font of a span, which gives its lines their height.
    std::uint32_t main_face_of(std::uint32_t span);

private:
    void cut_into_letters();
    void choose_levels();
    void choose_scripts();
    std::uint32_t face_for(const Letter& letter);
    std::uint32_t index_of(const std::shared_ptr<FontCell>& font, float size);
    void shape_run(std::span<Letter> run, std::u32string_view context, std::size_t first);
    void share_out(std::span<Letter> run, std::size_t first_glyph);
    [[nodiscard]] std::u32string_view characters_of(std::span<const Letter> letters) const;

    std::string_view text_;
    std::span<const TextSpan> spans_;
    const TextStyle& style_;
    std::vector<SizedFace>& faces_;
    std::size_t offset_ = 0;
    std::uint32_t span_ = 0;
    bool is_at_end_ = false;
    std::uint32_t last_face_ = 0;
    // Of the paragraph.
    std::uint8_t paragraph_level_ = 0;
    std::u32string characters_;
    std::vector<Letter> letters_;
    std::vector<ShapedGlyph> glyphs_;
    std::vector<std::uint32_t> letter_numbers_;
};

} // namespace flipbook::detail
