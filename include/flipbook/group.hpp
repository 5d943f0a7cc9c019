#pragma once

#include <flipbook/sprite.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>

namespace flipbook {

class SpriteList;

/// What the sprites in a group share. Their positions count from the group's, and are scaled, skewed and turned with
/// it, in that order.
struct Group {
    /// How many groups may be open, one inside another.
    static constexpr int deepest = 32;

    /// In the group round it, or else in the world. So are its `scale` and its `rotation`, which are as a sprite's.
    Vec2 position{};
    Vec2 scale{1, 1};
    float rotation = 0;
    /// In radians, as CSS has it: x leans the y axis toward +x, and y leans the x axis toward +y.
    Vec2 skew{};
    /// Moves the sprites back by this much, and leaves the clip and the mask where they are.
    Vec2 scroll{};
    /// Nothing is drawn outside this rectangle, which is in the group's own coordinates.
    std::optional<FloatRect> clip{};
    /// The sprites show only as far as this one is opaque. It is placed in the group's own coordinates, and not drawn.
    std::optional<Sprite> mask{};
    /// Multiplies the colours of each sprite, and with `opacity`, from 0 to 1, its alpha.
    Color tint{255, 255, 255, 255};
    float opacity = 1;
    /// The whole group is sorted as one sprite of this layer, at its position or at `sort_y`.
    std::int16_t layer = 0;
    std::optional<float> sort_y{};
    /// The order of its own sprites and groups, within their layers.
    Sort sort = Sort::layer;
};

/// While it lives, all that is added to its list is in its group. The list must not be moved meanwhile.
class FLIPBOOK_API GroupScope {
public:
    GroupScope(const GroupScope&) = delete;
    GroupScope& operator=(const GroupScope&) = delete;
    ~GroupScope();

private:
    friend class SpriteList;
    GroupScope(SpriteList& list, std::uint64_t ticket) : list_(list), ticket_(ticket) {}

    SpriteList& list_;
    std::uint64_t ticket_;
};

} // namespace flipbook
