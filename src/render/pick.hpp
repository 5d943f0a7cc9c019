#pragma once

#include "render/columns.hpp"
#include "render/nodes/arranged_list.hpp"
#include "render/palette_table.hpp"
#include "render/sorter.hpp"

namespace flipbook::detail {

/// Finds the sprite that a draw would leave on top at a point. Offer them from the last to the first.
class Picker {
public:
    /// Throws if the options cannot be right.
    Picker(const SheetStore& sheets, const PaletteTable& palettes, Vec2 point, Time now, const PickOptions& options);

    /// A sprite that it can pick reaches into this box.
    [[nodiscard]] const WorldBox& bounds() const { return bounds_; }
    void offer(std::size_t index, const Sprite& sprite, const SpriteExtras& extras, float z);
    void offer_all(const ArrangedList& list);
    [[nodiscard]] std::optional<std::size_t> topmost() const { return topmost_; }

private:
    /// Homogeneous, so that one may lie at infinity.
    using RayEnd = std::array<double, 4>;
    /// The greater is in front: by the depth buffer if that is written, and then by the order of drawing.
    using Rank = std::tuple<float, std::int16_t, DepthKey>;

    struct Hit {
        /// From the sprite's position, along the axes of its plane.
        Vec2 offset;
        float nearness = 0;
    };

    /// Where a sprite or a group is, for sorting.
    struct Place {
        Vec3 position;
        float sort_y;
        std::int16_t layer;
    };

    /// Nothing if a sprite there would be passed over, or be behind the topmost so far.
    [[nodiscard]] std::optional<std::pair<Hit, Rank>> hit_in_front(const Place& place) const;
    /// Whether the clips and masks of a group, and of those round it, show that point of the world.
    [[nodiscard]] bool lets_through(const ListNodes& nodes, std::uint32_t group, Point point) const;
    [[nodiscard]] std::optional<Color> texel_of_figure(const Sprite& sprite, const Figure& figure,
                                                       std::span<const Segment> segments, Point point) const;
    void offer_node(const ArrangedList& list, const SpriteRun& run, std::uint32_t index);
    void aim(const Mat4& view, Vec2 pixel);
    [[nodiscard]] std::optional<Hit> hit_in_plane(const Vec3& position) const;
    [[nodiscard]] bool shows(const SpriteExtras& extras, Color texel, float tint_alpha) const;

    const SheetStore& sheets_;
    const PaletteTable& palettes_;
    Vec2 point_;
    Time now_;
    PickOptions options_;
    Space space_{.toward_camera = {0, 0, 1}};
    /// With a view: where the pixel's ray meets the near and the far plane.
    std::array<RayEnd, 2> ray_{};
    WorldBox bounds_;
    std::optional<std::size_t> topmost_;
    Rank topmost_rank_;
};

} // namespace flipbook::detail
