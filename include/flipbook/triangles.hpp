#pragma once

#include <flipbook/sprite_list.hpp>

#include <concepts>
#include <cstdint>
#include <iterator>
#include <span>

namespace flipbook {

/// A corner of a triangle.
struct Vertex {
    /// From the sprite's position, before its scale and rotation.
    Vec2 position{};
    /// The point of the sprite's current frame, from {0, 0} at its top left to {1, 1}.
    Vec2 uv{};
    /// Multiplies the sprite's tint.
    Color color{255, 255, 255, 255};
};

/// Three for each triangle. Meant only as a parameter.
class Indices {
public:
    /// The vertices in their own order.
    Indices() = default;
    /// From an array of any integers. It does not copy them.
    template <class Array>
    requires std::integral<std::remove_cvref_t<decltype(*std::data(std::declval<const Array&>()))>>
    Indices(const Array& array)
        : first_(std::data(array)), count_(std::size(array)), read_([](const void* first, std::size_t place) {
              return static_cast<std::int64_t>(static_cast<decltype(std::data(array))>(first)[place]);
          }) {}

private:
    friend struct detail::Access;
    const void* first_ = nullptr;
    std::size_t count_ = 0;
    std::int64_t (*read_)(const void* first, std::size_t place) = nullptr;
};

/// For `add_triangles`.
struct TriangleOptions {
    /// Whether the frame repeats past 0 and 1, as along a rope. If not, its edge is drawn out.
    bool repeats = false;
    /// For every triangle. The crop is not used.
    SpriteExtras extras{};
};

/// Adds a sprite for each triangle. They show the frame of `like`, or plain colour if it has no sheet, and are sorted
/// as one at its position. Throws, and adds nothing, if an index is out of range or their number is no multiple of 3.
FLIPBOOK_API void add_triangles(SpriteList& list, const Sprite& like, std::span<const Vertex> vertices,
                                Indices indices = {}, const TriangleOptions& options = {});

} // namespace flipbook
