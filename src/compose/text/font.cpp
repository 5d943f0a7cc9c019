// The members of Font that set text.

#include "compose/text/coats.hpp"
#include "compose/text/font_chain.hpp"
#include "compose/text/label.hpp"
#include "compose/text/text_sprites.hpp"

namespace flipbook {

using namespace detail;

namespace {

/// Null if the text needs more than a label.
const Label* label_of(FontFace& face, std::string_view text, const TextStyle& style) {
    thread_local Label label;
    return label.set(face, text, style) ? &label : nullptr;
}

} // namespace

Font Font::with_fallback(const Font& other) const {
    std::vector<std::shared_ptr<FontCell>> fonts = state_->fonts();
    fonts.insert(fonts.end(), other.state_->fonts().begin(), other.state_->fonts().end());
    return Font(std::make_shared<FontChain>(std::move(fonts),
                                            state_->ends_with_installed() || other.state_->ends_with_installed()));
}

Font Font::with_installed_fallbacks() const {
    return Font(std::make_shared<FontChain>(state_->fonts(), true));
}

const Sheet& Font::sheet() const {
    return state_->fonts().front()->sheet();
}

int Font::size() const {
    return state_->main_face().typeface().own_size();
}

int Font::line_height() const {
    return static_cast<int>(state_->main_face().own_strike().line_height);
}

int Font::baseline() const {
    return static_cast<int>(state_->main_face().own_strike().baseline);
}

bool Font::has(char32_t character) const {
    constexpr char32_t last = 0x10FFFF;
    return character <= last && state_->font_with({&character, 1}) != nullptr;
}

std::int64_t Font::cached_bytes() const {
    return state_->main_face().cache().bytes();
}

Vec2 Font::measure(std::string_view text, const TextStyle& style) const {
    require_usable(text.size(), style);
    const Label* const label = label_of(state_->main_face(), text, style);
    return label != nullptr ? label->size() : state_->layouts().set(*state_, text, style)->size;
}

void Font::add(SpriteList& list, const Sprite& like, std::string_view text, const TextStyle& style) const {
    FontFace& face = state_->main_face();
    require_usable(text.size(), style);
    require_outline_for(style, face);
    const bool has_fading_coats = (style.outline.a > 0 || style.shadow.a > 0) && opacity_in(list, like) < 1;
    if (const Label* const label = has_fading_coats ? nullptr : label_of(face, text, style)) {
        label->add(list, like, state_->fonts().front(), style);
    } else {
        add_text(list, like, *state_->layouts().set(*state_, text, style), style, SIZE_MAX);
    }
}

} // namespace flipbook
