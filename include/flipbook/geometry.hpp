#pragma once

#include <flipbook/export.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace flipbook {

namespace detail {
template <class T>
concept Number = std::is_arithmetic_v<T>;
template <class V>
concept FloatPair = std::same_as<decltype(V::x), float> && std::same_as<decltype(V::y), float> &&
                    sizeof(V) == 2 * sizeof(float);
template <class M>
concept FloatColumns = sizeof(M) == 16 * sizeof(float) && requires(const M& matrix) {
    { matrix[3][3] } -> std::convertible_to<float>;
};
} // namespace detail

/// A point or a pair of factors: `x` and `y`. It converts to and from `glm::vec2` and its like, but these headers
/// include no glm.
struct Vec2 {
    float x = 0;
    float y = 0;

    constexpr Vec2() = default;
    /// From any two numbers, or from another pair of floats.
    constexpr Vec2(detail::Number auto across, detail::Number auto down)
        : x(static_cast<float>(across)), y(static_cast<float>(down)) {}
    template <detail::FloatPair V> constexpr Vec2(const V& other) : x(other.x), y(other.y) {}
    /// To any other pair of floats.
    template <detail::FloatPair V> constexpr operator V() const { return V{x, y}; }

    /// With `-`, `*`, `/`, `+=`, `-=`, `*=` and `/=`, these work on x and y alike.
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
    friend constexpr Vec2 operator*(Vec2 a, float factor) { return {a.x * factor, a.y * factor}; }
    friend constexpr Vec2 operator*(float factor, Vec2 a) { return a * factor; }
    friend constexpr Vec2 operator/(Vec2 a, float divisor) { return {a.x / divisor, a.y / divisor}; }
    constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
    constexpr Vec2& operator-=(Vec2 other) { return *this = *this - other; }
    constexpr Vec2& operator*=(float factor) { return *this = *this * factor; }
    constexpr Vec2& operator/=(float divisor) { return *this = *this / divisor; }
    bool operator==(const Vec2&) const = default;
};

/// World to clip space, column by column as OpenGL and `glm::mat4` store it.
struct Mat4 {
    /// The identity, unless set.
    std::array<float, 16> values{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

    constexpr Mat4() = default;
    /// From 16 floats, or from a matrix such as glm's.
    constexpr Mat4(const std::array<float, 16>& columns) : values(columns) {}
    template <detail::FloatColumns M> constexpr Mat4(const M& matrix) {
        for (int i = 0; i < 16; ++i) {
            values[static_cast<std::size_t>(i)] = matrix[i / 4][i % 4];
        }
    }
};

/// A `width` and a `height` in whole pixels.
struct Size {
    int width = 0;
    int height = 0;
    bool operator==(const Size&) const = default;
};

/// `x` and `y` from the top left, a `width` and a `height`, in whole pixels.
struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
    bool operator==(const Rect&) const = default;
};

/// As `Rect`, with fractions: `x` and `y` are its least coordinates, and it has a `width` and a `height`.
struct FloatRect {
    float x = 0;
    float y = 0;
    float width = 0;
    float height = 0;

    constexpr FloatRect() = default;
    /// From any four numbers, or from a corner and a size.
    constexpr FloatRect(detail::Number auto left, detail::Number auto top, detail::Number auto across,
                        detail::Number auto down)
        : FloatRect({left, top}, {across, down}) {}
    constexpr FloatRect(Vec2 corner, Vec2 size) : x(corner.x), y(corner.y), width(size.x), height(size.y) {}

    /// Whether the point is inside. The edges at `x` and `y` count, and the other two do not.
    [[nodiscard]] constexpr bool contains(Vec2 point) const {
        return point.x >= x && point.y >= y && point.x < x + width && point.y < y + height;
    }
    bool operator==(const FloatRect&) const = default;
};

/// Which way a world's y points on the screen. Sprites stand upright in both.
enum class YAxis : std::uint8_t {
    down, ///< As in pictures and tile maps.
    up,   ///< As in mathematics and physics engines.
};

/// A box in the world, after mirror, scale and rotation.
struct FLIPBOOK_API Quad {
    /// The images of the top left, top right, bottom right and bottom left corners.
    std::array<Vec2, 4> corners{};

    /// Where its diagonals cross.
    [[nodiscard]] Vec2 center() const { return (corners[0] + corners[2]) * 0.5F; }
    /// Whether the point is inside.
    [[nodiscard]] bool contains(Vec2 point) const;
    /// Boxes that only touch do not overlap.
    [[nodiscard]] bool overlaps(const Quad& other) const;
};

} // namespace flipbook
