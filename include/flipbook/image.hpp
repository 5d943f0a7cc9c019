#pragma once

#include <flipbook/geometry.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <vector>

namespace flipbook {

namespace detail {
constexpr std::uint8_t mix_bytes(int from, int to, float amount) {
    const float share = amount >= 1 ? 1 : amount > 0 ? amount : 0;
    const auto halves = static_cast<int>(2 * (static_cast<float>(from) + static_cast<float>(to - from) * share));
    return static_cast<std::uint8_t>((halves + 1) / 2);
}
} // namespace detail

/// `r`, `g` and `b` in 8-bit sRGB, and `a` for the opacity, which they are not multiplied by.
struct Color {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 255;

    /// The same colour with another alpha: 0 is clear and 1 is opaque. Any other number is brought into that range.
    [[nodiscard]] constexpr Color with_opacity(float opacity) const {
        return {r, g, b, detail::mix_bytes(0, 255, opacity)};
    }
    bool operator==(const Color&) const = default;
};

/// The colour that is `amount` of the way from one to the other, alpha included. It stops at 0 and at 1.
constexpr Color mix(Color from, Color to, float amount) {
    return {detail::mix_bytes(from.r, to.r, amount), detail::mix_bytes(from.g, to.g, amount),
            detail::mix_bytes(from.b, to.b, amount), detail::mix_bytes(from.a, to.a, amount)};
}

/// A picture in memory. `pixels` holds the rows of its `size` from the top, with no gaps.
struct Image {
    Size size{};
    std::vector<Color> pixels{};

    Image() = default;
    /// Of one colour.
    explicit Image(Size extent, Color fill = {0, 0, 0, 0})
        : size(extent), pixels(extent.width > 0 && extent.height > 0 ? index(0, extent.height) : 0, fill) {}

    /// The pixel, which must be inside the image.
    [[nodiscard]] Color& at(int x, int y) { return pixels[index(x, y)]; }
    [[nodiscard]] const Color& at(int x, int y) const { return pixels[index(x, y)]; }
    bool operator==(const Image&) const = default;

private:
    [[nodiscard]] std::size_t index(int x, int y) const {
        return static_cast<std::size_t>(y) * static_cast<std::size_t>(size.width) + static_cast<std::size_t>(x);
    }
};

/// Replaces the file whole, or throws and leaves it as it was.
FLIPBOOK_API void save_png(const Image& image, const std::filesystem::path& path);

} // namespace flipbook
