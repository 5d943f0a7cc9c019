#pragma once

#include "batch/catalog.hpp"
#include "batch/view.hpp"

#include <cstdint>
#include <span>

namespace flipbook::detail {

/// What the stages share about one draw.
struct Job {
    const Catalog* catalog = nullptr;
    std::span<const Sprite> sprites{};
    Time now{};
    DrawOptions options{};
    Target target{};
    View view{};
    bool cull = true;
    /// Known once the sprites are culled.
    bool has_rotated = true;

    [[nodiscard]] bool averages() const {
        return options.filter == Filter::pixel_art || options.filter == Filter::smooth;
    }
    [[nodiscard]] bool has_shader() const { return options.shader != ShaderId{}; }
    /// Whether the fragment shader works in the frame's own texels and keeps inside the tile itself.
    [[nodiscard]] bool clamps() const { return averages() || has_shader() || target.multisampled || target.srgb; }
    /// Whether unrotated sprites become rectangles of whole pixels.
    [[nodiscard]] bool on_pixels() const { return view.upright && !clamps(); }
    /// Nearest filtering at a whole-number scale shows the same texels from the nearest whole pixel,
    /// and from there no sample is a tie that trimming or shrinking could flip.
    [[nodiscard]] bool snaps_whole_scales() const { return options.snap || options.filter == Filter::nearest; }
    [[nodiscard]] std::size_t box_index() const { return options.filter == Filter::nearest ? 0 : 1; }
};

/// The first 32 bytes of an instance: two opposite corners, and the UV rectangle in atlas texels.
/// If the job clamps, `uv` holds a `TileBounds` instead.
struct alignas(32) Shape {
    Float4 corners;
    Float4 uv;
};

struct TileBounds {
    std::array<std::int16_t, 2> quad_size;
    std::array<std::int16_t, 2> atlas_position;
    /// From the quad's first corner.
    std::array<std::int16_t, 4> ink;
};

/// The last 16 bytes, written only if some sprite of the draw needs them.
struct Trimmings {
    /// From the first corner along the frame's top edge.
    Vec2 edge;
    /// colour = texel × multiply + texel.a × add
    Color multiply;
    Color add;
};

/// Sprites on their way through the stages, few enough to stay in the first-level cache.
struct Block {
    static constexpr std::size_t capacity = 128;
    enum State : std::uint8_t { dropped, on_pixels, free };

    std::size_t count = 0;
    /// Hints for prefetching: how far from each sprite one lies that comes soon, and where the instances may go.
    std::ptrdiff_t lookahead = 0;
    const std::byte* destination = nullptr;
    std::array<const Sprite*, capacity> sprites{};
    std::array<const Cel*, capacity> cels{};
    std::array<Shape, capacity> shapes{};
    std::array<State, capacity> states{};
    /// Set for free sprites only.
    std::array<Vec2, capacity> edges{};
    std::array<int, capacity> pages{};
};

} // namespace flipbook::detail
