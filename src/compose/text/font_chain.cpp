#include "compose/text/font_chain.hpp"

#include "compose/text/characters.hpp"
#include "compose/text/installed_fonts.hpp"
#include "compose/text/unicode.hpp"

namespace flipbook::detail {
namespace {

bool can_draw(const Typeface& typeface, std::u32string_view letter) {
    const auto has_all = [&](std::u32string_view characters) {
        return std::ranges::all_of(characters, [&](char32_t character) {
            return typeface.has(character) || is_invisible(character) || is_space(character) ||
                   (is_hyphen(character) && typeface.has(U'-') && (character == U'\u2010' || !typeface.is_scalable()));
        });
    };
    std::u32string room;
    return ((letter.size() == 1 || typeface.is_scalable()) && has_all(letter)) || has_all(compose(letter, room));
}

} // namespace

const std::shared_ptr<FontCell>* FontChain::font_with(std::u32string_view letter) {
    const bool wants_color = is_emoji(letter);
    const std::shared_ptr<FontCell>* other_kind = nullptr;
    for (const std::shared_ptr<FontCell>& font : fonts_) {
        if (const Typeface& typeface = font->data().face->typeface(); can_draw(typeface, letter)) {
            // A bitmap font's pictures are the game's own choice.
            if (!wants_color || typeface.has_color_emoji() || !typeface.is_scalable()) {
                return &font;
            }
            other_kind = other_kind != nullptr ? other_kind : &font;
        }
    }
    const std::shared_ptr<FontCell>* const installed = ends_with_installed_ ? installed_font_with(letter) : nullptr;
    const bool is_better =
        installed != nullptr && (other_kind == nullptr || (*installed)->data().face->typeface().has_color_emoji());
    return is_better ? installed : other_kind;
}

const std::shared_ptr<FontCell>* FontChain::installed_font_with(std::u32string_view letter) {
    constexpr std::size_t most_remembered = 16'384;
    const std::lock_guard lock(mutex_);
    if (const auto known = installed_by_letter_.find(letter); known != installed_by_letter_.end()) {
        return known->second;
    }
    const std::shared_ptr<FontCell>* found = nullptr;
    for (const InstalledFont& candidate : installed_fonts_with(letter)) {
        const auto [entry, is_new] = installed_.try_emplace({candidate.file, candidate.face});
        if (is_new) {
            const FontOptions& like = main_face().options();
            try {
                const Font font = Font::load(
                    candidate.file, {.pixel_size = std::min(main_face().typeface().own_size(), largest_text_size),
                                     .outline_width = like.outline_width,
                                     .root = candidate.file.root_path(),
                                     .filter = like.filter,
                                     .distance_field = like.distance_field,
                                     .weight = candidate.has_weights ? like.weight : FontOptions().weight,
                                     .face = candidate.face,
                                     .language = like.language,
                                     .cache_bytes = like.cache_bytes});
                entry->second = Access::internals(font)->fonts().front();
            } catch (const Error& error) {
                log_warning(message(error.what(), "; this installed font is passed over"));
            }
        }
        if (entry->second && can_draw(entry->second->data().face->typeface(), letter)) {
            found = &entry->second;
            break;
        }
    }
    if (installed_by_letter_.size() == most_remembered) {
        installed_by_letter_.clear();
    }
    return installed_by_letter_.emplace(letter, found).first->second;
}

} // namespace flipbook::detail
