#include "compose/text/font_face.hpp"
#include "compose/text/unicode.hpp"

#include <numeric>

namespace flipbook::detail {

void AsciiTables::fill() {
    // The whole alphabet is drawn at once, which at a larger size would take long and fill the cache.
    constexpr int largest_size = 128;
    const std::lock_guard lock(mutex_);
    if (is_filled_) {
        return;
    }
    has_kerning_ = face_.typeface().may_kern();
    kerning_ = std::vector<std::atomic<float>>(has_kerning_ ? count * count : 0);
    for (std::atomic<float>& pair : kerning_) {
        pair.store(NAN, std::memory_order_relaxed);
    }
    verdicts_ = std::vector<std::atomic<std::uint64_t>>(std::size_t{1} << verdict_bits);
    if (face_.own_strike().size <= largest_size) {
        characters_ = face_.typeface().ascii_glyphs();
    }
    is_filled_.store(true, std::memory_order_release);
}

std::optional<std::vector<float>> AsciiTables::kerning_in(std::string_view text) const {
    const std::u32string characters(text.begin(), text.end());
    std::vector<std::uint32_t> letters(text.size());
    std::iota(letters.begin(), letters.end(), 0);
    std::vector<ShapedGlyph> glyphs;
    face_.typeface().shape({characters, 0, letters, script_of(U'a'), false, true, face_.own_strike().text_size},
                           glyphs);
    std::vector<float> kerning;
    // From where a glyph would end if it stood alone to where the pen is.
    float gap = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const Typeface::AsciiGlyph& alone = characters_[characters[i]];
        if (glyphs.size() != text.size() || !alone.is_plain || glyphs[i].glyph != alone.glyph ||
            glyphs[i].offset.y != 0 || (i == 0 && glyphs[i].offset.x != 0)) {
            return std::nullopt;
        }
        kerning.insert(kerning.end(), i > 0 ? 1 : 0, gap + glyphs[i].lead + glyphs[i].offset.x);
        gap = glyphs[i].advance - alone.advance - glyphs[i].offset.x;
    }
    return gap == 0 ? std::optional(kerning) : std::nullopt;
}

bool AsciiTables::is_as_its_pairs(std::string_view text) {
    const std::optional<std::vector<float>> whole = kerning_in(text);
    for (std::size_t i = 0; whole && i < whole->size(); ++i) {
        if (kerning(static_cast<unsigned char>(text[i]), static_cast<unsigned char>(text[i + 1])) != (*whole)[i]) {
            return false;
        }
    }
    return whole.has_value();
}

float AsciiTables::learn_kerning(unsigned char first, unsigned char second) {
    const std::optional<std::vector<float>> pair =
        kerning_in(std::string{static_cast<char>(first), static_cast<char>(second)});
    const float amount = pair ? pair->front() : not_kerned;
    kerning_[first * count + second].store(amount, std::memory_order_relaxed);
    return amount;
}

bool AsciiTables::is_only_kerned(std::string_view contextual) {
    constexpr std::size_t longest = 5;
    if (contextual.size() > longest) {
        return false;
    }
    std::uint64_t key = 0;
    for (const char character : contextual) {
        key = key << 7 | static_cast<unsigned char>(character);
    }
    std::atomic<std::uint64_t>& slot = verdicts_[mixed_into(0, key) >> (64 - verdict_bits)];
    std::uint64_t verdict = slot.load(std::memory_order_relaxed);
    if (verdict >> 1 != key) {
        // A rule may also ask for any glyph at all on either side.
        const bool is_so = is_as_its_pairs(contextual) && is_as_its_pairs(message(" ", contextual, " "));
        verdict = key << 1 | (is_so ? 1U : 0U);
        slot.store(verdict, std::memory_order_relaxed);
    }
    return (verdict & 1) != 0;
}

void AsciiTables::draw(Coat coat, SheetId font) {
    const auto index = static_cast<std::size_t>(coat);
    const std::lock_guard lock(mutex_);
    if (is_drawn_[index]) {
        return;
    }
    std::vector<GlyphKey> keys;
    std::vector<std::size_t> places;
    for (std::size_t character = 0; character < count; ++character) {
        for (std::uint8_t phase = 0; characters_[character].is_plain && phase < face_.own_strike().phases; ++phase) {
            keys.push_back({characters_[character].glyph, face_.own_strike().size, phase, coat});
            places.push_back(character * Strike::most_phases + phase);
        }
    }
    auto sprites = std::make_unique<Sprites>();
    std::vector<const GlyphSprite*> found(keys.size());
    face_.fetch(keys, font, sprites->holder, found);
    for (std::size_t i = 0; i < found.size(); ++i) {
        sprites->all[places[i]] = found[i]->image.has_ink() ? found[i] : nullptr;
    }
    sprites_[index] = std::move(sprites);
    is_drawn_[index].store(true, std::memory_order_release);
}

} // namespace flipbook::detail
