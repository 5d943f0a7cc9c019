#include "compose/text/layout/layout_cache.hpp"

#include "compose/text/font_chain.hpp"

namespace flipbook::detail {
namespace {

/// The text, and all of the style that decides where its glyphs go.
std::string key_for(std::string_view text, const TextStyle& style) {
    const std::array<float, 9> numbers{style.width.value_or(HUGE_VALF),
                                       style.anchor.x,
                                       style.anchor.y,
                                       style.line_spacing,
                                       style.letter_spacing,
                                       static_cast<float>(style.align),
                                       static_cast<float>(style.size),
                                       static_cast<float>(style.max_lines),
                                       static_cast<float>(style.direction)};
    std::string key;
    key.reserve(sizeof numbers + text.size());
    return key.append(reinterpret_cast<const char*>(numbers.data()), sizeof numbers).append(text);
}

std::size_t bytes_of_layout(const SetText& text) {
    constexpr std::size_t for_its_records = 512;
    return for_its_records + text.glyphs.capacity() * sizeof(SetText::Glyph) +
           text.letters.capacity() * sizeof(SetText::Letter) + text.lines.capacity() * sizeof(SetText::Line);
}

} // namespace

std::shared_ptr<const SetText> LayoutCache::set(FontChain& fonts, std::string_view text, const TextStyle& style) {
    std::string key = key_for(text, style);
    std::shared_ptr<const SetText> found;
    std::unique_lock lock(mutex_);
    if (const auto young = young_.find(key); young != young_.end()) {
        if (!young->second->is_outdated()) {
            return young->second;
        }
    } else if (const auto old = old_.extract(key); old && !old.mapped()->is_outdated()) {
        found = old.mapped();
    }
    if (!found) {
        lock.unlock();
        const TextSpan all{text.size(), &fonts, style.size};
        found = std::make_shared<const SetText>(set_text(text, {&all, 1}, style));
        lock.lock();
    }
    if (young_bytes_ > most_bytes / 2) {
        old_ = std::exchange(young_, {});
        young_bytes_ = 0;
    }
    young_bytes_ += key.size() + bytes_of_layout(*found);
    young_.insert_or_assign(std::move(key), found);
    return found;
}

} // namespace flipbook::detail
