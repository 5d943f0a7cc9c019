#include "compose/text/coats.hpp"
#include "compose/text/font_chain.hpp"
#include "compose/text/text_sprites.hpp"

#include <flipbook/text_layout.hpp>

namespace flipbook {

using namespace detail;

class TextLayout::State {
public:
    State(const Font& font, std::span<const TextRun> runs, const TextStyle& given) : style(given) {
        std::size_t bytes = 0;
        for (const TextRun& run : runs) {
            bytes += run.text.size() + (run.sprite ? 1 : 0);
        }
        require_usable(bytes, style);
        for (const TextRun& run : runs) {
            TextSpan span = span_in(run.font.value_or(font), run.size != 0 ? run.size : style.size);
            span.color = run.color;
            add_span(span, run.text);
            if (run.sprite) {
                art_.push_back(ArtCell::find(run.sprite->sheet));
                span.sprite = run.sprite;
                add_span(span, " ");
            }
        }
        if (spans_.empty()) {
            spans_.push_back(span_in(font, style.size));
        }
        set_again();
    }

    [[nodiscard]] std::shared_ptr<const SetText> text() {
        const std::lock_guard lock(mutex_);
        if (set_->is_outdated() || !std::ranges::equal(art_, sheets_, is_still)) {
            set_again();
        }
        return set_;
    }

    const TextStyle style;

private:
    static bool is_still(const std::shared_ptr<ArtCell>& art, const Sheet& sheet) {
        return &Access::data(art->sheet()) == &Access::data(sheet);
    }

    TextSpan span_in(const Font& font, int size) {
        FontChain& fonts = *fonts_.emplace_back(Access::internals(font));
        require_outline_for(style, fonts.main_face());
        return {0, &fonts, size};
    }

    void add_span(TextSpan span, std::string_view text) {
        if (!text.empty()) {
            span.end = text_.append(text).size();
            spans_.push_back(span);
        }
    }

    void set_again() {
        set_ = std::make_shared<const SetText>(set_text(text_, spans_, style));
        sheets_.clear();
        // Any that is null was cut off, or it would have been refused.
        std::erase(art_, nullptr);
        for (const std::shared_ptr<ArtCell>& art : art_) {
            sheets_.push_back(art->sheet());
        }
    }

    std::string text_;
    std::vector<TextSpan> spans_;
    std::vector<std::shared_ptr<FontChain>> fonts_;
    /// Of the inline sprites, and their sheets when the text was set.
    std::vector<std::shared_ptr<ArtCell>> art_;
    std::vector<Sheet> sheets_;
    std::mutex mutex_;
    std::shared_ptr<const SetText> set_;
};

namespace {

/// The index of the letter that holds the byte.
std::size_t letter_with(const SetText& text, std::size_t offset) {
    const auto after = std::ranges::upper_bound(text.letters, offset, {}, &SetText::Letter::offset);
    return static_cast<std::size_t>(after - text.letters.begin()) - 1;
}

std::span<const SetText::Letter> letters_in(const SetText& text, const SetText::Line& line) {
    const std::size_t end = &line == &text.lines.back() ? text.letters.size() : (&line + 1)->first_letter;
    return std::span(text.letters).subspan(line.first_letter, end - line.first_letter);
}

const SetText::Line& line_near(const SetText& text, float y) {
    return *std::ranges::min_element(text.lines, {}, [&](const SetText::Line& line) {
        return y < line.top ? line.top - y : y < line.top + line.height ? -1 : y - (line.top + line.height);
    });
}

} // namespace

TextLayout::TextLayout(const Font& font, std::string_view text, const TextStyle& style)
    : TextLayout(font, std::array{TextRun{std::string(text)}}, style) {}

TextLayout::TextLayout(const Font& font, std::span<const TextRun> runs, const TextStyle& style)
    : state_(std::make_shared<State>(font, runs, style)) {}

void TextLayout::add(SpriteList& list, const Sprite& like, std::size_t letters) const {
    add_text(list, like, *state_->text(), state_->style, letters);
}

Vec2 TextLayout::size() const {
    return state_->text()->size;
}

int TextLayout::line_count() const {
    return static_cast<int>(state_->text()->lines.size());
}

std::size_t TextLayout::letter_count() const {
    return state_->text()->letters.size() - 1;
}

bool TextLayout::is_cut() const {
    return state_->text()->is_cut;
}

FloatRect TextLayout::caret(std::size_t offset) const {
    const std::shared_ptr<const SetText> text = state_->text();
    const std::size_t letter = letter_with(*text, offset);
    const SetText::Line& line = *(std::ranges::upper_bound(text->lines, letter, {}, &SetText::Line::first_letter) - 1);
    return {text->letters[letter].caret(), line.top, 0, line.height};
}

std::size_t TextLayout::caret_near(Vec2 point) const {
    const std::shared_ptr<const SetText> text = state_->text();
    const auto distance = [&](const SetText::Letter& letter) { return std::abs(letter.caret() - point.x); };
    const std::span<const SetText::Letter> letters = letters_in(*text, line_near(*text, point.y));
    return std::ranges::min_element(letters, {}, distance)->offset;
}

std::optional<std::size_t> TextLayout::letter_at(Vec2 point) const {
    const std::shared_ptr<const SetText> text = state_->text();
    const SetText::Line& line = line_near(*text, point.y);
    for (const SetText::Letter& letter : letters_in(*text, line)) {
        if (FloatRect(letter.left, line.top, letter.width, line.height).contains(point)) {
            return letter.offset;
        }
    }
    return std::nullopt;
}

std::size_t TextLayout::next(std::size_t offset) const {
    const std::shared_ptr<const SetText> text = state_->text();
    return text->letters[std::min(letter_with(*text, offset) + 1, text->letters.size() - 1)].offset;
}

std::size_t TextLayout::previous(std::size_t offset) const {
    const std::shared_ptr<const SetText> text = state_->text();
    const std::size_t within = std::min<std::size_t>(offset, text->letters.back().offset);
    return within == 0 ? 0 : text->letters[letter_with(*text, within - 1)].offset;
}

} // namespace flipbook
