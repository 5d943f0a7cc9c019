#pragma once

#include "base/memory.hpp"

#include <flipbook/image.hpp>

// What a `NodeTable` holds besides figures and segments. shaders/lib/groups.glsl and clips.glsl read these. A *point*
// is as `View` has it, without the whole pixels. A record is named by its texel, and none starts at 0.
namespace flipbook::detail {

/// In a sprite's link: it leads to a figure, which leads on to the group. Without this it leads to the group.
constexpr std::uint32_t link_to_figure = 1U << 31;

/// To its sprites, a group is a view of their own.
struct GroupRecord {
    /// point = axes × (position - origin) + fraction
    Vec2 x_axis;
    Vec2 y_axis;
    Vec2 origin;
    Vec2 fraction;
    /// The outermost group's position in the world, about which a billboard turns, and the y that it is sorted by.
    Vec2 anchor;
    float sort_y;
    std::uint32_t clip;
    /// The tint, premultiplied.
    float red;
    float green;
    float blue;
    float alpha;
};

/// A rectangle, or the frame of a mask.
struct ClipRecord {
    static constexpr std::uint32_t is_mask = 1, is_sharp = 2;
    static constexpr int page_shift = 2;

    /// From a point to the rectangle, which runs from 0 to 1.
    Vec2 x_axis;
    Vec2 y_axis;
    Vec2 shift;
    /// The next one that the sprite is inside; 0 for none.
    std::uint32_t outer;
    std::uint32_t flags;
};

/// It follows the clip of a mask. Lengths are in texels.
struct MaskRecord {
    Vec2 frame_size;
    /// Where the frame's top left would be in the atlas.
    Vec2 atlas_origin;
    Vec2 trim_corner;
    Vec2 trim_end;
};

/// A sprite of a list that is drawn with a crowd, which holds only a sphere round it.
struct GuestRecord {
    Vec2 position;
    Vec2 scale;
    std::uint32_t link;
    std::array<std::uint32_t, 3> unused;
};

} // namespace flipbook::detail
