#pragma once

// Needs a library built with FLIPBOOK_READERS, as it is by default.

#include <flipbook/text.hpp>

#include <cstdint>
#include <span>

namespace flipbook {

/// A part of a paragraph that has a look of its own. What it leaves out is as in the rest.
struct TextRun {
    /// In UTF-8. No character in it has a special meaning but the line break and the tab.
    std::string text{};
    /// In place of the sprite's tint, whose alpha still applies.
    std::optional<Color> color{};
    /// As `TextStyle::size`.
    int size = 0;
    /// In place of the layout's.
    std::optional<Font> font{};
    /// A sprite of some `Art`, set after the text as if it were a letter, in the middle of the line's height. Its
    /// position nudges it. In offsets it counts as one byte.
    std::optional<Sprite> sprite{};
};

/// Text that is laid out once, to be drawn and asked about. It is cheap to copy and safe on any thread, keeps its fonts
/// and art alive, and follows their reloads.
///
/// An offset counts bytes from the start of the text, through all its runs. A letter is what a reader takes for one: a
/// character with its accents, or a whole emoji. Points are in pixels from the position of the sprite that is given to
/// `add`, before its scale and rotation, with y pointing down.
class FLIPBOOK_API TextLayout {
public:
    /// From a string or from runs, which it copies. Text of over 16 MiB throws `over_limit`.
    TextLayout(const Font& font, std::string_view text, const TextStyle& style = {});
    TextLayout(const Font& font, std::span<const TextRun> runs, const TextStyle& style = {});

    /// As `Font::add`. For a typewriter, give the number of `letters` to show: they stand where they will at the end.
    void add(SpriteList& list, const Sprite& like, std::size_t letters = SIZE_MAX) const;

    /// As `Font::measure`.
    [[nodiscard]] Vec2 size() const;
    /// At least 1.
    [[nodiscard]] int line_count() const;
    /// Of those that were not cut off. Spaces and line breaks count.
    [[nodiscard]] std::size_t letter_count() const;
    /// Whether `TextStyle::max_lines` has cut it off.
    [[nodiscard]] bool is_cut() const;

    /// The line that a caret before that offset is drawn as. It has no width, and the height of its line of text.
    [[nodiscard]] FloatRect caret(std::size_t offset) const;
    /// The offset of the caret that is nearest to a point, as for a click in a text field.
    [[nodiscard]] std::size_t caret_near(Vec2 point) const;
    /// The offset of the letter under a point, if there is one.
    [[nodiscard]] std::optional<std::size_t> letter_at(Vec2 point) const;
    /// The offset one letter further on, and `previous` one letter back, as for the keys that move a caret or delete.
    [[nodiscard]] std::size_t next(std::size_t offset) const;
    [[nodiscard]] std::size_t previous(std::size_t offset) const;

    // Declared so that a move copies too, and leaves no empty layout behind.
    TextLayout(const TextLayout&) = default;
    TextLayout& operator=(const TextLayout&) = default;

private:
    class State;
    std::shared_ptr<State> state_;
};

} // namespace flipbook
