#pragma once

#include "compose/text/typeface.hpp"

#include <atomic>

namespace flipbook::detail {

class FontFace;

/// Scores, timers and damage numbers change in every frame, and shaping each would take ten times as long as drawing
/// it. So this keeps what the typeface says of each character and each pair of printable ASCII, at its own size. It is
/// filled as it is asked, and read with no lock.
class AsciiTables {
public:
    static constexpr std::size_t count = std::tuple_size_v<Typeface::AsciiGlyphs>;
    /// For text that must be shaped.
    static constexpr float not_kerned = HUGE_VALF;

    struct Sprites {
        /// By character and phase. Null where there is no ink.
        std::array<const GlyphSprite*, count * Strike::most_phases> all{};
        ListNodes holder;
    };

    explicit AsciiTables(FontFace& face) : face_(face) {}

    /// This comes before any other call.
    [[nodiscard]] const Typeface::AsciiGlyphs& characters() {
        if (!is_filled_.load(std::memory_order_acquire)) {
            fill();
        }
        return characters_;
    }
    [[nodiscard]] bool has_kerning() const { return has_kerning_; }
    [[nodiscard]] float kerning(unsigned char first, unsigned char second) {
        const float known = kerning_[first * count + second].load(std::memory_order_relaxed);
        return std::isnan(known) ? learn_kerning(first, second) : known;
    }
    /// Whether contextual characters that stand between others come out as their pairs do. False for many.
    [[nodiscard]] bool is_only_kerned(std::string_view contextual);
    [[nodiscard]] const Sprites& sprites(Coat coat, SheetId font) {
        const auto index = static_cast<std::size_t>(coat);
        if (!is_drawn_[index].load(std::memory_order_acquire)) {
            draw(coat, font);
        }
        return *sprites_[index];
    }

private:
    static constexpr int verdict_bits = 12;

    void fill();
    /// Between each character and the next. Nothing if anything else happens to them.
    [[nodiscard]] std::optional<std::vector<float>> kerning_in(std::string_view text) const;
    [[nodiscard]] bool is_as_its_pairs(std::string_view text);
    float learn_kerning(unsigned char first, unsigned char second);
    void draw(Coat coat, SheetId font);

    FontFace& face_;
    std::mutex mutex_;
    std::atomic<bool> is_filled_ = false;
    std::array<std::atomic<bool>, coat_count> is_drawn_{};
    Typeface::AsciiGlyphs characters_{};
    bool has_kerning_ = false;
    /// NaN until it is known.
    std::vector<std::atomic<float>> kerning_;
    /// The last string with each hash, at seven bits a character, and then a bit for the answer.
    std::vector<std::atomic<std::uint64_t>> verdicts_;
    std::array<std::unique_ptr<Sprites>, coat_count> sprites_;
};

} // namespace flipbook::detail
