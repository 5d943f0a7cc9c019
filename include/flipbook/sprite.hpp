#pragma once

#include <flipbook/sheet.hpp>

#include <cstdint>
#include <optional>
#include <string_view>

namespace flipbook {

/// Names the sheet that a sprite shows. Once that is freed it is stale for good; the default is stale too.
class SheetId {
public:
    bool operator==(const SheetId&) const = default;

private:
    friend struct detail::Access;
    std::uint32_t slot_ = 0;
    std::uint32_t serial_ = 0;
};

/// How a sprite mixes with what is behind it.
enum class Blend : std::uint8_t {
    /// Covers it.
    normal,
    /// Adds to it: for fire and sparks.
    additive,
    /// Darkens what is behind, and leaves its alpha: for shadows and dusk.
    multiply,
    /// Lightens what is behind, but never past white: for lamps and haze.
    screen,
};

/// Layers come first. Sprites that tie keep their order in the array, later ones in front.
enum class Sort : std::uint8_t {
    /// Within a layer, by the order of the array alone.
    layer,
    /// Within a layer, a greater y is in front. With `YAxis::up` it is `y_up`, so what is lower on the screen still is.
    y,
    /// Within a layer, a smaller y is in front.
    y_up,
    /// Within a layer, what is nearer the camera of a 3D view is in front.
    depth,
};

/// A plain value: keep sprites in any array and hand that to `Renderer::draw`.
struct Sprite {
    /// What it shows. `Art::sprite` sets it.
    SheetId sheet{};
    /// Which clip of that, from `Sheet::play` or an `Animator`.
    Playback playback{};
    /// Where the pivot goes.
    Vec2 position{};
    /// A negative value mirrors about the pivot.
    Vec2 scale{1, 1};
    /// In radians about the pivot, from +x toward +y: clockwise when y points down.
    float rotation = 0;
    /// Multiplies the colours; its alpha is the sprite's opacity.
    Color tint{255, 255, 255, 255};
    /// Replaces the colours by as much as its alpha, keeping the shape.
    Color flash{255, 255, 255, 0};
    /// Higher layers are drawn in front.
    std::int16_t layer = 0;
    /// Sprites of every blend share one draw.
    Blend blend = Blend::normal;
    /// If not, it is neither drawn nor picked.
    bool visible = true;
};

/// The whole current frame, in the world. In these three, `y_axis` is the one that the sprite is drawn with.
FLIPBOOK_API Quad world_frame(const Sheet& sheet, const Sprite& sprite, Time now, YAxis y_axis = YAxis::down);
/// The current frame's box of that name, in the world; nothing if this frame has none. The name is matched as a clip's
/// is. If no frame has it, this throws an error that lists the boxes.
FLIPBOOK_API std::optional<Quad> world_box(const Sheet& sheet, const Sprite& sprite, std::string_view name, Time now,
                                           YAxis y_axis = YAxis::down);
/// Whether any two pixels of the sprites' current frames overlap, counting those that are at least half opaque.
/// Pixels that only touch do not.
FLIPBOOK_API bool pixels_overlap(const Sheet& sheet, const Sprite& sprite, const Sheet& other_sheet,
                                 const Sprite& other, Time now, YAxis y_axis = YAxis::down);

} // namespace flipbook
